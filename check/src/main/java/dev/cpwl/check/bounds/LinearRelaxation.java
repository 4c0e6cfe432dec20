package dev.cpwl.check.bounds;

import static dev.cpwl.check.Rejection.index;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.model.ir.Condition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A branch after a {@link Propagation}. Its <em>units</em> are those that still have a kink, in
 * their order. The search reads its estimates from here too, so no pass is made twice.
 */
public final class LinearRelaxation {
  private final Propagation pass;
  private final Branch branch;

  LinearRelaxation(Branch from) {
    List<Operand> wanted = new ArrayList<>();
    from.constraints.forEach(constraint -> wanted.add(constraint.operand));
    from.query.objective.ifPresent(wanted::add);
    pass = new Propagation(from.query.units, from.known.copy(), wanted);
    List<Constraint> needed = new ArrayList<>();
    for (int i = 0; i < from.constraints.size() && !pass.known.empty; i++) {
      Constraint constraint = from.constraints.get(i);
      LinearBound opposite =
          (constraint.sign > 0 ? pass.negatedUpper : pass.lower)[wanted.get(i).id];
      if (-opposite.least >= Math.nextDown(constraint.ceiling)) {
        needed.add(constraint);
      }
    }
    Enclosure inherited = pass.known;
    if (!inherited.isBounded()) {
      // A form whose error has no bound would be of no use to a part that is bounded.
      inherited = inherited.copy();
      SparseForm[] forms = inherited.forms;
      Arrays.setAll(forms, i -> Double.isFinite(forms[i].error) ? forms[i] : from.known.forms[i]);
    }
    branch = from.with(inherited, needed);
  }

  /** The branch with the bounds that were found. */
  public Branch branch() {
    return branch;
  }

  public int constraints() {
    return branch.constraints.size();
  }

  public int units() {
    return pass.kinkedCount;
  }

  /** The length of an array with a place for each signal. The inputs come first. */
  public int signals() {
    return pass.graph.signals();
  }

  public int signalOf(int unit) {
    return pass.kinked[unit];
  }

  public Relaxation relaxationOf(int unit) {
    return pass.relaxations[signalOf(unit)];
  }

  public Kink kinkOf(int unit) {
    return pass.graph.unit(signalOf(unit)).kink(pass.known).orElseThrow();
  }

  /**
   * A bound on a sum of the constraints.
   *
   * @param multipliers at least 0, one for each constraint
   * @param shares from 0 to 1, one for each unit: how much of its other line to blend in
   */
  public Cut cut(double[] multipliers, double[] shares) {
    double[] factors = multipliers.clone();
    Propagation.Blend blend = new Propagation.Blend(shares.clone());
    require(factors.length == constraints(), "a constraint has no multiplier");
    require(shares.length == units(), "a unit has no share");
    for (double factor : factors) {
      requireMultiplier(factor);
    }
    for (double share : blend.shares) {
      require(share >= 0 && share <= 1, "a share is not from 0 to 1");
    }
    return new Cut(this, pass.combine(branch.constraints, factors, blend), blend.weights);
  }

  /** The cut of one constraint alone, by each unit's first line. */
  public Cut cut(int constraint) {
    double[] multipliers = new double[constraints()];
    multipliers[index(constraint, constraints(), "constraint")] = 1;
    return cut(multipliers, new double[units()]);
  }

  static void requireMultiplier(double factor) {
    require(factor >= 0 && factor < Cut.MAX_MULTIPLIER, "a multiplier is negative or too large");
  }

  /** A bound on a {@link Tightening}'s target, times a sign. */
  public LinearBound boundOn(int target, int sign) {
    int inputs = pass.graph.inputs;
    return index(target, inputs + units(), "input or unit") < inputs
        ? LinearBound.ofInput(target, sign, pass.known)
        : (sign > 0 ? pass.lower : pass.negatedUpper)[kinkOf(target - inputs).operand()];
  }

  /** The branch with the bounds that follow from adding multiples of some cuts. */
  public Branch tightened(List<Cut> cuts, List<Tightening> evidence) {
    List<LinearBound> bounds = cuts.stream().map(this::boundOf).toList();
    Enclosure tighter = branch.known.copy();
    for (Tightening own : evidence) {
      require(own.multipliers().size() == bounds.size(), "a cut has no multiplier");
      double least =
          boundOn(own.target(), own.sign()).leastWith(bounds, own.multipliers(), pass.known);
      double low = own.sign() > 0 ? least : Double.NaN;
      double high = own.sign() > 0 ? Double.NaN : -least;
      int unit = own.target() - pass.graph.inputs;
      if (unit < 0) {
        tighter.narrowInput(own.target(), low, high);
      } else {
        tighter.narrow(pass.graph.operands.get(kinkOf(unit).operand()), low, high);
      }
    }
    return branch.with(tighter, branch.constraints);
  }

  private LinearBound boundOf(Cut cut) {
    require(cut.relaxation == this, "a cut is another branch's");
    return cut.bound;
  }

  /**
   * The branch in the smallest box that each of some cuts leaves. From the corner where a cut is
   * least, no point of the branch is farther along an axis than it takes the cut to reach 0.
   */
  public Branch clipped(List<Cut> cuts) {
    Enclosure box = pass.known;
    Enclosure clipped = branch.known.copyBox();
    for (Cut cut : cuts) {
      clipped.empty |= boundOf(cut).least > 0;
      for (int axis = 0; axis < box.boxLow.length; axis++) {
        double slope = cut.bound.slopes[axis];
        double reach = Math.nextUp(-cut.bound.least / Math.abs(slope));
        if (slope > 0) {
          clipped.narrowInput(axis, Double.NaN, Math.nextUp(box.boxLow[axis] + reach));
        } else if (slope < 0) {
          clipped.narrowInput(axis, Math.nextDown(box.boxHigh[axis] - reach), Double.NaN);
        }
      }
    }
    return branch.with(clipped, branch.constraints);
  }

  /** Whether a constraint reads no unit with a kink. */
  public boolean isAffine(int constraint) {
    return pass.known.forms[branch.constraints.get(constraint).operand.id].readsOnly(
        pass.graph.inputs);
  }

  /** The query's comparison that a constraint comes from; empty if a split has made it. */
  public Optional<Condition.Below> sourceOf(int constraint) {
    return branch.constraints.get(constraint).source;
  }

  /** Whether a constraint is the query's, is not strict, and reads only inputs. */
  public boolean isClosedHalfSpace(int constraint) {
    Constraint own = branch.constraints.get(constraint);

    return own.source.isPresent() && !own.strict && own.operand.image.readsOnly(pass.graph.inputs);
  }

  public Estimates estimates() {
    return new Estimates(this, pass);
  }
}
