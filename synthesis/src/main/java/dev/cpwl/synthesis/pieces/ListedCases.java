package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A problem's pieces as they were listed, before any crack is closed. */
final class ListedCases {
  /** Up to this many pieces, as on a line, exact work is quick even if all jump or leave cracks. */
  static final int FEW = 64;

  private final Problem problem;
  private final Polyhedron domain;
  private final List<Piece> pieces;
  private final Budget budget;

  private @Nullable Neighbours neighbours;
  private @Nullable FacetGraph graph;

  ListedCases(Problem problem, Polyhedron domain, List<Piece> pieces, Budget budget) {
    this.problem = problem;
    this.domain = domain;
    this.pieces = pieces;
    this.budget = budget;
  }

  /** Some of them, or the very same if those are all. */
  ListedCases keeping(List<Piece> some) {
    return some.size() == pieces.size() ? this : new ListedCases(problem, domain, some, budget);
  }

  Problem problem() {
    return problem;
  }

  Polyhedron domain() {
    return domain;
  }

  List<Piece> pieces() {
    return pieces;
  }

  boolean areMany() {
    return pieces.size() > FEW && problem.dimension() > 1;
  }

  /** A box that holds them all, or the domain if they are to cover that. */
  Box hull() {
    return problem.scope().isPartial()
        ? pieces.stream().map(piece -> piece.shape().box()).reduce(Box::hull).orElseThrow()
        : domain.box();
  }

  synchronized FacetGraph graph() {
    if (graph == null) {
      graph = new FacetGraph(pieces, domain, budget);
    }
    return graph;
  }

  synchronized Neighbours neighbours() {
    if (neighbours == null) {
      neighbours = new Neighbours(pieces, domain, budget);
    }
    return neighbours;
  }
}
