package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.Scope;
import dev.cpwl.check.SignalRanges;
import dev.cpwl.check.Subject;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Some nodes of a graph, to be listed as a function of the signals that they read: the frontier.
 * Those are taken as free variables within their ranges, so what is proved of the block holds
 * wherever it is used. If the frontier's signals depend on one another that may be too much to ask,
 * and the block is widened to take in the nodes behind them.
 */
public final class Block {

  private final Definition definition;
  private final List<Integer> results;
  private final NavigableSet<Integer> inside = new TreeSet<>();
  private final NavigableSet<Integer> frontier = new TreeSet<>();

  /** The block of some picks of one branching. */
  public Block(Subject subject, List<Integer> results) {

    this.definition = subject.definition();
    this.results = List.copyOf(results);
    results.forEach(this::takeIn);
  }

  /** Takes in the latest node of the frontier that passes a test, and says if there was one. */
  public boolean widen(IntPredicate wanted) {
    Optional<Integer> latest =
        frontier.tailSet(definition.graph().inputs()).stream()
            .filter(wanted::test)
            .reduce((a, b) -> b);
    latest.ifPresent(this::takeIn);
    return latest.isPresent();
  }

  private void takeIn(int signal) {
    Graph graph = definition.graph();
    frontier.remove(signal);
    inside.add(signal);
    graph
        .formsOf(graph.node(signal))
        .flatMapToInt(Affine::variables)
        .filter(read -> !inside.contains(read))
        .forEach(frontier::add);
  }

  /** Whether the frontier holds inputs alone. */
  public boolean isWhole() {
    return frontier.tailSet(definition.graph().inputs()).isEmpty();
  }

  /** The problem of listing the block. */
  public Problem problem(SignalRanges ranges, BigFraction tolerance, PieceLimit limit) {
    Scope scope = Scope.ofBlock(ranges, results, List.copyOf(frontier));
    return new Problem(Subspace.restrict(scope, List.of(), limit), tolerance);
  }
}
