package dev.cpwl.codegen.jvm;

import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.Statements;
import dev.cpwl.codegen.plan.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Packs statements into methods that HotSpot's C2 compiles. It leaves alone a method of over 8,000
 * bytes, and gives up on one in which a single expression, followed through the locals that are
 * read once, has over 1,100 nodes. Both are overestimated here.
 */
final class Methods {
  private static final int MAX_BYTES = 7_600;
  private static final int MAX_NODES = 950;

  /** The bytes that move a value between a local and an array. */
  private static final int TRANSFER = 14;

  private Methods() {}

  /** Whether all statements fit one method, with its inputs and outputs. */
  static boolean fitOne(Statements statements) {
    Plan plan = statements.plan();
    int[] uses = plan.uses();
    int[] nodes = new int[plan.size()];
    long bytes = TRANSFER * (long) (plan.inputs() + plan.outputs().size());
    for (int value = plan.inputs(); value < plan.size(); value++) {
      Step step = plan.step(value);
      bytes += bytes(step);
      nodes[value] = nodes(step);
      for (int operand : step.operands()) {
        nodes[value] += uses[operand] == 1 ? nodes[operand] : 0;
      }
      if (bytes > MAX_BYTES || nodes[value] > MAX_NODES) {
        return false;
      }
    }
    return true;
  }

  /** Runs of statements, for methods that pass values through scratch memory. */
  static List<List<Integer>> split(Statements statements) {
    List<List<Integer>> methods = new ArrayList<>();
    List<Integer> method = new ArrayList<>();
    Set<Integer> held = new HashSet<>();
    int bytes = 0;
    int nodes = 0;
    for (int root : statements.roots()) {
      List<Integer> reads = statements.reads(root);
      int ownBytes = TRANSFER + statements.steps(root).mapToInt(Methods::bytes).sum();
      int ownNodes = statements.steps(root).mapToInt(Methods::nodes).sum();
      boolean full =
          bytes + ownBytes + TRANSFER * reads.size() > MAX_BYTES
              || nodes + ownNodes + 2 * reads.size() > MAX_NODES;
      if (full && !method.isEmpty()) {
        methods.add(List.copyOf(method));
        method.clear();
        held.clear();
        bytes = 0;
        nodes = 0;
      }
      int loads = (int) reads.stream().filter(held::add).count();
      held.add(root);
      method.add(root);
      bytes += ownBytes + TRANSFER * loads;
      nodes += ownNodes + 2 * loads;
    }
    methods.add(List.copyOf(method));
    return methods;
  }

  private static int bytes(Step step) {
    if (step instanceof Step.Interpolation grid) {
      int axes = grid.operands().size();
      int probes = grid.grid().axes().stream().mapToInt(axis -> axis.buckets().probes()).sum();
      return 40 + grid.grid().effort() * (200 * axes + 25 * axes * axes) + 40 * probes;
    }
    return step instanceof Step.Lookup ? 32 : 8 + 9 * step.operands().size();
  }

  private static int nodes(Step step) {
    if (step instanceof Step.Sum sum) {
      return 2 + sum.terms().stream().mapToInt(term -> term.isUnit() ? 2 : 4).sum();
    }
    if (step instanceof Step.Interpolation grid) {
      return 30 * grid.grid().effort() * step.operands().size();
    }
    return step instanceof Step.Lookup ? 30 : 4 * step.operands().size();
  }
}
