package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.LinearRelaxation;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Looks for a point of a branch in doubles, by making its largest constraint as low as it can. It
 * evaluates only the units that have a kink.
 */
final class PointSearch {
  private static final int STARTS = 24;
  private static final int STEPS = 24;

  private final LinearRelaxation relaxation;
  private final Box box;
  private final double[] signals;
  private double[] point;
  private double violation = Double.POSITIVE_INFINITY;
  private int worstConstraint = -1;

  /** The constraint that was largest at the last point. */
  private int lastWorst = -1;

  PointSearch(LinearRelaxation relaxation, Box box) {
    this.relaxation = relaxation;
    this.box = box;
    signals = new double[relaxation.signals()];
    point = new double[box.dimension()];
    Arrays.setAll(point, axis -> inside(axis, box.low(axis) / 2 + box.high(axis) / 2));
    evaluate(point);
  }

  private double inside(int axis, double coordinate) {
    double finite = Double.isFinite(coordinate) ? coordinate : 0;
    return Math.max(box.low(axis), Math.min(box.high(axis), finite));
  }

  /** Tries the point of the box that is nearest to a given one. */
  void tryNear(double[] given) {
    double[] near = new double[given.length];
    Arrays.setAll(near, axis -> inside(axis, given[axis]));
    evaluate(near);
  }

  private void evaluate(double[] at) {
    System.arraycopy(at, 0, signals, 0, at.length);
    for (int unit = 0; unit < relaxation.units(); unit++) {
      signals[relaxation.signalOf(unit)] = relaxation.estimateUnit(unit, signals);
    }
    double largest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < relaxation.constraints(); i++) {
      double value = relaxation.estimateConstraint(i, signals);
      if (!(value <= largest)) {
        largest = value;
        lastWorst = i;
      }
    }
    if (largest < violation) {
      violation = largest;
      point = at.clone();
      worstConstraint = lastWorst;
    }
  }

  /** Descends from seeded random starts, by the signs of the gradient and with shrinking steps. */
  void descend() {
    SplittableRandom random = new SplittableRandom(1);
    double[] at = new double[box.dimension()];
    double[] widths = new double[at.length];
    for (int start = 0; start < STARTS && violation >= 0 && lastWorst >= 0; start++) {
      for (int axis = 0; axis < at.length; axis++) {
        double width = box.high(axis) - box.low(axis);
        double reach = Math.scalb(1.0, start) * random.nextDouble(-1, 1);
        widths[axis] = Double.isFinite(width) ? width : Math.abs(reach);
        at[axis] =
            Double.isFinite(width)
                ? box.low(axis) + width * random.nextDouble()
                : inside(axis, inside(axis, 0) + reach);
      }
      double length = 0.25;
      for (int step = 0; step < STEPS; step++, length *= 0.8) {
        Budget.UNLIMITED.check();
        evaluate(at);
        double[] gradient = relaxation.estimateGradient(lastWorst, signals);
        for (int axis = 0; axis < at.length; axis++) {
          at[axis] = inside(axis, at[axis] - Math.signum(gradient[axis]) * length * widths[axis]);
        }
      }
    }
  }

  /** Whether the best point meets every constraint by more than rounding. */
  boolean seemsInside() {
    return violation < 0;
  }

  /** The largest constraint at the best point. */
  double violation() {
    return violation;
  }

  /** Which constraint that is, or -1 if there is none. */
  int worstConstraint() {
    return worstConstraint;
  }

  double[] point() {
    return point;
  }

  /** The best point in fractions, moved into the exact intervals that the box was rounded from. */
  List<BigFraction> exactPoint(List<Interval> sides) {
    List<BigFraction> exact = new ArrayList<>();
    for (Interval side : sides) {
      BigFraction coordinate = BigFraction.from(point[exact.size()]);
      coordinate = Numbers.max(coordinate, side.low().orElse(coordinate));
      exact.add(Numbers.min(coordinate, side.high().orElse(coordinate)));
    }
    return exact;
  }
}
