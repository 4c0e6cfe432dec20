package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Branch;
import dev.cpwl.check.bounds.Cut;
import dev.cpwl.check.bounds.Estimates;
import dev.cpwl.check.bounds.LinearRelaxation;
import dev.cpwl.check.bounds.Relaxation;
import dev.cpwl.check.polyhedra.Box;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Chooses between halving the box along an input and splitting at a unit's kink, by how much
 * looseness each should take out of the best cut. A unit's looseness is its weight there times the
 * gap between its lines. Its own kink takes all of that. Halving an input narrows the range of
 * every unit's argument a little, which is worth more while the inputs are few and the units many.
 */
final class SplitChoice {
  /**
   * Up to this many inputs, halving one is worth more than the looseness that is put down to it,
   * unless the units are few too.
   */
  private static final double FEW_INPUTS = 12;

  /** Halving is worth this much less each time that it has left as many units with a kink. */
  private static final double STALL = 0.6;

  /** On a unit's convex side the blend of its lines is nearly tight, and a split gains little. */
  private static final double CONVEX = 0.1;

  private final LinearRelaxation relaxation;
  private final Estimates estimates;
  private final double[] looseness;

  /** Takes the constraint that is farthest from being met at the best point, if any is. */
  SplitChoice(LinearRelaxation relaxation, DualAscent dual, OptionalInt unmet) {
    this.relaxation = relaxation;
    estimates = relaxation.estimates();
    looseness = new double[relaxation.units()];
    if (measure(dual.best()) < -dual.best().bound().least() / 2 && unmet.isPresent()) {
      // These multipliers give no contradiction however the branch is split.
      measure(dual.cuts().get(unmet.getAsInt()));
    }
  }

  /** Measures each unit's looseness in a cut, and gives the total. */
  private double measure(Cut cut) {
    double total = 0;
    for (int unit = 0; unit < looseness.length; unit++) {
      double weight = cut.weight(unit);
      double gap = Math.abs(weight) * estimates.gap(unit);
      Relaxation own = relaxation.relaxationOf(unit);
      boolean isBlended = !own.line(weight).equals(own.otherLine(weight));
      looseness[unit] = gap > cut.noise() ? (isBlended ? CONVEX : 1) * gap : 0;
      total += gap > cut.noise() ? gap : 0;
    }
    return total;
  }

  /**
   * The parts of a branch; empty if no unit is loose.
   *
   * @param stalls how many splits in a row have left as many units with a kink
   */
  Optional<List<Branch>> split(Branch branch, int stalls) {
    int loosest = largest(looseness);
    if (loosest < 0) {
      return Optional.empty();
    }
    Box box = branch.box();
    double[] gains = gainsOfInputs(box);
    int axis = largest(gains);
    double reached = Arrays.stream(gains).sum() / Arrays.stream(looseness).sum();
    double scale = Math.min(FEW_INPUTS, looseness.length / 2.0) / gains.length;
    double worth = reached * scale * StrictMath.pow(STALL, stalls);
    // A kink across one input halves that input as well, and at a better place.
    long read =
        IntStream.range(0, gains.length).filter(i -> estimates.steepness(loosest, i) > 0).count();
    if (axis >= 0 && read != 1 && worth * gains[axis] > looseness[loosest]) {
      double middle = box.low(axis) / 2 + box.high(axis) / 2;
      if (box.low(axis) < middle && middle < box.high(axis)) {
        return Optional.of(branch.splitInput(axis, middle));
      }
    }
    return Optional.of(branch.split(relaxation.kinkOf(loosest)));
  }

  /** Shares each unit's looseness among the inputs, as they make up the range of its argument. */
  private double[] gainsOfInputs(Box box) {
    double[] gains = new double[box.dimension()];
    double[] spans = new double[gains.length];
    for (int unit = 0; unit < looseness.length; unit++) {
      double range = 0;
      for (int axis = 0; axis < gains.length && looseness[unit] > 0; axis++) {
        double steepness = estimates.steepness(unit, axis);
        spans[axis] = steepness == 0 ? 0 : steepness * (box.high(axis) - box.low(axis));
        range += spans[axis];
      }
      for (int axis = 0; axis < gains.length && range > 0 && Double.isFinite(range); axis++) {
        gains[axis] += looseness[unit] * spans[axis] / range;
      }
    }
    return gains;
  }

  /** The index of the largest number, or -1 if none is positive. */
  private static int largest(double[] numbers) {
    int best = -1;
    for (int i = 0; i < numbers.length; i++) {
      best = numbers[i] > (best < 0 ? 0 : numbers[best]) ? i : best;
    }
    return best;
  }
}
