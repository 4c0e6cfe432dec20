package dev.cpwl.parser.graph;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Drops what a graph's outputs do not reach, and numbers the rest in its old order. A node reads
 * only lower signals, so one pass downwards finds it all. The picks of a branching share its
 * conditions, which are visited once.
 */
final class Pruning {
  private final Graph graph;
  private final BitSet signals = new BitSet();
  private final BitSet branchings = new BitSet();

  private Pruning(Graph graph) {
    this.graph = graph;
  }

  static Graph of(Graph graph) {
    Pruning pruning = new Pruning(graph);
    pruning.mark();
    return pruning.sweep();
  }

  private void mark() {
    signals.set(0, graph.inputs());
    graph.outputs().forEach(this::reach);
    for (int signal = graph.signals() - 1; signal >= graph.inputs(); signal--) {
      if (!signals.get(signal)) {
        continue;
      }
      Node node = graph.node(signal);
      if (node instanceof Pick pick && branchings.get(pick.branching())) {
        pick.values().forEach(this::reach);
      } else {
        graph.formsOf(node).forEach(this::reach);
      }
      if (node instanceof Pick pick) {
        branchings.set(pick.branching());
      }
    }
  }

  private void reach(Affine form) {
    for (int term = 0; term < form.size(); term++) {
      signals.set(form.variable(term));
    }
  }

  private Graph sweep() {
    if (signals.cardinality() == graph.signals()) {
      return graph;
    }
    int[] signalRanks = ranks(signals);
    int[] branchingRanks = ranks(branchings);
    UnaryOperator<Affine> renumber = form -> renumber(form, signalRanks);
    List<Node> nodes = new ArrayList<>();
    for (int signal : signals.stream().skip(graph.inputs()).toArray()) {
      Node node = graph.node(signal);
      nodes.add(
          node instanceof Pick pick
              ? new Pick(
                  branchingRanks[pick.branching()], pick.values().stream().map(renumber).toList())
              : ((Gate) node).map(renumber));
    }
    return new Graph(
        graph.inputs(),
        nodes,
        branchings.stream().mapToObj(id -> map(graph.branchings().get(id), renumber)).toList(),
        graph.outputs().stream().map(renumber).toList());
  }

  /** For each member of a set, the number of members below it. */
  private static int[] ranks(BitSet kept) {
    int[] members = kept.stream().toArray();
    int[] ranks = new int[kept.length()];
    for (int rank = 0; rank < members.length; rank++) {
      ranks[members[rank]] = rank;
    }
    return ranks;
  }

  private static Affine renumber(Affine form, int[] ranks) {
    if (form.variables().allMatch(signal -> ranks[signal] == signal)) {
      return form;
    }
    Affine.Sum sum = Affine.sum().add(form.constant());
    for (int term = 0; term < form.size(); term++) {
      sum.add(form.weight(term), ranks[form.variable(term)]);
    }
    return sum.build();
  }

  private static Branching map(Branching branching, UnaryOperator<Affine> change) {
    List<Branching.Arm> arms =
        branching.arms().stream()
            .map(arm -> new Branching.Arm(arm.condition().map(change), arm.span()))
            .toList();
    return new Branching(branching.kind(), arms, branching.span(), branching.call());
  }
}
