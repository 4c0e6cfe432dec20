package dev.cpwl.synthesis.geometry;

import dev.cpwl.model.Budget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A polyhedron in doubles, for quick linear programs with no guarantee. Rows and variables are
 * scaled so that the inputs' units do not matter. It keeps its place, and so serves one thread.
 *
 * <p>A row, like an objective, is its weights and then its constant, and is at most 0 inside.
 */
public final class Sketch {
  /** A value within this share of the size of its terms may have either sign. */
  private static final double NOISE = 0x1p-47;

  /** Past this share, a value is no mere error of the walk. */
  private static final double CLEARLY = 0x1p-36;

  private final int dimension;
  private final double[][] given;
  private final double[][] rows;
  private final double[] rowScales;
  private final double[] scales;
  private final double[] centre;
  private final double[] contradiction;
  private final int[] deepest;
  private final boolean solid;
  private @Nullable EdgeWalk walk;

  /** Finds the deepest point within some rows, which the caller must not change. */
  public Sketch(double[][] given, int dimension) {
    this.dimension = dimension;
    this.given = given;
    this.scales = scalesOf(given, dimension);
    this.rowScales = new double[given.length];
    this.rows = new double[given.length][];
    double[][] sunk = new double[given.length + 1][dimension + 2];
    double cap = 0;
    for (int j = 0; j < given.length; j++) {
      Budget.UNLIMITED.check();
      rows[j] = scaled(given[j]);
      double largest = largest(rows[j], dimension);
      rowScales[j] = largest > 0 ? 1 / largest : 1;
      for (int i = 0; i <= dimension; i++) {
        rows[j][i] *= rowScales[j];
      }
      System.arraycopy(rows[j], 0, sunk[j], 0, dimension);
      sunk[j][dimension] = largest > 0 || rows[j][dimension] > 0 ? 1 : 0;
      sunk[j][dimension + 1] = rows[j][dimension];
      cap = Math.max(cap, Math.abs(rows[j][dimension]));
    }
    sunk[given.length][dimension] = 1;
    sunk[given.length][dimension + 1] = cap > 0 ? -cap : -1;
    double[] depth = sunk[given.length];
    EdgeWalk sinking = sink(sunk, new double[dimension + 1]);
    if (hasStrayed(sunk, sinking)) {
      sinking = sink(sunk, sinking.point());
    }
    this.contradiction = unscaled(sinking.multipliers(depth));
    this.deepest = Arrays.stream(sinking.basis()).filter(row -> row < given.length).toArray();
    double[] inner = Arrays.copyOf(sinking.point(), dimension);
    if (sinking.point()[dimension] > 0) {
      settle(inner);
    }
    this.centre = scaled(inner);
    this.solid = surelyHolds(centre);
  }

  /** Walks from a point to the greatest depth, which is the last variable and the last row's. */
  private EdgeWalk sink(double[][] sunk, double[] from) {
    double[] start = from.clone();
    start[dimension] = 0;
    for (double[] row : rows) {
      start[dimension] = Math.min(start[dimension], -valueAt(row, from));
    }
    EdgeWalk sinking = new EdgeWalk(sunk, start);
    sinking.maximize(sunk[rows.length]);
    return sinking;
  }

  /**
   * Whether a long way along one input has drowned the digits of another. A second walk is short.
   */
  private boolean hasStrayed(double[][] sunk, EdgeWalk sinking) {
    double[] end = sinking.point();
    for (int j = 0; j < rows.length; j++) {
      double height = valueAt(rows[j], end) + sunk[j][dimension] * end[dimension];
      double allowed = CLEARLY * (sizeAt(rows[j], end) + Math.abs(end[dimension]));
      if (height > allowed || (height < -allowed && sinking.holds(j))) {
        return true;
      }
    }
    return false;
  }

  /** Per variable, a unit in which its weights are about as large as the others'. */
  private static double[] scalesOf(double[][] rows, int dimension) {
    double[] scales = new double[dimension];
    for (double[] row : rows) {
      int used = 0;
      for (int i = 0; i < dimension; i++) {
        used += row[i] != 0 ? 1 : 0;
      }
      double largest = used > 1 ? largest(row, dimension) : Double.POSITIVE_INFINITY;
      for (int i = 0; i < dimension; i++) {
        scales[i] = Math.max(scales[i], Math.abs(row[i]) / largest);
      }
    }
    for (int i = 0; i < dimension; i++) {
      scales[i] = scales[i] > 0 ? Math.scalb(1.0, -Math.getExponent(scales[i])) : 1;
    }
    return scales;
  }

  private static double largest(double[] row, int dimension) {
    double largest = 0;
    for (int i = 0; i < dimension; i++) {
      largest = Math.max(largest, Math.abs(row[i]));
    }
    return largest;
  }

  /** Moves an inner point to the middle of its chord along each axis in turn. */
  private void settle(double[] point) {
    double[] slack = new double[rows.length];
    Arrays.setAll(slack, j -> -valueAt(rows[j], point));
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
        point[i] += step;
        for (int j = 0; j < rows.length; j++) {
          slack[j] -= step * rows[j][i];
        }
      }
    }
  }

  /** A point near the middle or, if there seems to be none, the one that is least far outside. */
  public double[] centre() {
    return centre.clone();
  }

  /** The last optimum, or the centre before there is one. */
  double[] point() {
    return scaled(walk().point());
  }

  /** Whether the centre is inside by more than rounding. */
  public boolean isSolid() {
    return solid;
  }

  /** Whether even the centre is outside by more than rounding. */
  public boolean seemsEmpty() {
    return !solid
        && Arrays.stream(given)
            .anyMatch(row -> valueAt(row, centre) > CLEARLY * sizeAt(row, centre));
  }

  /** Multipliers whose sum of rows is nearly level, and positive if the polyhedron is empty. */
  double[] contradiction() {
    return contradiction.clone();
  }

  /** The rows that are tight at the last optimum, or at the deepest point before there is one. */
  int[] tight() {
    return walk == null ? deepest.clone() : walk.basis();
  }

  /** The point where an objective is largest; null if it grows without limit. */
  public double @Nullable [] maximize(double[] objective) {
    return walk().maximize(scaled(objective)) ? scaled(walk().point()) : null;
  }

  /** An objective's multipliers at the last optimum. */
  double[] multipliers(double[] objective) {
    return unscaled(walk().multipliers(scaled(objective)));
  }

  /**
   * Maximises an objective, unless the centre settles the matter, and looks for an inner point
   * where it is above 0 by more than rounding.
   *
   * @param sizes those of the terms from which each of the objective's numbers was computed
   */
  boolean surelyRises(double[] objective, double[] sizes) {
    if (solid && isSurelyPositive(objective, sizes, centre)) {
      return true;
    }
    double[] top = maximize(objective);
    double low = valueAt(objective, centre);
    if (top == null) {
      double[] ray = scaled(walk().ray());
      double rate = valueAt(objective, ray) - objective[dimension];
      double length =
          2 * (Math.abs(low) + Math.abs(objective[dimension]) + sizes[dimension]) / rate;
      top = new double[dimension];
      for (int i = 0; i < dimension; i++) {
        top[i] = centre[i] + (length > 0 ? length : 1) * ray[i];
      }
    }
    double high = valueAt(objective, top);
    if (!solid || !(high > 0)) {
      return false;
    }
    double share = low < 0 ? (1 + low / (low - high)) / 2 : 0.5;
    for (int i = 0; i < dimension; i++) {
      top[i] = centre[i] + share * (top[i] - centre[i]);
    }
    return isSurelyPositive(objective, sizes, top) && surelyHolds(top);
  }

  private boolean isSurelyPositive(double[] objective, double[] sizes, double[] point) {
    return valueAt(objective, point) > NOISE * (dimension + 1) * sizeAt(sizes, point);
  }

  private boolean surelyHolds(double[] point) {
    for (double[] row : given) {
      if (!(valueAt(row, point) < -NOISE * (dimension + 1) * sizeAt(row, point))) {
        return false;
      }
    }
    return true;
  }

  private EdgeWalk walk() {
    if (walk == null) {
      double[] start = new double[dimension];
      Arrays.setAll(start, i -> centre[i] / scales[i]);
      walk = new EdgeWalk(rows, start);
    }
    return walk;
  }

  /** A row in the scaled variables, or a point of those in the true ones. */
  private double[] scaled(double[] vector) {
    double[] scaled = vector.clone();
    for (int i = 0; i < dimension; i++) {
      scaled[i] *= scales[i];
    }
    return scaled;
  }

  private double[] unscaled(double[] multipliers) {
    double[] unscaled = new double[rows.length];
    for (int j = 0; j < rows.length; j++) {
      unscaled[j] = multipliers[j] * rowScales[j];
    }
    return unscaled;
  }

  /** The rows that matter in a sum, by their indices. */
  int[] support(double[] multipliers) {
    double largest = 0;
    for (int j = 0; j < rows.length; j++) {
      largest = Math.max(largest, multipliers[j] / rowScales[j]);
    }
    int[] support = new int[rows.length];
    int count = 0;
    for (int j = 0; j < rows.length; j++) {
      if (multipliers[j] / rowScales[j] > largest * 0x1p-40) {
        support[count++] = j;
      }
    }
    return Arrays.copyOf(support, count);
  }

  private double valueAt(double[] row, double[] point) {
    double sum = row[dimension];
    for (int i = 0; i < dimension; i++) {
      sum += row[i] * point[i];
    }
    return sum;
  }

  private double sizeAt(double[] row, double[] point) {
    double sum = Math.abs(row[dimension]);
    for (int i = 0; i < dimension; i++) {
      sum += Math.abs(row[i] * point[i]);
    }
    return sum;
  }
}
