package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Precision;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A large box inside a convex domain. The domain test accepts a point of the box at once, without a
 * look at the facets. It accepts every point of the domain anyway, so no result changes.
 *
 * <p>The box is found greedily in doubles, and then confirmed exactly. It starts as the domain's
 * bounding box. Each half-space in turn, the one that cuts deepest first, shrinks it as little in
 * volume as it can.
 */
public final class InnerBox {
  /** The share of its room that a half-space leaves unused, so that the exact test passes. */
  private static final double MARGIN = 0x1p-16;

  private final double[] lows;
  private final double[] highs;

  private InnerBox(List<Interval> box) {
    lows = box.stream().mapToDouble(Interval::lowAsDouble).toArray();
    highs = box.stream().mapToDouble(Interval::highAsDouble).toArray();
  }

  /**
   * A box whose sides are numbers of a precision, if the domain has more slanted facets than a box
   * has sides.
   */
  static Optional<InnerBox> of(Domain domain, Precision precision) {
    if (domain.regions().size() > 1 || !domain.box().stream().allMatch(Interval::isBounded)) {
      return Optional.empty();
    }
    List<Affine> halfSpaces =
        Stream.concat(domain.halfSpaces().stream(), domain.regions().stream().flatMap(List::stream))
            .toList();
    if (halfSpaces.stream().filter(side -> side.size() > 1).count() <= 2L * domain.box().size()) {
      return Optional.empty();
    }
    InnerBox box = new InnerBox(domain.box());
    halfSpaces.stream()
        .sorted(Comparator.comparingDouble(box::shareKept))
        .toList()
        .forEach(box::shrinkInto);
    return box.roundInwards(precision) && halfSpaces.stream().allMatch(box::liesIn)
        ? Optional.of(box)
        : Optional.empty();
  }

  public double low(int input) {
    return lows[input];
  }

  public double high(int input) {
    return highs[input];
  }

  /** How far a form is below 0 at the box's corner where it is least. */
  private double room(Affine form) {
    double least = form.constant().doubleValue();
    for (int term = 0; term < form.size(); term++) {
      double weight = form.weight(term).doubleValue();
      least += weight * (weight > 0 ? lows : highs)[form.variable(term)];
    }
    return -least;
  }

  /** How much each term of a form varies over the box. */
  private double[] spans(Affine form) {
    return IntStream.range(0, form.size())
        .mapToDouble(
            t ->
                Math.abs(form.weight(t).doubleValue())
                    * (highs[form.variable(t)] - lows[form.variable(t)]))
        .toArray();
  }

  private double shareKept(Affine form) {
    return room(form) / Arrays.stream(spans(form)).sum();
  }

  /**
   * The spans must add up to at most the room, and their product is largest if the longest are cut
   * to one length.
   */
  private void shrinkInto(Affine form) {
    double[] spans = spans(form);
    double room = room(form) * (1 - MARGIN);
    int left = spans.length;
    double length = Double.POSITIVE_INFINITY;
    for (double span : Arrays.stream(spans).sorted().toArray()) {
      length = Math.min(span, room / left--);
      room -= length;
    }
    for (int term = 0; term < spans.length; term++) {
      int input = form.variable(term);
      double weight = form.weight(term).doubleValue();
      if (spans[term] > length && weight > 0) {
        highs[input] = lows[input] + length / weight;
      } else if (spans[term] > length) {
        lows[input] = highs[input] + length / weight;
      }
    }
  }

  /** Whether a box is left. */
  private boolean roundInwards(Precision precision) {
    for (int input = 0; input < lows.length; input++) {
      if (!(-precision.max() < lows[input]
          && lows[input] < highs[input]
          && highs[input] < precision.max())) {
        return false;
      }
      lows[input] = precision.next(precision.round(lows[input]));
      highs[input] = precision.previous(precision.round(highs[input]));
    }
    return true;
  }

  private boolean liesIn(Affine form) {
    IntFunction<BigFraction> worstCorner =
        input -> BigFraction.from((form.weightOf(input).signum() > 0 ? highs : lows)[input]);
    return form.evaluate(worstCorner).signum() <= 0;
  }
}
