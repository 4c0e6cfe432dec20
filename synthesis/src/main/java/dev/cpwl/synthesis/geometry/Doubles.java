package dev.cpwl.synthesis.geometry;

/** Arithmetic on rows in doubles. A row is a weight for each coordinate, and then a constant. */
public final class Doubles {
  /** For each term, a value within this share of the size of its terms may have either sign. */
  private static final double ROUNDING = 0x1p-47;

  /** A value past this share of the size of its terms is more than a solver's error. */
  static final double SOLVER_ERROR = 0x1p-36;

  private Doubles() {}

  /** The dot product, in which a row's constant plays no part: its slope along a direction. */
  public static double dot(double[] row, double[] direction) {
    double sum = 0;
    for (int i = 0; i < direction.length; i++) {
      sum += row[i] * direction[i];
    }
    return sum;
  }

  public static double valueAt(double[] row, double[] point) {
    return row[point.length] + dot(row, point);
  }

  /** The sum of the sizes of the terms of a row's value. */
  public static double sizeAt(double[] row, double[] point) {
    double sum = Math.abs(row[point.length]);
    for (int i = 0; i < point.length; i++) {
      sum += Math.abs(row[i] * point[i]);
    }
    return sum;
  }

  /** How far rounding may move a value whose terms have the sizes of a row's. */
  public static double rounding(double[] row, double[] point) {
    return ROUNDING * (point.length + 1) * sizeAt(row, point);
  }

  /** Whether each row is below 0 at a point by more than rounding. */
  static boolean isInterior(double[][] rows, double[] point) {
    for (double[] row : rows) {
      if (!(valueAt(row, point) < -rounding(row, point))) {
        return false;
      }
    }
    return true;
  }

  /** Whether a row is above 0 at a point by more than a solver's error. */
  static boolean isViolated(double[] row, double[] point) {
    return valueAt(row, point) > SOLVER_ERROR * sizeAt(row, point);
  }

  /** The point at some share of the way from one point to another. */
  public static double[] between(double[] from, double[] to, double share) {
    double[] point = new double[from.length];
    for (int i = 0; i < point.length; i++) {
      point[i] = from[i] + share * (to[i] - from[i]);
    }
    return point;
  }

  /** The vector {@code a + factor * b}. */
  public static double[] sum(double[] a, double factor, double[] b) {
    double[] sum = new double[a.length];
    for (int i = 0; i < a.length; i++) {
      sum[i] = a[i] + factor * b[i];
    }
    return sum;
  }

  /** Adds a multiple of a long vector to another, in a loop that HotSpot vectorises. */
  public static void addMultiple(double[] sums, double factor, double[] terms) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += factor * terms[i];
    }
  }

  /** The one coordinate that a row reads, if it is a bound on a variable, and otherwise -1. */
  static int boundAxis(double[] row, int dimension) {
    int axis = -1;
    for (int i = 0; i < dimension; i++) {
      if (row[i] != 0) {
        if (axis >= 0) {
          return -1;
        }
        axis = i;
      }
    }
    return axis;
  }
}
