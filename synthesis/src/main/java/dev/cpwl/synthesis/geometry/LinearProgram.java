package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Row;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Maximises a form over free variables where some rows are all at most 0. ojAlgo proposes the rows
 * that are tight at the optimum, and {@link ExactSimplex} starts from them. If they are right it
 * only confirms them; if not, it pivots on to the true answer.
 */
public final class LinearProgram {
  private LinearProgram() {}

  /**
   * An exact answer.
   *
   * @param multipliers for an attained optimum, the positive y by row index such that {@code
   *     objective = value + sum of y[i] * rows[i]} everywhere; otherwise empty
   */
  public record Solution(Optimum optimum, SortedMap<Integer, BigFraction> multipliers) {}

  public static Solution maximize(Row objective, List<Row> rows) {
    return confirm(objective, rows, FloatSolver.maximize(objective, rows));
  }

  static Solution confirm(Row objective, List<Row> rows, Optional<FloatSolver.Proposal> proposal) {
    List<Integer> order =
        proposal
            .map(found -> found.order)
            .orElseGet(() -> IntStream.range(0, rows.size()).boxed().toList());
    return new ExactSimplex(rows, objective.dimension(), order).maximize(objective);
  }
}
