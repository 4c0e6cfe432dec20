package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Cut;
import dev.cpwl.check.bounds.LinearRelaxation;
import dev.cpwl.check.bounds.Relaxation;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds cuts for a branch. Each constraint gives one. A linear program in the inputs finds the sum
 * of those that comes nearest to a contradiction, and subgradient steps then improve that sum's
 * choice of lines, as in α-CROWN (Xu and others, 2021).
 */
final class DualAscent {
  private static final int STEPS = 5;
  private static final double FIRST_STEP = 0.5;
  private static final double STEP_DECAY = 0.7;

  /** A margin below this share of a cut's range may be a tie. */
  private static final double TIE = 0x1p-30;

  /** The weight of a split's depth, so that the query's own constraints lead the sum. */
  private static final double SPLIT_WEIGHT = 0x1p-10;

  private final LinearRelaxation relaxation;
  private final Box box;
  private final List<Cut> cuts = new ArrayList<>();
  private final double[] multipliers;
  private final double[] shares;
  private double[] point;
  private Cut best;

  /** The size against which the best cut's margin is a tie or not. */
  private double scale;

  DualAscent(LinearRelaxation relaxation) {
    this.relaxation = relaxation;
    box = relaxation.branch().box();
    multipliers = new double[relaxation.constraints()];
    shares = new double[relaxation.units()];
    while (cuts.size() < multipliers.length) {
      cuts.add(relaxation.cut(cuts.size()));
    }
    point = new double[box.dimension()];
    if (multipliers.length == 1) {
      multipliers[0] = 1;
      best = cuts.get(0);
      scale = CutProgram.rangeOf(best.bound(), box);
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

  private double[] corner(Cut cut) {
    double[] corner = new double[box.dimension()];
    for (int axis = 0; axis < corner.length; axis++) {
      corner[axis] = cut.bound().slope(axis) > 0 ? box.low(axis) : box.high(axis);
    }
    return corner;
  }

  /**
   * Finds the point that is deepest inside the cuts, whose duals are the multipliers. A closed
   * half-space of the query asks for next to no depth, since two of them may be an equation.
   */
  private void balance() {
    int[] usable =
        IntStream.range(0, cuts.size())
            .filter(i -> Double.isFinite(CutProgram.rangeOf(cuts.get(i).bound(), box)))
            .toArray();
    if (usable.length == 0) {
      return;
    }
    double[] weights = new double[usable.length];
    double[] slacks = new double[usable.length];
    for (int j = 0; j < usable.length; j++) {
      slacks[j] = relaxation.isClosedHalfSpace(usable[j]) ? TIE : 0;
      weights[j] =
          slacks[j] > 0 ? TIE : relaxation.sourceOf(usable[j]).isEmpty() ? SPLIT_WEIGHT : 1;
    }
    CutProgram program =
        new CutProgram(box, Arrays.stream(usable).mapToObj(cuts::get).toList(), weights, slacks);
    Optional<double[]> deepest = program.deepest();
    if (deepest.isPresent()) {
      point = deepest.get();
      double[] found = program.multipliers();
      for (int j = 0; j < usable.length; j++) {
        multipliers[usable[j]] = found[j];
      }
      scale = 1;
    }
  }

  private void ascend() {
    double[] signals = new double[relaxation.signals()];
    Cut cut = best;
    double step = FIRST_STEP;
    for (int left = STEPS; left > 0 && best.bound().least() <= 0; left--, step *= STEP_DECAY) {
      if (!moveShares(cut, step, signals)) {
        return;
      }
      cut = relaxation.cut(multipliers, shares);
      cuts.add(cut);
      best = cut.bound().least() > best.bound().least() ? cut : best;
    }
  }

  /** Moves each share towards the line that is better at a cut's corner, and says if any moved. */
  private boolean moveShares(Cut cut, double step, double[] signals) {
    System.arraycopy(corner(cut), 0, signals, 0, box.dimension());
    boolean moved = false;
    for (int unit = 0; unit < shares.length; unit++) {
      Relaxation own = relaxation.relaxationOf(unit);
      double weight = cut.weight(unit);
      double x = own.argument().estimateAt(signals);
      double value = own.line(weight).estimateAt(x);
      double change = own.otherLine(weight).estimateAt(x) - value;
      signals[relaxation.signalOf(unit)] = value + shares[unit] * change;
      if (weight * change > 0 ? shares[unit] < 1 : weight * change < 0 && shares[unit] > 0) {
        shares[unit] = Math.max(0, Math.min(1, shares[unit] + Math.signum(weight * change) * step));
        moved = true;
      }
    }
    return moved;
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

  /** Whether a constraint has no bound, or the best cut misses a contradiction only by rounding. */
  boolean needsExactness() {
    return cuts.stream().anyMatch(cut -> Double.isInfinite(cut.bound().least()))
        || !(-best.bound().least() > best.noise() + TIE * scale);
  }

  /** An upper bound on how far below 0 some of the query's comparisons can be at once. */
  double excess(Set<Affine> compared) {
    double excess = Double.POSITIVE_INFINITY;
    for (int i = 0; i < multipliers.length; i++) {
      if (relaxation.sourceOf(i).filter(test -> compared.contains(test.form())).isPresent()) {
        excess = Math.min(excess, -cuts.get(i).bound().least());
      }
    }
    return excess;
  }
}
