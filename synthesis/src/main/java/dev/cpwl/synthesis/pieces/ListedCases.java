package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A problem's pieces as they were listed. */
public final class ListedCases {
  private final Problem problem;
  private final Polyhedron domain;
  private final List<Piece> pieces;
  private final Budget budget;

  private @Nullable FacetGraph graph;

  public ListedCases(Problem problem, Polyhedron domain, List<Piece> pieces, Budget budget) {
    this.problem = problem;
    this.domain = domain;
    this.pieces = pieces;
    this.budget = budget;
  }

  /** Some of them, or the very same if those are all. */
  public ListedCases keeping(List<Piece> some) {
    return some.size() == pieces.size() ? this : new ListedCases(problem, domain, some, budget);
  }

  public Problem problem() {
    return problem;
  }

  public Polyhedron domain() {
    return domain;
  }

  public List<Piece> pieces() {
    return pieces;
  }

  /** A box that holds them all, or the domain if they are to cover that. */
  public Box hull() {
    return problem.scope().isPartial()
        ? pieces.stream().map(piece -> piece.shape().box()).reduce(Box::hull).orElseThrow()
        : domain.box();
  }

  public synchronized FacetGraph graph() {
    if (graph == null) {
      graph = new FacetGraph(pieces, domain, budget);
    }
    return graph;
  }
}
