package dev.cpwl.synthesis.geometry;

import dev.cpwl.model.Budget;

/**
 * The rows of a linear program after equilibration, so that the units of the inputs do not matter.
 * Each variable gets a power of two as its unit, and then each row a largest weight of 1.
 */
final class ScaledRows {
  final double[][] rows;

  private final double[] rowScales;

  private final double[] units;

  ScaledRows(double[][] given, int dimension) {
    this.units = unitsOf(given, dimension);
    this.rows = new double[given.length][];
    this.rowScales = new double[given.length];
    for (int j = 0; j < rows.length; j++) {
      Budget.UNLIMITED.check();
      rows[j] = timesUnits(given[j]);
      double largest = largest(rows[j], dimension);
      rowScales[j] = largest > 0 ? 1 / largest : 1;
      for (int i = 0; i <= dimension; i++) {
        rows[j][i] *= rowScales[j];
      }
    }
  }

  /** A unit makes its variable's weight about the largest in some row that is no bound. */
  private static double[] unitsOf(double[][] rows, int dimension) {
    double[] shares = new double[dimension];
    for (double[] row : rows) {
      double largest = Doubles.boundAxis(row, dimension) < 0 ? largest(row, dimension) : 0;
      for (int i = 0; i < dimension && largest > 0; i++) {
        shares[i] = Math.max(shares[i], Math.abs(row[i]) / largest);
      }
    }
    double[] units = new double[shares.length];
    for (int i = 0; i < units.length; i++) {
      units[i] =
          shares[i] > 0 && shares[i] < 0.5 ? Math.scalb(0.5, -Math.getExponent(shares[i])) : 1;
    }
    return units;
  }

  private static double largest(double[] row, int dimension) {
    double largest = 0;
    for (int i = 0; i < dimension; i++) {
      largest = Math.max(largest, Math.abs(row[i]));
    }
    return largest;
  }

  /** A given row in the scaled variables, or a scaled point in the given ones. */
  double[] timesUnits(double[] vector) {
    double[] product = vector.clone();
    for (int i = 0; i < units.length; i++) {
      product[i] *= units[i];
    }
    return product;
  }

  /** The multiplier of a given row that does what a multiplier of its scaled row does. */
  double unscaled(int row, double multiplier) {
    return multiplier * rowScales[row];
  }
}
