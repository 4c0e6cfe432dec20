package dev.cpwl.synthesis.geometry;

import static dev.cpwl.synthesis.geometry.Doubles.valueAt;

import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The linear programs of one polyhedron, in doubles and with no guarantee: its Chebyshev centre,
 * the maximum of an objective, and dual multipliers. {@link LpMethod} picks the solver by the
 * dimension. Each solve starts where the last one ended, so an instance serves one thread.
 *
 * <p>A row, like an objective, is its weights and then its constant, and is at most 0 inside. The
 * caller must not change a row that it has given.
 */
public final class FloatPolyhedron {
  private final int dimension;
  private final LpMethod method;
  private final ScaledRows scaled;

  private @Nullable ChebyshevCentre centre;
  private @Nullable LpSolver solver;

  /** The last objective, scaled. */
  private double[] objective = {};

  public FloatPolyhedron(double[][] rows, int dimension) {
    this(rows, dimension, LpMethod.forDimension(dimension));
  }

  public FloatPolyhedron(double[][] rows, int dimension, LpMethod method) {
    this.scaled = new ScaledRows(rows, dimension);
    this.dimension = dimension;
    this.method = method;
  }

  static double[][] rowsOf(List<HalfSpace> halfSpaces) {
    double[][] rows = new double[halfSpaces.size()][];
    for (int j = 0; j < rows.length; j++) {
      rows[j] = halfSpaces.get(j).row().approximate();
      rows[j][rows[j].length - 1] -= halfSpaces.get(j).offset();
    }
    return rows;
  }

  /** The objective {@code a - b}. */
  static double[] difference(Row a, Row b) {
    double[] difference = new double[a.dimension() + 1];
    for (int i = 0; i < difference.length; i++) {
      difference[i] = a.image(i) - b.image(i);
    }
    return difference;
  }

  /** A point near the middle or, if there seems to be none, the one that is least far outside. */
  public double[] centre() {
    return scaled.timesUnits(chebyshev().point);
  }

  /** Whether some point is inside by more than rounding. */
  public boolean isFullDimensional() {
    return chebyshev().isInterior;
  }

  /** Whether every point seems to be outside by more than the solver's error. */
  public boolean seemsEmpty() {
    return !isFullDimensional()
        && Arrays.stream(scaled.rows).anyMatch(row -> Doubles.isViolated(row, chebyshev().point));
  }

  /** The point where an objective is largest; null if it grows without limit. */
  public double @Nullable [] maximize(double[] objective) {
    return solve(objective) ? point() : null;
  }

  /** The largest value of an objective, which may be infinite. */
  public double maximum(double[] objective) {
    return solve(objective) ? valueAt(objective, point()) : Double.POSITIVE_INFINITY;
  }

  /** Maximises an objective, and says whether it has a maximum. */
  boolean solve(double[] given) {
    objective = scaled.timesUnits(given);
    return solver().maximize(objective);
  }

  /** The last optimum, or an inner point before there is one. */
  double[] point() {
    return scaled.timesUnits(solver().point());
  }

  /** The dual multipliers of the last optimum. */
  public Farkas.Rounded certificate() {
    return duals().certificate(scaled, false);
  }

  Duals duals() {
    return new Duals(solver().basis(), solver().multipliers(objective));
  }

  /** Multipliers whose sum of rows is nearly constant, and positive if the polyhedron is empty. */
  Duals emptinessDuals() {
    return chebyshev().duals;
  }

  Farkas.Rounded contradiction() {
    return emptinessDuals().certificate(scaled, true);
  }

  /**
   * Looks for an interior point where {@code a - b} is above a finite limit by more than rounding.
   * If it finds none, it has maximised {@code a - b}.
   */
  boolean surelyExceeds(Row a, Row b, double limit) {
    double[] given = difference(a, b);
    given[dimension] -= limit;
    objective = scaled.timesUnits(given);
    for (int i = 0; i <= dimension; i++) {
      given[i] = Math.abs(a.image(i)) + Math.abs(b.image(i));
    }
    double[] sizes = scaled.timesUnits(given);
    double[] inner = chebyshev().point;
    if (isFullDimensional() && valueAt(objective, inner) > Doubles.rounding(sizes, inner)) {
      return true;
    }
    boolean bounded = solver().maximize(objective);
    if (!isFullDimensional()) {
      return false;
    }
    double[] top = bounded ? solver().point() : alongRay(inner, sizes);

    return valueAt(objective, top) > Doubles.rounding(sizes, top)
        && exceedsBetween(inner, top, sizes);
  }

  /** A point on the solver's ray from an inner point, where the objective is well above 0. */
  private double[] alongRay(double[] inner, double[] sizes) {
    double[] ray = solver().ray(objective);
    double rise =
        Math.abs(valueAt(objective, inner)) + Math.abs(objective[dimension]) + sizes[dimension];
    double length = 2 * rise / Doubles.dot(objective, ray);
    double[] far = new double[dimension];
    Arrays.setAll(far, i -> inner[i] + (length > 0 ? length : 1) * ray[i]);
    return far;
  }

  /** Tries the middle of the stretch of a segment on which the objective is positive. */
  private boolean exceedsBetween(double[] inner, double[] top, double[] sizes) {
    double low = valueAt(objective, inner);
    double share = low < 0 ? (1 + low / (low - valueAt(objective, top))) / 2 : 0.5;
    double[] point = Doubles.between(inner, top, share);
    return valueAt(objective, point) > Doubles.rounding(sizes, point)
        && Doubles.isInterior(scaled.rows, point);
  }

  private ChebyshevCentre chebyshev() {
    if (centre == null) {
      centre = new ChebyshevCentre(scaled.rows, dimension, method);
    }
    return centre;
  }

  private LpSolver solver() {

    if (solver == null) {
      solver = method.open(scaled.rows, chebyshev().point);
    }
    return solver;
  }
}
