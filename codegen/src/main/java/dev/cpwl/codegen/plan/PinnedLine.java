package dev.cpwl.codegen.plan;

import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Precision;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A line in one value that a max or min sets against constants. Where the exact line meets one of
 * them, the rounded line must not pass it, or the constant would lose numbers that are its own.
 *
 * @param intercept the exact value at 0
 */
record PinnedLine(BigFraction slope, BigFraction intercept, List<Pin> pins) {
  /** The changes to a rounded slope that are tried, in ulps away from 0. */
  static final List<Integer> NUDGES = List.of(0, 1, -1, 2, -2, 3, -3);

  private static final Pin ZERO_CEILING = new Pin(Extremum.Kind.MIN, BigFraction.ZERO);

  /** A constant in a max with the line, or in a min. */
  record Pin(Extremum.Kind kind, BigFraction height) {}

  PinnedLine {
    pins = List.copyOf(pins);
  }

  /** The simplest rounding of the line that passes no pin at its crossing, if there is one. */
  Optional<Integer> lower(PlanBuilder plan, int x) {
    List<BigFraction> anchors = anchors(plan.precision());
    for (int nudge : NUDGES) {
      double weight = plan.nudged(plan.precision().round(slope), nudge);
      for (BigFraction anchor : anchors) {
        BigFraction height = intercept.add(slope.multiply(anchor));
        if (respectsPins(anchor, height, weight, plan.precision())) {
          int value = plan.line(x, anchor, height, slope, nudge);
          boolean minusZero = weight < 0 && height.signum() == 0 && pins.contains(ZERO_CEILING);
          return Optional.of(minusZero ? plan.unsigned(value) : value);
        }
      }
    }
    return Optional.empty();
  }

  /** The line with a point at each pin. */
  Polyline asPolyline() {
    List<BigFraction> xs = pins.stream().map(this::crossing).distinct().sorted().toList();
    List<BigFraction> ys = xs.stream().map(x -> intercept.add(slope.multiply(x))).toList();
    return new Polyline(xs, ys, slope, slope);
  }

  BigFraction crossing(Pin pin) {
    return pin.height().subtract(intercept).divide(slope);
  }

  /**
   * The points from which the line may be measured: 0, unless the intercept would cancel there, and
   * each crossing whose height is not far larger than the intercept.
   */
  private List<BigFraction> anchors(Precision precision) {
    double size = Math.abs(intercept.doubleValue());
    double tallest =
        pins.stream().mapToDouble(pin -> Math.abs(pin.height().doubleValue())).max().orElse(0);
    List<BigFraction> anchors = new ArrayList<>();
    if (size <= SegmentRows.PROPORTION * tallest
        || (pins.size() == 1 && !CircuitRounding.isFar(slope, intercept, precision))) {
      anchors.add(BigFraction.ZERO);
    }
    for (Pin pin : pins) {
      if (Math.abs(pin.height().subtract(intercept).doubleValue())
          <= SegmentRows.PROPORTION * size) {
        anchors.add(crossing(pin));
      }
    }
    return anchors;
  }

  private boolean respectsPins(
      BigFraction anchor, BigFraction height, double weight, Precision precision) {
    if (Math.abs(height.doubleValue()) > precision.max()) {
      return false;
    }
    Segment row = new Segment(0, precision.round(anchor), precision.round(height), weight, 0, 0);
    for (Pin pin : pins) {
      double excess =
          row.at(precision.round(crossing(pin)), precision) - precision.round(pin.height());
      if (pin.kind() == Extremum.Kind.MAX ? excess > 0 : excess < 0) {
        return false;
      }
    }
    return true;
  }
}
