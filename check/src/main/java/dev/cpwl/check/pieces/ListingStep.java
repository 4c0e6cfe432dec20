package dev.cpwl.check.pieces;

import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import java.util.List;

/**
 * One node of the tree that cuts a graph's domain into pieces. The evidence is the list of its
 * nodes in preorder. Each step acts on the current cell, and hands it on to any number of children.
 *
 * <p>Signals and branchings go by their indices in the graph. A branching tries its {@link Clause
 * clauses} in order, and its <em>turn</em> is the first that is not yet known to fail.
 */
public sealed interface ListingStep {
  /** Two children: inside a half-space, and outside it. */
  record Split(HalfSpace halfSpace) implements ListingStep {}

  /** No child, since the cell has no point. */
  record Empty() implements ListingStep {}

  /** One child, on which a curve is one of its segments. */
  record Segment(int signal, int segment) implements ListingStep {}

  /**
   * One child, on which a grid is affine.
   *
   * @param atMostZero the answers to the questions by which {@link Grid} finds its simplex
   */
  record Simplex(int signal, List<Boolean> atMostZero) implements ListingStep {
    public Simplex {
      atMostZero = List.copyOf(atMostZero);
    }
  }

  /** One child, on which a pick is the value of the arm that its branching has taken. */
  record Arm(int signal) implements ListingStep {}

  /** A child for each of some operands of a max or min. No other operand beats all of those. */
  record Winners(int signal, List<Integer> operands) implements ListingStep {
    public Winners {
      operands = List.copyOf(operands);
    }
  }

  /**
   * A child that takes each of so many clauses from the turn on, which must be polyhedra. One more
   * child has the whole cell, and stands for the points where they all fail.
   */
  record Cases(int branching, int count) implements ListingStep {}

  /**
   * One child, on which the first comparisons of the clause whose turn it is have given outcomes.
   * If those settle the clause, it is taken or passed.
   */
  record Compare(int branching, List<Boolean> outcomes) implements ListingStep {
    public Compare {
      outcomes = List.copyOf(outcomes);
    }
  }

  /**
   * No child, since a clause before the turn holds on the cell, and so another child has its
   * points.
   */
  record Hidden(int branching, int clause) implements ListingStep {}

  /**
   * No child, since no clause holds and the cell is flat, or outside a partial function's domain.
   */
  record Undefined(int branching) implements ListingStep {}

  /** No child, since no clause holds. The cell must be shown to be near the pieces. */
  record Gap(int branching) implements ListingStep {}

  /** No child, since every output is affine on the cell, whose closure has these facets. */
  record Piece(List<Row> facets) implements ListingStep {
    public Piece {
      facets = List.copyOf(facets);
    }
  }
}
