package dev.cpwl.synthesis.analysis;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Copies graphs over the same inputs into one, in which equal nodes are the same node. */
final class Merger {
  private final int inputs;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Branching> branchings = new ArrayList<>();
  private final Map<Node, Integer> signals = new HashMap<>();
  private final Map<List<Condition>, Integer> conditions = new HashMap<>();

  /** Ranks forms as they are first met, which puts the operands of a max or min in one order. */
  private final Map<Affine, Integer> ranks = new HashMap<>();

  private Merger(int inputs) {
    this.inputs = inputs;
  }

  /** The graph of one's outputs less the other's, with just the nodes that those need. */
  static Graph difference(Graph first, Graph second) {
    Merger both = new Merger(first.inputs());
    List<Affine> a = both.add(first);
    List<Affine> b = both.add(second);
    Graph whole =
        both.graph(IntStream.range(0, a.size()).mapToObj(i -> a.get(i).minus(b.get(i))).toList());
    Merger needed = new Merger(first.inputs());
    return needed.graph(needed.add(whole));
  }

  private Graph graph(List<Affine> outputs) {
    return new Graph(inputs, nodes, branchings, outputs);
  }

  /** Adds the nodes that a graph's outputs need, and gives those outputs. */
  private List<Affine> add(Graph graph) {
    int[] numbers = IntStream.range(0, graph.signals()).toArray();
    Map<Affine, Affine> renamed = new HashMap<>();
    UnaryOperator<Affine> rename =
        form ->
            form.variables().allMatch(signal -> numbers[signal] == signal)
                ? form
                : renamed.computeIfAbsent(
                    form, key -> key.substitute(signal -> Affine.ofVariable(numbers[signal])));
    Map<Integer, Integer> added = new HashMap<>();
    Node.Visitor<Node> copier =
        new Node.Visitor<>() {
          @Override
          public Node extremum(Extremum gate) {
            List<Affine> operands = new ArrayList<>(gate.map(rename).operands());
            operands.forEach(operand -> ranks.putIfAbsent(operand, ranks.size()));
            operands.sort(Comparator.comparing(ranks::get));
            return new Extremum(gate.kind(), operands);
          }

          @Override
          public Node curve(Curve gate) {
            return gate.map(rename);
          }

          @Override
          public Node pick(Pick node) {
            int branching =
                added.computeIfAbsent(
                    node.branching(), old -> add(graph.branchings().get(old), rename));
            return new Pick(branching, node.values().stream().map(rename).toList());
          }
        };
    live(graph).stream()
        .filter(signal -> signal >= inputs)
        .forEach(signal -> numbers[signal] = add(graph.node(signal).accept(copier)));
    return graph.outputs().stream().map(rename).toList();
  }

  private int add(Node node) {
    int signal = signals.computeIfAbsent(node, key -> inputs + nodes.size());
    if (signal == inputs + nodes.size()) {
      nodes.add(node);
    }
    return signal;
  }

  private int add(Branching branching, UnaryOperator<Affine> rename) {
    List<Branching.Arm> arms =
        branching.arms().stream()
            .map(arm -> new Branching.Arm(arm.condition().map(rename), arm.span()))
            .toList();
    int number =
        conditions.computeIfAbsent(
            arms.stream().map(Branching.Arm::condition).toList(), key -> branchings.size());
    if (number == branchings.size()) {
      branchings.add(new Branching(branching.kind(), arms, branching.span(), branching.call()));
    }
    return number;
  }

  private static BitSet live(Graph graph) {
    BitSet live = new BitSet();
    graph.outputs().forEach(output -> output.variables().forEach(live::set));
    for (int signal = live.length() - 1;
        signal >= graph.inputs();
        signal = live.previousSetBit(signal - 1)) {
      graph.formsOf(graph.node(signal)).flatMapToInt(Affine::variables).forEach(live::set);
    }
    return live;
  }
}
