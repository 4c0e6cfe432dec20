package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Decides which cases with {@code otherwise -> undefined} limit a function's domain: the first that
 * its result needs at every point. Any other that came through a call must hold wherever that call
 * is reached, and any other in the function's own text is a mistake.
 */
public final class PartialDomain {
  private PartialDomain() {}

  /** The graph with at most one {@link Branching.Kind#PARTIAL} branching. */
  public static Graph settle(Graph graph) {
    if (graph.partial().isEmpty()) {
      return graph;
    }
    BitSet everywhere = reachedEverywhere(graph);
    List<Branching> settled = new ArrayList<>();
    boolean found = false;
    for (Branching cases : graph.branchings()) {
      if (!cases.isPartial()) {
        settled.add(cases);
      } else if (!found && everywhere.get(settled.size())) {
        found = true;
        settled.add(cases);
      } else if (cases.call().isPresent()) {
        settled.add(
            new Branching(Branching.Kind.CALLEE_DOMAIN, cases.arms(), cases.span(), cases.call()));
      } else {
        throw misplaced(cases.span(), everywhere.get(settled.size()));
      }
    }
    return new Graph(graph.inputs(), graph.nodes(), settled, graph.outputs());
  }

  /** The branchings that the outputs need whichever arms are taken. */
  private static BitSet reachedEverywhere(Graph graph) {
    BitSet signals = new BitSet();
    BitSet branchings = new BitSet();
    Consumer<Affine> reach = form -> form.variables().forEach(signals::set);
    graph.outputs().forEach(reach);
    for (int signal = signals.length() - 1;
        signal >= graph.inputs();
        signal = signals.previousSetBit(signal - 1)) {
      Node node = graph.node(signal);
      if (node instanceof Pick pick) {
        branchings.set(pick.branching());
      }
      if (!(node instanceof Pick pick) || pick.values().size() == 1) {
        graph.formsOf(node).forEach(reach);
      }
    }
    return branchings;
  }

  private static Mistake misplaced(Span span, boolean second) {
    return second
        ? Mistake.of(
            Code.MISPLACED,
            span,
            "another part of the function already limits its domain in this way",
            "join the two in one piecewise, whose values may be vectors")
        : Mistake.of(
            Code.MISPLACED,
            span,
            "cases that end in 'undefined' cannot be part of another piecewise",
            "list them in the outer piecewise, and end that in 'otherwise -> undefined'");
  }
}
