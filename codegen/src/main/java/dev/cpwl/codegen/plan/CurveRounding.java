package dev.cpwl.codegen.plan;

import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Form;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Precision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Chooses how a polyline is evaluated. A ramp is a line under a max and a min, and another short
 * one is a {@link ClampSum}. Any other is searched, as is a short one whose arithmetic would break
 * a promise that {@link Segments} keeps.
 */
final class CurveRounding {
  /** Arithmetic with more max and min operations than this is slower than a search. */
  private static final int MAX_COMPARISONS = 5;

  private final PlanBuilder plan;
  private final CodeOptions options;
  private final Map<Polyline, Segments> tables = new HashMap<>();

  CurveRounding(PlanBuilder plan, CodeOptions options) {
    this.plan = plan;
    this.options = options;
  }

  /** The value of a line at the value {@code x}. */
  int lower(int x, Polyline whole) {
    Polyline line = finitePart(whole);
    boolean small =
        options.form() != Form.TREE && line.size() <= MAX_COMPARISONS && roundsHarmlessly(line);
    return (small ? arithmetic(x, line) : Optional.<Integer>empty())
        .orElseGet(() -> search(x, line));
  }

  int search(int x, Polyline line) {
    Segments segments =
        tables.computeIfAbsent(
            line, key -> new Segments(key, plan.precision(), options.optimize()));
    return plan.add(new Step.Lookup(x, segments));
  }

  /** Leaves out the points that no number of the precision reaches, such as 1e99 for floats. */
  private Polyline finitePart(Polyline line) {
    BigFraction max = BigFraction.from(plan.precision().max());
    int from = line.xs().get(0).compareTo(max.negate()) < 0 ? line.segmentAt(max.negate()) : 0;
    int to = line.segmentAt(max);
    if (from == to) {
      BigFraction height = line.evaluate(BigFraction.ZERO);
      BigFraction slope = line.slope(from);
      return new Polyline(List.of(BigFraction.ZERO), List.of(height), slope, slope);
    }
    return to - from == line.size()
        ? line
        : new Polyline(
            line.xs().subList(from, to),
            line.ys().subList(from, to),
            line.slope(from),
            line.slope(to));
  }

  private boolean roundsHarmlessly(Polyline line) {
    Precision precision = plan.precision();
    double allowed = Segments.harmlessError(line, precision);
    for (int point = 0; point < line.size(); point++) {
      BigFraction steeper = Numbers.max(line.slope(point).abs(), line.slope(point + 1).abs());
      if (Segments.moved(line.xs().get(point), precision).multiply(steeper).doubleValue()
          > allowed) {
        return false;
      }
    }
    return line.xs().stream().mapToDouble(precision::round).distinct().count() == line.size();
  }

  private Optional<Integer> arithmetic(int x, Polyline line) {
    int[] sloped =
        IntStream.rangeClosed(0, line.size()).filter(s -> line.slope(s).signum() != 0).toArray();
    if (sloped.length == 1) {
      return ramp(x, line, sloped[0]);
    }
    if (line.size() == 1
        && line.xs().get(0).signum() == 0
        && line.rightSlope().signum() > 0
        && line.leftSlope().equals(line.rightSlope().negate())) {
      int size = plan.add(new Step.Abs(x));
      return Optional.of(plan.line(size, BigFraction.ZERO, line.ys().get(0), line.rightSlope(), 0));
    }
    ClampSum sum = new ClampSum(plan, line);
    return sloped.length > 0 && sum.comparisons() <= MAX_COMPARISONS
        ? sum.lower(x)
        : Optional.empty();
  }

  /** A line that is level on either side of one segment. */
  private Optional<Integer> ramp(int x, Polyline line, int segment) {
    BigFraction slope = line.slope(segment);
    Extremum.Kind left = slope.signum() > 0 ? Extremum.Kind.MAX : Extremum.Kind.MIN;
    List<PinnedLine.Pin> pins = new ArrayList<>();
    if (segment > 0) {
      pins.add(new PinnedLine.Pin(left, line.ys().get(segment - 1)));
    }
    if (segment < line.size()) {
      pins.add(new PinnedLine.Pin(left.dual(), line.ys().get(segment)));
    }
    Optional<Integer> value =
        new PinnedLine(slope, line.affineMap(segment, Affine.ZERO).constant(), pins).lower(plan, x);
    for (PinnedLine.Pin pin : pins) {
      value = value.map(v -> plan.extreme(pin.kind(), List.of(v, plan.constant(pin.height()))));
    }
    return value;
  }
}
