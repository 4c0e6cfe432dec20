package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Branch;
import dev.cpwl.check.bounds.Cut;
import dev.cpwl.check.bounds.LinearRelaxation;
import dev.cpwl.check.polyhedra.Box;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Chooses between halving the box along an input and splitting at a unit's kink, by how much
 * looseness each should take out of the best cut. A unit's looseness is its weight there times the
 * gap between its lines. Its own kink takes all of that. Halving an input narrows the range of
 * every unit's argument a little, which is worth more while the inputs are few and the units many.
 */
final class SplitChoice {
  private static final double INPUT = 1;
  private static final double STALL = 0.7;
  private final LinearRelaxation relaxation;
  private final double[] looseness;

  SplitChoice(LinearRelaxation relaxation, DualAscent dual, PointSearch points) {
    this.relaxation = relaxation;
    looseness = new double[relaxation.units()];
    if (measure(dual.best()) < -dual.best().bound().least() / 2 && points.worstConstraint() >= 0) {
      // These multipliers give no contradiction however the branch is split.
      measure(dual.cuts().get(points.worstConstraint()));
    }
  }

  private double measure(Cut cut) {
    double total = 0;
    for (int unit = 0; unit < looseness.length; unit++) {
      double own = Math.abs(cut.weight(unit)) * relaxation.estimateGap(unit);
      looseness[unit] = own > 0 ? own : 0;
      total += looseness[unit];
    }
    return total > 4 * cut.bound().doubt() ? total : clear();
  }

  private double clear() {
    Arrays.fill(looseness, 0);
    return 0;
  }

  /**
   * The parts, with the one that holds the best point last; empty if no unit is loose.
   *
   * @param stalls how many splits in a row have left as many units with a kink
   */
  Optional<List<Branch>> split(Branch branch, int stalls) {
    Box box = branch.box();
    double[] gains = new double[box.dimension()];
    double[] spans = new double[gains.length];
    int loosest = -1;
    for (int unit = 0; unit < looseness.length; unit++) {
      if (looseness[unit] > 0) {
        loosest = loosest < 0 || looseness[unit] > looseness[loosest] ? unit : loosest;
        double range = 0;
        for (int axis = 0; axis < gains.length; axis++) {
          double steepness = relaxation.estimateSteepness(unit, axis);
          spans[axis] = steepness == 0 ? 0 : steepness * (box.high(axis) - box.low(axis));
          range += spans[axis];
        }
        for (int axis = 0; axis < gains.length && range > 0; axis++) {
          gains[axis] += looseness[unit] * spans[axis] / range;
        }
      }
    }
    if (loosest < 0) {
      return Optional.empty();
    }
    int best = 0;
    for (int axis = 0; axis < gains.length; axis++) {
      best = gains[axis] > gains[best] ? axis : best;
    }
    if (gains.length > 0 && INPUT * gains[best] * Math.pow(STALL, stalls) > looseness[loosest]) {
      double middle = box.low(best) / 2 + box.high(best) / 2;
      if (box.low(best) < middle && middle < box.high(best)) {
        List<Branch> halves = branch.splitInput(best, middle);
        return Optional.of(halves);
      }
    }
    return Optional.of(branch.split(relaxation.kinkOf(loosest)));
  }
}
