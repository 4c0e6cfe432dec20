package dev.cpwl.synthesis.geometry;

import static dev.cpwl.synthesis.geometry.Doubles.valueAt;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where the simplex method stood on a polyhedron, for resuming it on a part that has more rows.
 *
 * <p>The new rows are taken one at a time. One that cuts off the vertex or the interior point is
 * minimised over the rows so far, which takes a few pivots. If its minimum is negative, the optimum
 * is a vertex of the part, and the segment to it has an interior point of the part. If it is
 * positive, the part is empty and the dual multipliers show it.
 */
final class WarmStart {
  /** What came of resuming: a solver with an interior point, a contradiction, or neither. */
  static final class Resumption {
    private static final Resumption NEITHER = new Resumption(null, null, null);

    final @Nullable LpSolver solver;
    final double @Nullable [] interior;
    final @Nullable Duals contradiction;

    private Resumption(
        @Nullable LpSolver solver, double @Nullable [] interior, @Nullable Duals contradiction) {
      this.solver = solver;
      this.interior = interior;
      this.contradiction = contradiction;
    }
  }

  private final int knownRows;
  private final int[] basis;
  private final double[] vertex;
  private final double[] interior;

  WarmStart(int knownRows, int[] basis, double[] vertex, double[] interior) {
    this.knownRows = knownRows;
    this.basis = basis;
    this.vertex = vertex.clone();
    this.interior = interior;
  }

  /** Resumes on some rows, of which the first are the known ones. */
  Resumption resume(double[][] rows) {
    DenseSimplex simplex = new DenseSimplex(rows, knownRows, vertex, basis);
    double[] inner = interior;
    for (int row = knownRows; row < rows.length; row++) {
      double atInner = valueAt(rows[row], inner);
      if (!(atInner < 0 && valueAt(rows[row], simplex.point()) <= 0)) {
        double[] descent = new double[inner.length];
        for (int i = 0; i < descent.length; i++) {
          descent[i] = -rows[row][i];
        }
        if (!simplex.maximize(descent)) {
          return Resumption.NEITHER;
        }
        double least = valueAt(rows[row], simplex.point());
        if (!(least < 0)) {
          return Doubles.isViolated(rows[row], simplex.point())
              ? new Resumption(null, null, contradiction(simplex, descent, row))
              : Resumption.NEITHER;
        }
        if (atInner > least / 4) {
          inner =
              Doubles.between(inner, simplex.point(), (atInner - least / 2) / (atInner - least));
        }
      }
      simplex.admitNextRow();
    }
    return Doubles.isInterior(rows, inner) && simplex.isFeasible()
        ? new Resumption(simplex, inner, null)
        : Resumption.NEITHER;
  }

  private static Duals contradiction(DenseSimplex simplex, double[] descent, int row) {
    int[] basis = simplex.basis();
    int[] indices = Arrays.copyOf(basis, basis.length + 1);
    double[] multipliers = Arrays.copyOf(simplex.multipliers(descent), indices.length);
    indices[basis.length] = row;
    multipliers[basis.length] = 1;
    return new Duals(indices, multipliers);
  }
}
