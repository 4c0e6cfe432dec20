package dev.cpwl.synthesis.geometry;

import static dev.cpwl.synthesis.geometry.Doubles.sizeAt;
import static dev.cpwl.synthesis.geometry.Doubles.valueAt;

import java.util.Arrays;

/**
 * The deepest point within some scaled rows: the x of the largest depth t such that each row is at
 * most -t. A row's largest weight is 1, so this is the Chebyshev centre in the 1-norm. If the depth
 * is negative there is no point, and the dual multipliers are a Farkas certificate of that.
 *
 * <p>ojAlgo handles a bound on a variable at no cost, but not once the depth is a part of it. For
 * that solver the bounds therefore take no depth, and the optimum is moved off them afterwards. A
 * box with k other half-spaces is then a linear program of k rows, in any dimension.
 */
final class ChebyshevCentre {
  /** A point near the middle or, if there seems to be none, the one that is least far outside. */
  final double[] point;

  /** Whether that point is inside by more than rounding. */
  final boolean isInterior;

  final Duals duals;

  private final double[][] rows;
  private final int dimension;
  private final LpMethod method;

  /** The rows with the depth as their last variable, and then a cap on the depth. */
  private final double[][] lifted;

  ChebyshevCentre(double[][] rows, int dimension, LpMethod method) {
    this.rows = rows;
    this.dimension = dimension;
    this.method = method;
    this.lifted = new double[rows.length + 1][dimension + 2];
    double cap = 0;
    for (int j = 0; j < rows.length; j++) {
      System.arraycopy(rows[j], 0, lifted[j], 0, dimension);
      lifted[j][dimension] = takesDepth(rows[j]) ? 1 : 0;
      lifted[j][dimension + 1] = rows[j][dimension];
      cap = Math.max(cap, Math.abs(rows[j][dimension]));
    }
    lifted[rows.length][dimension] = 1;
    lifted[rows.length][dimension + 1] = cap > 0 ? -cap : -1;
    LpSolver solver = solveFrom(new double[dimension]);
    if (method == LpMethod.DENSE_SIMPLEX && hasDrifted(solver)) {
      solver = solveFrom(Arrays.copyOf(solver.point(), dimension));
    }
    this.duals = withoutCap(solver.basis(), solver.multipliers(lifted[rows.length]));
    double[] deepest = Arrays.copyOf(solver.point(), dimension);
    if (solver.point()[dimension] > 0) {
      deepest = method == LpMethod.OJALGO ? offBounds(deepest) : centredOnChords(deepest);
    }
    this.point = deepest;
    this.isInterior = Doubles.isInterior(rows, deepest);
  }

  private boolean takesDepth(double[] row) {
    if (method == LpMethod.OJALGO && Doubles.boundAxis(row, dimension) >= 0) {
      return false;
    }
    for (int i = 0; i < dimension; i++) {
      if (row[i] != 0) {
        return true;
      }
    }
    return row[dimension] > 0;
  }

  /** Any point is feasible at a depth that is low enough. */
  private LpSolver solveFrom(double[] from) {
    double[] start = Arrays.copyOf(from, dimension + 1);
    for (double[] row : rows) {
      start[dimension] = Math.min(start[dimension], -valueAt(row, from));
    }
    LpSolver solver = method.open(lifted, start);
    solver.maximize(lifted[rows.length]);
    return solver;
  }

  /**
   * Whether the optimum misses its rows. A long step along one axis costs digits on the others. A
   * second solve from that point takes only short steps.
   */
  private boolean hasDrifted(LpSolver solver) {
    double[] end = solver.point();
    for (int row : solver.basis()) {
      if (valueAt(lifted[row], end) < -Doubles.SOLVER_ERROR * sizeAt(lifted[row], end)) {
        return true;
      }
    }
    for (double[] row : lifted) {
      if (Doubles.isViolated(row, end)) {
        return true;
      }
    }
    return false;
  }

  private Duals withoutCap(int[] basis, double[] multipliers) {
    int[] indices = new int[basis.length];
    int count = 0;
    for (int j = 0; j < basis.length; j++) {
      if (basis[j] < rows.length) {
        indices[count] = basis[j];
        multipliers[count++] = multipliers[j];
      }
    }
    return new Duals(Arrays.copyOf(indices, count), Arrays.copyOf(multipliers, count));
  }

  /** Moves towards the middle of the variables' bounds, half way to the first row at most. */
  private double[] offBounds(double[] from) {
    VariableBounds bounds = new VariableBounds(rows, dimension);
    double[] middle = new double[dimension];
    Arrays.setAll(middle, i -> bounds.inside(i, from[i]));
    double share = 1;
    for (double[] row : rows) {
      double rise = valueAt(row, middle) - valueAt(row, from);
      if (rise > 0 && Doubles.boundAxis(row, dimension) < 0) {
        share = Math.min(share, -valueAt(row, from) / rise / 2);
      }
    }
    return Doubles.between(from, middle, share);
  }

  /**
   * Moves to the middle of the chord along each axis in turn. In a long thin polyhedron the optimum
   * is not unique, and the simplex method ends at one end of it.
   */
  private double[] centredOnChords(double[] from) {
    double[] moved = from.clone();
    double[] slack = new double[rows.length];
    Arrays.setAll(slack, j -> -valueAt(rows[j], from));
    for (int i = 0; i < dimension; i++) {
      double up = Double.POSITIVE_INFINITY;
      double down = Double.POSITIVE_INFINITY;
      for (int j = 0; j < rows.length; j++) {
        if (rows[j][i] > 0) {
          up = Math.min(up, slack[j] / rows[j][i]);
        } else if (rows[j][i] < 0) {
          down = Math.min(down, -slack[j] / rows[j][i]);
        }
      }
      double step = (up - down) / 2;
      if (Double.isFinite(step)) {
        moved[i] += step;
        for (int j = 0; j < rows.length; j++) {
          slack[j] -= step * rows[j][i];
        }
      }
    }
    return moved;
  }
}
