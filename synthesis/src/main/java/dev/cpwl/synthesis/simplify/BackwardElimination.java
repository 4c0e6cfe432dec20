package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Orders the gates of one layer for removal. A gate that goes is replaced by its least-squares fit
 * to those that are left, so one that nearly repeats others costs little, as does one that hardly
 * varies. Each step takes the gate whose residual, times the outputs' slope in it, is least.
 *
 * <p>With P the inverse of the gates' covariance, gate j has the residual variance 1 / P_jj and the
 * coefficients -P_jk / P_jj. A pivot on P_jj gives that inverse for the other gates.
 */
final class BackwardElimination {
  /** The share of each variance that is added to it, so that dependent gates leave P finite. */
  private static final double RIDGE = 1e-9;

  /**
   * A gate's replacement.
   *
   * @param weights of the gates that are left, by their signals; the means are kept apart
   * @param cost the layer's squared error so far, as estimated at the outputs
   */
  record Removal(int signal, SortedMap<Integer, Double> weights, double cost) {}

  private BackwardElimination() {}

  /**
   * All the gates of a layer, by rising cost.
   *
   * @param values each gate's at the samples, less their mean
   * @param slopes the outputs' in each gate at the samples, which this changes
   */
  static List<Removal> order(int[] signals, double[][] values, double[][] slopes) {
    double[][] inverse = inverseCovariance(values);
    BitSet left = new BitSet();
    left.set(0, signals.length);
    List<Removal> removals = new ArrayList<>();
    double cost = 0;
    while (!left.isEmpty()) {
      Budget.UNLIMITED.check();
      double[] costs = new double[signals.length];
      left.stream()
          .forEach(k -> costs[k] = Doubles.dot(slopes[k], slopes[k]) / Math.abs(inverse[k][k]));
      int j = left.stream().reduce((a, b) -> costs[b] < costs[a] ? b : a).orElseThrow();
      left.clear(j);
      SortedMap<Integer, Double> weights = new TreeMap<>();
      for (int k : left.stream().toArray()) {
        double weight = -inverse[k][j] / inverse[j][j];
        weights.put(signals[k], weight);
        Doubles.addMultiple(slopes[k], weight, slopes[j]);
        Doubles.addMultiple(inverse[k], weight, inverse[j]);
      }
      cost += costs[j];
      removals.add(new Removal(signals[j], weights, cost));
    }
    return removals;
  }

  /** By Gauss-Jordan elimination in place, which a positive definite matrix allows in any order. */
  private static double[][] inverseCovariance(double[][] values) {
    int n = values.length;
    double[][] matrix = new double[n][n];
    for (int a = 0; a < n; a++) {
      Budget.UNLIMITED.check();
      for (int b = 0; b <= a; b++) {
        matrix[a][b] = Doubles.dot(values[a], values[b]);
        matrix[b][a] = matrix[a][b];
      }
      matrix[a][a] = matrix[a][a] * (1 + RIDGE) + Float.MIN_NORMAL;
    }
    for (int j = 0; j < n; j++) {
      double[] row = matrix[j];
      double pivot = row[j];
      row[j] = 1;
      Arrays.setAll(row, k -> row[k] / pivot);
      for (double[] other : matrix) {
        if (other != row) {
          double factor = other[j];
          other[j] = 0;
          Doubles.addMultiple(other, -factor, row);
        }
      }
    }
    return matrix;
  }
}
