package dev.cpwl.synthesis.pieces;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Copies parts of a graph under new numbers. */
final class Graphs {
  private Graphs() {}

  /** A form with its variables renumbered; a negative number drops the term. */
  static Affine rename(Affine form, IntUnaryOperator numbers) {
    Affine.Sum renamed = Affine.sum().add(form.constant());
    for (int term = 0; term < form.size(); term++) {
      int number = numbers.applyAsInt(form.variable(term));
      if (number >= 0) {
        renamed.add(form.weight(term), number);
      }
    }
    return renamed.build();
  }

  /** The graph of some nodes and the branchings that they use, with every form changed. */
  static Graph copy(
      Graph graph,
      int inputs,
      List<Node> nodes,
      List<Affine> outputs,
      UnaryOperator<Affine> change) {
    Map<Affine, Affine> changed = new HashMap<>();
    UnaryOperator<Affine> once = form -> changed.computeIfAbsent(form, change);
    Map<Integer, Integer> numbers = new LinkedHashMap<>();
    List<Node> copies = new ArrayList<>();
    for (Node node : nodes) {
      if (node instanceof Pick pick) {
        int next = numbers.size();
        copies.add(
            new Pick(
                numbers.computeIfAbsent(pick.branching(), key -> next),
                pick.values().stream().map(once).toList()));
      } else {
        copies.add(((Gate) node).map(once));
      }
    }
    List<Branching> branchings =
        numbers.keySet().stream()
            .map(graph.branchings()::get)
            .map(branching -> copy(branching, once))
            .toList();
    return new Graph(inputs, copies, branchings, outputs.stream().map(once).toList());
  }

  private static Branching copy(Branching branching, UnaryOperator<Affine> change) {
    List<Branching.Arm> arms =
        branching.arms().stream()
            .map(arm -> new Branching.Arm(arm.condition().map(change), arm.span()))
            .toList();
    return new Branching(branching.kind(), arms, branching.span(), branching.call());
  }

  /** The walls that keep a form in an interval. */
  static List<Affine> wallsOf(Affine form, Interval range) {
    return Stream.concat(
            range.low().stream().map(low -> form.negate().plus(low)),
            range.high().stream().map(high -> form.plus(high.negate())))
        .toList();
  }
}
