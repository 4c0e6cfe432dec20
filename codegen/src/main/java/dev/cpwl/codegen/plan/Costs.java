package dev.cpwl.codegen.plan;

/** Estimates, in nanoseconds a point, fitted to the evaluator benchmarks. Only ratios matter. */
final class Costs {
  private static final double SCRATCH = 4;

  private Costs() {}

  /** Straight-line code, in one method or several. */
  static double straight(Plan plan) {
    double time = 0;
    for (Step step : plan.steps()) {
      int operands = step.operands().size();
      if (step instanceof Step.Lookup lookup) {
        time += search(lookup);
      } else {
        time += step instanceof Step.Extreme ? 0.75 * (operands - 1) : 0.2 * operands;
      }
    }
    return time;
  }

  /** A loop over a plan that {@link Layering} has ordered. */
  static double table(Plan plan) {
    double time = SCRATCH;
    for (int first = plan.inputs(); first < plan.size(); ) {
      int end = Tape.endOfLayer(plan, first);
      Step step = plan.step(first);
      int operands = step.operands().size();
      if (end - first >= Layering.MIN_ROWS) {
        time += (end - first) * (1 + 0.08 * operands) + 3 * operands;
      } else {
        time += (end - first) * (step instanceof Step.Lookup l ? 4 + search(l) : 3 + operands);
      }
      first = end;
    }
    return time;
  }

  static double tree(Tree tree, int inputs) {
    return SCRATCH
        + tree.search().meanDepth() * level(inputs)
        + tree.meanMembers() * (3 + 0.4 * inputs);
  }

  /** What a tree of a few levels costs. Nothing cheaper is worth building a tree for. */
  static double smallTree(int inputs) {
    return SCRATCH + 5 * level(inputs);
  }

  private static double level(int inputs) {
    return 5.5 + 0.5 * inputs;
  }

  private static double search(Step.Lookup lookup) {
    return 2 + lookup.segments().buckets().probes();
  }
}
