package dev.cpwl.synthesis.geometry;

import dev.cpwl.model.Budget;
import java.util.Arrays;

/**
 * The rows of a linear program after equilibration, so that the units of the inputs do not matter.
 * Each variable gets a power of two as its unit, and then each row a largest weight of 1.
 */
final class ScaledRows {
  final double[][] rows;
  private final double[][] given;
  private final double[] rowScales;

  /** For each variable, its largest weight as a share of the row's, in rows that are no bounds. */
  private final double[] shares;

  private final double[] units;

  /** How many of the rows are those of a parent, in the same units. */
  final int inherited;

  /** No rows. */
  ScaledRows(int dimension) {
    this.rows = new double[0][];
    this.given = rows;
    this.rowScales = new double[0];
    this.shares = new double[dimension];
    this.units = unitsOf(shares);
    this.inherited = 0;
  }

  /** The rows of a parent, and some more. */
  ScaledRows(ScaledRows parent, double[][] more) {
    int dimension = parent.units.length;
    this.given = Arrays.copyOf(parent.given, parent.given.length + more.length);
    System.arraycopy(more, 0, given, parent.given.length, more.length);
    this.shares = parent.shares.clone();
    for (double[] row : more) {
      double largest = Doubles.boundAxis(row, dimension) < 0 ? largest(row, dimension) : 0;
      for (int i = 0; i < dimension && largest > 0; i++) {
        shares[i] = Math.max(shares[i], Math.abs(row[i]) / largest);
      }
    }
    this.units = unitsOf(shares);
    this.inherited = Arrays.equals(units, parent.units) ? parent.given.length : 0;
    this.rows = Arrays.copyOf(parent.rows, given.length);
    this.rowScales = Arrays.copyOf(parent.rowScales, given.length);
    for (int j = inherited; j < rows.length; j++) {
      Budget.UNLIMITED.check();
      rows[j] = timesUnits(given[j]);
      double largest = largest(rows[j], dimension);
      rowScales[j] = largest > 0 ? 1 / largest : 1;
      for (int i = 0; i <= dimension; i++) {
        rows[j][i] *= rowScales[j];
      }
    }
  }

  private static double[] unitsOf(double[] shares) {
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
