package dev.cpwl.codegen.plan;

import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Polyline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Chooses how a polyline is evaluated. A short one that bends one way is a max or min of its lines.
 * Another short one is a sum of clamped segments, each measured from its own point; unlike a sum of
 * ReLUs, no term is larger than its segment's rise. Any other is searched.
 */
final class CurveLowering {
  /** Arithmetic with more max and min operations than this is slower than a search. */
  private static final int MAX_COMPARISONS = 5;

  private final PlanBuilder plan;
  private final boolean alwaysSearch;
  private final Map<Polyline, Segments> tables = new HashMap<>();

  CurveLowering(PlanBuilder plan, boolean alwaysSearch) {
    this.plan = plan;
    this.alwaysSearch = alwaysSearch;
  }

  /** The value of a line at the value {@code x}. */
  int lower(int x, Polyline line) {
    if (!alwaysSearch && line.size() <= MAX_COMPARISONS && roundsHarmlessly(line)) {
      List<BigFraction> slopes =
          IntStream.rangeClosed(0, line.size()).mapToObj(line::slope).toList();
      IntUnaryOperator bend = point -> slopes.get(point + 1).compareTo(slopes.get(point));
      if (IntStream.range(0, line.size()).map(bend).allMatch(sign -> sign >= 0)) {
        return envelope(Extremum.Kind.MAX, x, line);
      }
      if (IntStream.range(0, line.size()).map(bend).allMatch(sign -> sign <= 0)) {
        return envelope(Extremum.Kind.MIN, x, line);
      }
      int comparisons =
          IntStream.rangeClosed(0, line.size())
              .filter(segment -> slopes.get(segment).signum() != 0)
              .map(segment -> segment == 0 || segment == line.size() ? 1 : 2)
              .sum();
      if (comparisons <= MAX_COMPARISONS) {
        return clamps(x, line);
      }
    }
    Segments segments = tables.computeIfAbsent(line, key -> new Segments(key, plan.precision()));
    return plan.add(new Step.Lookup(x, segments));
  }

  private boolean roundsHarmlessly(Polyline line) {
    double allowed = Segments.harmlessError(line, plan.precision());
    return IntStream.rangeClosed(0, line.size() - 1)
        .allMatch(
            point -> {
              BigFraction steeper =
                  Numbers.max(line.slope(point).abs(), line.slope(point + 1).abs());
              double shift = Segments.shift(line.xs().get(point), plan.precision());
              return shift * steeper.doubleValue() <= allowed;
            });
  }

  private int envelope(Extremum.Kind kind, int x, Polyline line) {
    List<Integer> lines = new ArrayList<>();
    for (int segment = 0; segment <= line.size(); segment++) {
      int point = anchorOf(segment, line);
      BigFraction slope = line.slope(segment);
      BigFraction height = line.ys().get(point);
      BigFraction run = slope.multiply(line.xs().get(point));
      if (slope.signum() == 0) {
        lines.add(plan.constant(height));
      } else if (run.abs().compareTo(height.abs().multiply(16)) <= 0) {
        lines.add(plan.sum(List.of(plan.term(slope, x)), height.subtract(run)));
      } else {
        int offset = plan.offset(x, line.xs().get(point));
        lines.add(plan.sum(List.of(plan.term(slope, offset)), height));
      }
    }
    return plan.extreme(kind, lines);
  }

  /** The end of a segment whose height is nearer 0, where an error would show most. */
  private static int anchorOf(int segment, Polyline line) {
    int left = Math.max(segment - 1, 0);
    int right = Math.min(segment, line.size() - 1);
    return line.ys().get(left).abs().compareTo(line.ys().get(right).abs()) <= 0 ? left : right;
  }

  /** f(x) = f(x_b) + the sum over segments of slope * (clamp(x, segment) - its end nearer x_b). */
  private int clamps(int x, Polyline line) {
    int base =
        IntStream.range(0, line.size())
            .boxed()
            .min(Comparator.comparing(point -> line.ys().get(point).abs()))
            .orElseThrow();
    List<Step.Term> terms = new ArrayList<>();
    for (int segment = 0; segment <= line.size(); segment++) {
      BigFraction slope = line.slope(segment);
      if (slope.signum() != 0) {
        int clamped = x;
        if (segment > 0) {
          clamped = bound(Extremum.Kind.MAX, clamped, line.xs().get(segment - 1));
        }
        if (segment < line.size()) {
          clamped = bound(Extremum.Kind.MIN, clamped, line.xs().get(segment));
        }
        BigFraction start = line.xs().get(segment <= base ? segment : segment - 1);
        terms.add(plan.term(slope, plan.offset(clamped, start)));
      }
    }
    return plan.sum(terms, line.ys().get(base));
  }

  private int bound(Extremum.Kind kind, int value, BigFraction limit) {
    return plan.extreme(kind, List.of(value, plan.constant(limit)));
  }
}
