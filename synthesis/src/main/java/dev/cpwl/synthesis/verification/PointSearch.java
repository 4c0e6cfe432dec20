package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Branch;
import dev.cpwl.check.bounds.Estimates;
import dev.cpwl.check.bounds.LinearRelaxation;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Looks for a point of a branch in doubles, by making its largest constraint as low as it can. It
 * evaluates only the units that have a kink, and its random numbers are seeded.
 */
final class PointSearch {
  /** A start has twice the samples for each further input, up to this many inputs. */
  private static final int MAX_DOUBLINGS = 5;

  private static final int DESCENT_STEPS = 24;
  private static final double FIRST_STEP = 0.25;
  private static final double STEP_DECAY = 0.8;

  /** A closed half-space of the query counts as met within this share of its range. */
  private static final double NEARLY = 0x1p-26;

  /** Along an unbounded input, samples reach out to a random power of two up to this. */
  private static final int MAX_EXPONENT = 24;

  private final LinearRelaxation relaxation;
  private final Estimates estimates;
  private final Branch branch;
  private final Box box;
  private final double[] signals;

  /** For each closed half-space of the query, how far it may be exceeded; NaN for the others. */
  private final double[] tolerances;

  private Trial best;

  /** A point, its largest constraint's value, and which that is. */
  private static final class Trial {
    final double[] point;
    double violation = Double.NEGATIVE_INFINITY;
    int worst = -1;

    Trial(double[] point) {
      this.point = point;
    }
  }

  /**
   * Tries the box's centre, and the point of it that is nearest to the one that the cuts favour.
   */
  PointSearch(LinearRelaxation relaxation, Branch branch, DualAscent dual) {
    this.relaxation = relaxation;
    estimates = relaxation.estimates();
    this.branch = branch;
    box = branch.box();
    signals = new double[relaxation.signals()];
    tolerances = new double[relaxation.constraints()];
    for (int i = 0; i < tolerances.length; i++) {
      tolerances[i] = Double.NaN;
      if (relaxation.isClosedHalfSpace(i)) {
        double range = CutProgram.rangeOf(dual.cuts().get(i).bound(), box);
        tolerances[i] = Double.isFinite(range) ? NEARLY * range : 0;
      }
    }
    best = better(at(this::middle), at(i -> dual.point()[i]));
  }

  private static Trial better(Trial first, Trial second) {
    return second.violation < first.violation || Double.isNaN(first.violation) ? second : first;
  }

  /** Evaluates the point of the box that is nearest to some coordinates. */
  private Trial at(IntToDoubleFunction coordinates) {
    Trial trial = new Trial(new double[box.dimension()]);
    for (int axis = 0; axis < trial.point.length; axis++) {
      trial.point[axis] = inside(axis, coordinates.applyAsDouble(axis));
      signals[axis] = trial.point[axis];
    }
    for (int unit = 0; unit < relaxation.units(); unit++) {
      signals[relaxation.signalOf(unit)] = estimates.unit(unit, signals);
    }
    for (int i = 0; i < tolerances.length; i++) {
      double value = estimates.constraint(i, signals);
      if (!(value <= trial.violation || value <= tolerances[i])) {
        trial.violation = value;
        trial.worst = i;
      }
    }
    return trial;
  }

  private double middle(int axis) {
    return box.low(axis) / 2 + box.high(axis) / 2;
  }

  private double inside(int axis, double coordinate) {
    double finite = Double.isFinite(coordinate) ? coordinate : 0;
    return Math.max(box.low(axis), Math.min(box.high(axis), finite));
  }

  /**
   * Descends from the best of a batch of samples, for some batches. Half of the samples'
   * coordinates are on the box's sides, where a piecewise-linear function tends to be extreme.
   */
  void descendFromSamples(int starts, SplittableRandom random) {
    for (int start = 0; start < starts; start++) {
      double reach = Math.scalb(1.0, random.nextInt(MAX_EXPONENT));
      double[] widths = new double[box.dimension()];
      Arrays.setAll(widths, axis -> box.high(axis) - box.low(axis));
      Arrays.setAll(widths, axis -> Double.isFinite(widths[axis]) ? widths[axis] : reach);
      IntToDoubleFunction sample =
          axis -> inside(axis, middle(axis)) + widths[axis] * random.nextDouble(-1, 1);
      Trial from = at(sample);
      for (int left = 4 << Math.min(widths.length, MAX_DOUBLINGS); left > 1; left--) {
        Budget.UNLIMITED.check();
        from = better(from, at(sample));
      }
      descend(from, widths);
    }
  }

  /** Projected descent by the signs of the gradient, with shrinking steps. */
  private void descend(Trial from, double[] widths) {
    Trial trial = at(axis -> from.point[axis]);
    best = better(best, trial);
    for (int step = 0; step < DESCENT_STEPS && trial.worst >= 0; step++) {
      double[] here = trial.point;
      double[] slopes = estimates.gradient(trial.worst, signals);
      double length = FIRST_STEP * StrictMath.pow(STEP_DECAY, step);
      trial = at(i -> here[i] - Math.signum(slopes[i]) * length * widths[i]);
      best = better(best, trial);
    }
  }

  /** The largest constraint at the best point. */
  double violation() {
    return best.violation;
  }

  /** Which constraint that is. */
  OptionalInt worstConstraint() {
    return best.worst < 0 ? OptionalInt.empty() : OptionalInt.of(best.worst);
  }

  /**
   * What exact evaluation makes of the best point, if that seems to meet every constraint. It is
   * first moved inside the constraints on the inputs, which it may miss by rounding.
   */
  Incumbent confirm(Goal goal) {
    if (!(best.violation < 0)) {
      return Incumbent.NONE;
    }
    List<BigFraction> exact = new ArrayList<>();
    for (Interval side : branch.sides()) {
      BigFraction coordinate = BigFraction.from(best.point[exact.size()]);
      coordinate = Numbers.max(coordinate, side.low().orElse(coordinate));
      exact.add(Numbers.min(coordinate, side.high().orElse(coordinate)));
    }
    Incumbent found = goal.incumbentAt(exact);
    return found.best().isPresent() || Arrays.stream(tolerances).allMatch(Double::isNaN)
        ? found
        : ExactStep.pointNear(branch, best.point).map(goal::incumbentAt).orElse(found);
  }
}
