package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Row;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A fraction-free simplex by the least-index criss-cross rule (Terlaky, 1985), which may start at
 * any basis, feasible or not, and never cycles.
 *
 * <p>A basis is n rows held at 0. Column j of its adjugate is the edge along which only the j-th of
 * them changes, by {@code determinant} a step, and column n is the vertex. A slot that no row can
 * fill holds a line of the polyhedron.
 */
final class ExactSimplex {
  private static final int FREE = -1;

  private final List<Row> rows;
  private final int dimension;
  private final int[] basis;
  private final BigInteger[][] columns;
  private BigInteger determinant = BigInteger.ONE;

  /** Fills the basis with independent rows, the preferred ones first. */
  ExactSimplex(List<Row> rows, int dimension, int[] preferred) {
    this.rows = rows;
    this.dimension = dimension;
    this.basis = new int[dimension];
    this.columns = new BigInteger[dimension + 1][];
    Arrays.fill(basis, FREE);
    Arrays.setAll(columns, j -> Vectors.unit(dimension + 1, j));
    for (int row :
        IntStream.concat(Arrays.stream(preferred), IntStream.range(0, rows.size()))
            .distinct()
            .toArray()) {
      slots()
          .filter(slot -> basis[slot] == FREE && rate(rows.get(row), slot).signum() != 0)
          .findFirst()
          .ifPresent(slot -> pivot(slot, row));
    }
  }

  LinearProgram.Solution maximize(Row objective) {
    OptionalInt line =
        slots()
            .filter(slot -> basis[slot] == FREE && rate(objective, slot).signum() != 0)
            .findFirst();
    if (line.isPresent()) {
      Point direction = new Point(columns[line.getAsInt()]);
      return unboundedIfFeasible(direction.signOf(objective) > 0 ? direction : direction.negate());
    }
    while (true) {
      Point vertex = new Point(columns[dimension]);
      OptionalInt violated = firstRowAbove(vertex);
      Optional<Integer> improving = leastSlot(objective, -1);
      if (violated.isPresent()
          && (improving.isEmpty() || violated.getAsInt() < basis[improving.get()])) {
        Optional<Integer> leaving = leastSlot(rows.get(violated.getAsInt()), 1);
        if (leaving.isEmpty()) {
          return new LinearProgram.Solution(new Optimum.Infeasible(), new TreeMap<>());
        }
        pivot(leaving.get(), violated.getAsInt());
      } else if (improving.isPresent()) {
        Point edge = new Point(Vectors.negate(columns[improving.get()]));
        OptionalInt blocking = firstRowAbove(edge);
        if (blocking.isEmpty()) {
          return unboundedIfFeasible(edge);
        }
        pivot(improving.get(), blocking.getAsInt());
      } else {
        return new LinearProgram.Solution(
            new Optimum.Attained(vertex.valueOf(objective), vertex), multipliers(objective));
      }
    }
  }

  private LinearProgram.Solution unboundedIfFeasible(Point direction) {
    LinearProgram.Solution any = maximize(Row.zero(dimension));
    return any.optimum() instanceof Optimum.Attained
        ? new LinearProgram.Solution(new Optimum.Unbounded(direction), new TreeMap<>())
        : any;
  }

  private SortedMap<Integer, BigFraction> multipliers(Row objective) {
    SortedMap<Integer, BigFraction> multipliers = new TreeMap<>();
    for (int slot = 0; slot < dimension; slot++) {
      BigInteger rate = rate(objective, slot);
      if (rate.signum() > 0) {
        multipliers.put(
            basis[slot],
            BigFraction.of(
                rate.multiply(rows.get(basis[slot]).denominator()),
                determinant.multiply(objective.denominator())));
      }
    }
    return multipliers;
  }

  private OptionalInt firstRowAbove(Point point) {
    return IntStream.range(0, rows.size())
        .filter(row -> point.signOf(rows.get(row)) > 0)
        .findFirst();
  }

  /** Of the slots along whose edge a form changes with a given sign, the one with the least row. */
  private Optional<Integer> leastSlot(Row form, int sign) {
    return slots()
        .filter(slot -> basis[slot] != FREE && rate(form, slot).signum() == sign)
        .boxed()
        .min(Comparator.comparingInt(slot -> basis[slot]));
  }

  private IntStream slots() {
    return IntStream.range(0, dimension);
  }

  private BigInteger rate(Row form, int column) {
    return Vectors.dot(form, columns[column]);
  }

  /** Puts a row in a slot. The division is exact (Bareiss, 1968). */
  private void pivot(int slot, int row) {
    BigInteger pivot = rate(rows.get(row), slot);
    if (pivot.signum() < 0) {
      columns[slot] = Vectors.negate(columns[slot]);
    }
    for (int j = 0; j <= dimension; j++) {
      if (j != slot) {
        columns[j] =
            Vectors.cancel(
                Vectors.combine(
                    pivot.abs(), columns[j], rate(rows.get(row), j).negate(), columns[slot]),
                determinant);
      }
    }
    determinant = pivot.abs();
    basis[slot] = row;
  }
}
