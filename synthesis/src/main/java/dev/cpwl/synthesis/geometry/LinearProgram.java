package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.function.IntPredicate;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Maximises a form over free variables where some rows are all at most 0. A {@link FloatPolyhedron}
 * proposes the rows that are tight at the optimum, and {@link ExactSimplex} starts from them. If
 * they are right it only confirms them; if not, it pivots on to the true answer.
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
    FloatPolyhedron guide =
        new FloatPolyhedron(
            rows.stream().map(Row::approximate).toArray(double[][]::new), objective.dimension());
    guide.solve(objective.approximate());
    Duals duals = guide.seemsEmpty() ? guide.emptinessDuals() : guide.duals();
    return new ExactSimplex(rows, objective.dimension(), duals.indices).maximize(objective);
  }

  /**
   * Maximises the depth, up to 1, at which a point is inside some of the rows while it meets the
   * rest. The depth is one more variable, and each row measures it in its own {@link Rows#scale}.
   */
  static Solution deepest(List<Row> rows, int dimension, IntPredicate deep) {
    List<Row> lifted = new ArrayList<>();
    for (Row row : rows) {
      lifted.add(Rows.extend(row, deep.test(lifted.size()) ? Rows.scale(row) : BigFraction.ZERO));
    }
    Row depth = Row.axis(dimension, dimension + 1);
    lifted.add(depth.plus(BigFraction.ONE.negate()));
    return maximize(depth, lifted);
  }
}
