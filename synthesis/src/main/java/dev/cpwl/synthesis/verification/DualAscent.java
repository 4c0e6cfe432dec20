package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Cut;
import dev.cpwl.check.bounds.LinearBound;
import dev.cpwl.check.bounds.LinearRelaxation;
import dev.cpwl.check.bounds.Relaxation;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds cuts for a branch. Each constraint gives one. A linear program in the inputs finds the sum
 * of those that comes nearest to a contradiction, and subgradient steps then improve that sum's
 * choice of lines, as in α-CROWN (Xu and others, 2021).
 */
final class DualAscent {
  private static final int STEPS = 4;

  /** A margin below this share of a cut's range may be a tie. */
  private static final double TIE = 0x1p-30;

  private final LinearRelaxation relaxation;
  private final Box box;
  private final List<Cut> cuts = new ArrayList<>();
  private final double[] multipliers;
  private final double[] shares;
  private double[] point;
  private Cut best;
  private double scale;

  DualAscent(LinearRelaxation relaxation) {
    this.relaxation = relaxation;
    box = relaxation.branch().box();
    multipliers = new double[relaxation.constraints()];
    shares = new double[relaxation.units()];
    for (int i = 0; i < multipliers.length; i++) {
      multipliers[i] = 1;
      cuts.add(relaxation.cut(multipliers, shares));
      multipliers[i] = 0;
    }
    point = new double[box.dimension()];
    if (multipliers.length == 1) {
      multipliers[0] = 1;
      best = cuts.get(0);
      scale = rangeOf(best);
      point = corner(best);
    } else {
      if (cuts.stream().noneMatch(cut -> cut.bound().least() > 0)) {
        balance();
      }
      best = relaxation.cut(multipliers, shares);
      cuts.add(best);
    }
    if (scale > 0 && Double.isFinite(scale)) {
      ascend();
    }
  }

  private double width(int axis) {
    double width = box.high(axis) - box.low(axis);
    return Double.isFinite(width) ? width : 0;
  }

  private double rangeOf(Cut cut) {
    double range = Math.abs(cut.bound().least());
    for (int axis = 0; axis < box.dimension(); axis++) {
      range += Math.abs(cut.bound().slope(axis)) * width(axis);
    }
    return range;
  }

  private double[] corner(Cut cut) {
    double[] corner = new double[box.dimension()];
    Arrays.setAll(corner, axis -> cut.bound().slope(axis) > 0 ? box.low(axis) : box.high(axis));
    return corner;
  }

  /**
   * Finds the point that is deepest inside the cuts, with the box scaled to the unit cube. The
   * duals are the multipliers. A closed half-space of the inputs asks for next to no depth, since
   * two of them may be an equation.
   */
  private void balance() {
    int n = box.dimension();
    List<double[]> rows = new ArrayList<>();
    int[] usable =
        IntStream.range(0, cuts.size())
            .filter(i -> Double.isFinite(rangeOf(cuts.get(i))))
            .toArray();
    if (usable.length == 0) {
      return;
    }
    for (int i : usable) {
      LinearBound bound = cuts.get(i).bound();
      double range = rangeOf(cuts.get(i));
      double[] row = new double[n + 2];
      row[n] = relaxation.isClosedHalfSpace(i) ? TIE : 1;
      row[n + 1] = bound.least() / range - (row[n] < 1 ? TIE : 0);
      for (int axis = 0; axis < n; axis++) {
        row[axis] = bound.slope(axis) * width(axis) / range;
        row[n + 1] -= Math.min(row[axis], 0);
      }
      rows.add(row);
    }
    for (int axis = 0; axis < n; axis++) {
      for (int sign = -1; sign <= 1; sign += 2) {
        double[] side = new double[n + 2];
        side[axis] = sign;
        side[n + 1] = sign > 0 ? -1 : 0;
        rows.add(side);
      }
    }
    double[] depth = new double[n + 2];
    depth[n] = 1;
    FloatPolyhedron lp = new FloatPolyhedron(rows.toArray(double[][]::new), n + 1);
    double[] top = lp.maximize(depth);
    if (top == null) {
      return;
    }
    Arrays.setAll(point, axis -> box.low(axis) + top[axis] * width(axis));
    Farkas.Rounded duals = lp.certificate();
    int[] indices = duals.indices();
    double[] found = duals.multipliers();
    for (int j = 0; j < indices.length; j++) {
      if (indices[j] < usable.length) {
        int i = usable[indices[j]];
        multipliers[i] = Math.min(found[j] / rangeOf(cuts.get(i)), 0x1p300);
        scale += found[j];
      }
    }
  }

  /** Moves each share towards the line that is higher at the corner where the cut is least. */
  private void ascend() {
    double[] signals = new double[relaxation.signals()];
    Cut cut = best;
    double step = 0.5;
    for (int left = STEPS; left > 0 && best.bound().least() <= 0; left--, step *= 0.7) {
      System.arraycopy(corner(cut), 0, signals, 0, box.dimension());
      boolean moved = false;
      for (int unit = 0; unit < shares.length; unit++) {
        Relaxation own = relaxation.relaxationOf(unit);
        double weight = cut.weight(unit);
        double x = own.argument().estimateAt(signals);
        double value = own.line(weight).estimateAt(x);
        double change = own.otherLine(weight).estimateAt(x) - value;
        signals[relaxation.signalOf(unit)] = value + shares[unit] * change;
        double slope = weight * change;
        double share =
            slope > 0 ? shares[unit] + step : slope < 0 ? shares[unit] - step : shares[unit];
        share = Math.max(0, Math.min(1, share));
        moved |= share != shares[unit];
        shares[unit] = share;
      }
      if (!moved) {
        return;
      }
      cut = relaxation.cut(multipliers, shares);
      cuts.add(cut);
      best = cut.bound().least() > best.bound().least() ? cut : best;
    }
  }

  /** All cuts that were made, starting with each constraint's own. */
  List<Cut> cuts() {
    return cuts;
  }

  /** The sum that is nearest to a contradiction. */
  Cut best() {
    return best;
  }

  /** A point of the box that the cuts favour. Where the box is unbounded it may not be finite. */
  double[] point() {
    return point;
  }

  /** Whether there is no bound, or it fails to be a contradiction only by about its rounding. */
  boolean isTie() {
    return !(-best.bound().least() > 4 * best.bound().doubt() + TIE * scale);
  }

  /** How far below 0 the last of the constraints on units can still be. */
  double excess() {
    return IntStream.range(0, multipliers.length)
        .filter(i -> !relaxation.isClosedHalfSpace(i))
        .mapToDouble(i -> -cuts.get(i).bound().least())
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
