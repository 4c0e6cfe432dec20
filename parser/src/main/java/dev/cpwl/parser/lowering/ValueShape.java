package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import java.util.List;
import java.util.Optional;

/**
 * A scalar (rank 0), a vector (rank 1, with one column) or a matrix (rank 2).
 *
 * @param names one for each element of a vector, or none
 * @param blankEnd for a column that ends early, and what is computed from it: its first empty cell
 */
record ValueShape(int rank, int rows, int columns, List<String> names, Optional<String> blankEnd) {
  static final ValueShape SCALAR = new ValueShape(0, 1, 1);

  ValueShape(int rank, int rows, int columns) {
    this(rank, rows, columns, List.of(), Optional.empty());
  }

  static ValueShape named(List<String> names) {
    return new ValueShape(1, names.size(), 1, List.copyOf(names), Optional.empty());
  }

  static ValueShape column(int size, Optional<String> blankEnd) {
    return new ValueShape(1, size, 1, List.of(), blankEnd);
  }

  static ValueShape vector(int size) {
    return new ValueShape(1, size, 1);
  }

  static ValueShape matrix(int rows, int columns) {
    return new ValueShape(2, rows, columns);
  }

  boolean isScalar() {
    return rank == 0;
  }

  boolean isVector() {
    return rank == 1;
  }

  boolean isMatrix() {
    return rank == 2;
  }

  int size() {
    return rows * columns;
  }

  /** Whether the two are of one rank and size. */
  boolean fits(ValueShape other) {
    return rank == other.rank && rows == other.rows && columns == other.columns;
  }

  /**
   * The shape of an element-by-element result, in which a scalar is repeated to fit. It has the
   * names of either side. Different names are refused, since the wrong elements could be paired.
   */
  ValueShape with(ValueShape other, Span span) {
    if (isScalar() || other.isScalar()) {
      return isScalar() ? other : this;
    }
    if (fits(other)) {
      if (names.isEmpty() || other.names.isEmpty() || names.equals(other.names)) {
        return names.isEmpty() ? other : this;
      }
      throw Mistake.of(
          Code.SHAPE,
          span,
          "the elements' names differ: "
              + Words.list(names)
              + " against "
              + Words.list(other.names),
          "give both the same names in the same order, or pick the elements one by one");
    }
    throw misfit(
        other,
        Diagnostic.error(Code.SHAPE, span, "the sizes differ: " + this + " and " + other),
        rank == other.rank
            ? "give both the same size, or make one a single number"
            : "write a vector as [1, 2], or read it with column(...)");
  }

  /**
   * The mistake of two shapes that should fit. If one lacks just its blank last cell, as the upper
   * bounds of brackets do, the remedy is one for that.
   */
  Mistake misfit(ValueShape other, Diagnostic error, String remedy) {
    Optional<String> blank =
        Math.abs(rows - other.rows) == 1
            ? (rows < other.rows ? this : other).blankEnd
            : Optional.empty();
    return Mistake.of(
        blank
            .map(cell -> error.withNote(cell + ": the cell is empty, so the column ends above it"))
            .map(noted -> noted.withRemedy(Brackets.OPEN_TOP))
            .orElseGet(() -> error.withRemedy(remedy)));
  }

  @Override
  public String toString() {
    return switch (rank) {
      case 0 -> "a number";
      case 1 -> "a vector of " + rows;
      default ->
          "a matrix with " + Words.count(rows, "row") + " and " + Words.count(columns, "column");
    };
  }
}
