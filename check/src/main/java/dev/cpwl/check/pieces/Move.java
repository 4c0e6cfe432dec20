package dev.cpwl.check.pieces;

import dev.cpwl.check.polyhedra.HalfSpace;
import java.util.List;

/**
 * One node of the tree that cuts a graph's domain into pieces. The evidence is the list of its
 * nodes in preorder. Each acts on the current cell, and hands it on to no, one or several children.
 *
 * @param subject a signal or a branching, by its index
 */
public record Move(Kind kind, int subject, List<Integer> numbers, List<HalfSpace> walls) {
  public Move {
    numbers = List.copyOf(numbers);
    walls = List.copyOf(walls);
  }

  /** What a move claims. A branching's <em>turn</em> is the first clause not yet known to fail. */
  public enum Kind {
    /** Two children: inside the wall, and outside it. */
    SPLIT,
    /** The cell has no point. */
    EMPTY,
    /** The signal has one law here: a curve's numbered segment, a grid's simplex, a pick's arm. */
    LAW,
    /** A child for each numbered operand of a max or min. No other beats all of those. */
    RIVALS,
    /** A child within each of so many clauses from the turn on, then one for where all fail. */
    CASES,
    /** The clause whose turn it is holds or fails throughout, so it is taken or passed. */
    DECIDE,
    /** The numbered clause came earlier and holds here, so another child has these points. */
    HIDDEN,
    /** No clause holds, and the cell is flat or outside a partial function's domain. */
    NOTHING,
    /** No clause holds. The pieces and their cracks must cover the cell. */
    GAP,
    /** Every output has a law, and the cell lies within these walls. */
    PIECE
  }

  public static Move of(Kind kind, int subject, Integer... numbers) {
    return new Move(kind, subject, List.of(numbers), List.of());
  }

  public static Move empty() {
    return of(Kind.EMPTY, 0);
  }

  public static Move split(HalfSpace wall) {
    return new Move(Kind.SPLIT, 0, List.of(), List.of(wall));
  }

  public static Move piece(List<HalfSpace> walls) {
    return new Move(Kind.PIECE, 0, List.of(), walls);
  }
}
