package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.trees.Growth;
import dev.cpwl.check.trees.Margins;
import dev.cpwl.check.trees.TreeGoal;
import dev.cpwl.check.trees.ValueTreeCheck;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Builds the tree that finds a function's value, from its regions alone: the binary search tree of
 * explicit MPC, with small lattice forms at its leaves.
 */
public final class ValueTrees {
  /** A tolerance covers the rounding if it is this many times what a map changes over that. */
  private static final double AMPLE = 64;

  /** An input gets an origin if its values are this many times as far from 0 as from each other. */
  private static final double FAR = 4;

  private static final int FEW_LEAVES = 32;

  /** In doubles, one map for a whole leaf is worth the drift that this many failures allow. */
  private static final int ONE_MAP_FAILURES = 3;

  /** The {@link WorkLimit}: a fraction of a second, and a few milliseconds for each region. */
  private static final long LEAST_STEPS = 30_000_000;

  private static final long STEPS_PER_REGION = 1_500_000;

  private ValueTrees() {}

  /**
   * A checked tree; empty if none is found with a fixed share of work.
   *
   * @param source read only for the bounds that it clamps its outputs to
   */
  public static Optional<ValueTreeCheck.Result> of(
      TreeGoal goal, Graph source, Precision precision, Optimize optimize, Budget budget) {
    int leaves = allowance(goal.cells().size(), goal.inputs(), optimize);
    return of(goal, source, precision, leaves, budget);
  }

  /** The same, with about so many leaves at most. */
  static Optional<ValueTreeCheck.Result> of(
      TreeGoal goal, Graph source, Precision precision, int leaves, Budget budget) {
    WorkLimit work = new WorkLimit(LEAST_STEPS + STEPS_PER_REGION * goal.cells().size());
    try {
      List<SampledRegion> regions = SampledRegion.all(goal.cells(), work, budget);
      List<OutputMaps> outputs = new ArrayList<>();
      List<OutputClamp> clamps = new ArrayList<>();
      for (int output = 0; output < goal.outputs(); output++) {
        OutputMaps maps = new OutputMaps(goal, output, regions, budget);
        outputs.add(maps);
        clamps.add(new OutputClamp(source, output, maps, regions, goal.tolerance() / 2, budget));
      }
      Walk walk = walk(goal.box(precision), precision);
      ValueTreeCheck check =
          new ValueTreeCheck(goal, walk, clamps.stream().map(OutputClamp::clamp).toList(), budget);
      boolean drifts = !coversRounding(goal, walk);
      boolean settlesTies =
          drifts && !coversRounding(goal, new Walk(Precision.DOUBLE, walk.origin()));
      int leniency = precision == Precision.DOUBLE ? ONE_MAP_FAILURES : 0;
      LatticeLeaves builder =
          new LatticeLeaves(check, outputs, clamps, goal.tolerance(), drifts, leniency);
      return new BspBuilder<>(builder, budget)
          .build(check.root(), regions, work, settlesTies, leaves)
          .map(check::finish);
    } catch (WorkLimit.Exceeded e) {
      return Optional.empty();
    }
  }

  /**
   * The most leaves to aim for. In few inputs, a leaf for each map costs a few times the regions.
   * In more, each hyperplane cuts through so many regions that small lattices are the better end.
   */
  private static int allowance(int regions, int inputs, Optimize optimize) {
    if (optimize == Optimize.SIZE) {
      return Math.max(FEW_LEAVES, inputs <= 2 ? regions : regions / 6);
    }
    int few = Math.min(16 * regions, 16 * FEW_LEAVES);
    return Math.max(few, inputs <= 2 ? 8 * regions : inputs == 3 ? 4 * regions : regions / 2);
  }

  /** An input that stays far from 0 is measured from the middle of its range. */
  private static Walk walk(Box box, Precision precision) {
    List<Double> origin = new ArrayList<>();
    for (int i = 0; i < box.dimension(); i++) {
      double middle = precision.round(box.low(i) / 2 + box.high(i) / 2);
      boolean far = Double.isFinite(middle) && Math.abs(middle) > FAR * (box.high(i) - box.low(i));
      origin.add(far ? middle : 0);
    }
    return new Walk(precision, origin);
  }

  /** Whether the tolerance leaves room for a walk's rounding, or there is none to allow for. */
  private static boolean coversRounding(TreeGoal goal, Walk walk) {
    return !goal.isBounded()
        || IntStream.range(0, goal.cells().size()).allMatch(i -> coversRounding(goal, walk, i));
  }

  private static boolean coversRounding(TreeGoal goal, Walk walk, int region) {
    Margins margins = goal.margins(region, walk);
    return IntStream.range(0, goal.outputs())
        .mapToDouble(output -> margins.of(Growth.ROUNDING, goal.map(region, output)::image))
        .allMatch(change -> AMPLE * change < goal.tolerance());
  }
}
