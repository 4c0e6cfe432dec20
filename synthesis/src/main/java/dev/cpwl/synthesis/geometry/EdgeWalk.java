package dev.cpwl.synthesis.geometry;

import dev.cpwl.model.Budget;
import java.util.Arrays;

/**
 * A primal simplex in doubles for many objectives on one small polyhedron: each walk starts where
 * the last one ended, and takes a microsecond or so. It guarantees nothing.
 *
 * <p>A slot holds a row that is kept at 0, or is free. Along a slot's edge its row rises by 1 and
 * the rows of the other slots stay level.
 */
final class EdgeWalk {
  private static final int FREE = -1;

  /** Rates and pivots below these shares of their vectors' sizes are taken for 0. */
  private static final double LEVEL = 0x1p-46;

  private static final double PARALLEL = 0x1p-40;

  private static final int PIVOTS_PER_REFRESH = 48;

  /** Weights of size about 1, then the constant. */
  private final double[][] rows;

  /** The same weights, variable by variable: one long loop is quicker than many short ones. */
  private final double[][] columns;

  private final int dimension;
  private final double[] point;
  private final double[] slack;
  private final double[] rates;
  private final double[][] edges;
  private final int[] basis;
  private final double[] ray;
  private int pivots;

  /** Starts at a point where all rows are at most 0, or nearly. */
  EdgeWalk(double[][] rows, double[] start) {
    this.rows = rows;
    this.dimension = start.length;
    this.columns = new double[dimension][rows.length];
    for (int row = 0; row < rows.length; row++) {
      for (int i = 0; i < dimension; i++) {
        columns[i][row] = rows[row][i];
      }
    }
    this.point = start.clone();
    this.slack = new double[rows.length];
    this.rates = new double[rows.length];
    this.edges = new double[dimension][dimension];
    this.basis = new int[dimension];
    this.ray = new double[dimension];
    Arrays.fill(basis, FREE);
    refresh();
  }

  /** Where the walk is. The caller must not change it. */
  double[] point() {
    return point;
  }

  /** The direction in which the last walk found no end. */
  double[] ray() {
    return ray;
  }

  /** The rows that are held at 0. */
  int[] basis() {
    return Arrays.stream(basis).filter(row -> row != FREE).toArray();
  }

  boolean holds(int row) {
    for (int held : basis) {
      if (held == row) {
        return true;
      }
    }
    return false;
  }

  /** Walks uphill, and says whether there was a top. */
  boolean maximize(double[] objective) {
    double size = norm(objective);
    for (int step = 0; step < 20 + 4 * (rows.length + dimension); step++) {
      Budget.UNLIMITED.check();
      int slot = FREE;
      double steepest = LEVEL * size;
      double sign = 0;
      for (int j = 0; j < dimension; j++) {
        double rate = dot(objective, edges[j]);
        if (basis[j] == FREE || rate < 0) {
          double slope = Math.abs(rate) / norm(edges[j]);
          if (slope > steepest) {
            steepest = slope;
            slot = j;
            sign = Math.signum(rate);
          }
        }
      }
      if (slot == FREE) {
        return true;
      }
      if (!move(slot, sign)) {
        return steepest < PARALLEL * size;
      }
    }
    return true;
  }

  /** Per row, the multiplier of at least 0 that an objective has in the basis, refined once. */
  double[] multipliers(double[] objective) {
    double[] multipliers = new double[rows.length];
    double[] rest = Arrays.copyOf(objective, dimension);
    for (int j = 0; j < dimension; j++) {
      if (basis[j] != FREE) {
        double y = dot(objective, edges[j]);
        multipliers[basis[j]] = y;
        for (int i = 0; i < dimension; i++) {
          rest[i] -= y * rows[basis[j]][i];
        }
      }
    }
    for (int j = 0; j < dimension; j++) {
      if (basis[j] != FREE) {
        double y = multipliers[basis[j]] + dot(rest, edges[j]);
        multipliers[basis[j]] = y > 0 ? y : 0;
      }
    }
    return multipliers;
  }

  /** Goes along an edge to the first row in the way, if there is one. */
  private boolean move(int slot, double sign) {
    double[] edge = edges[slot];
    double least = PARALLEL * norm(edge);
    int blocking = FREE;
    double length = Double.POSITIVE_INFINITY;
    findRates(edge, sign);
    for (int j = 0; j < dimension; j++) {
      if (j != slot && basis[j] != FREE) {
        rates[basis[j]] = 0;
      }
    }
    for (int row = 0; row < rows.length; row++) {
      if (rates[row] > least && slack[row] <= length * rates[row] * (1 + PARALLEL)) {
        double room = slack[row] > 0 ? slack[row] / rates[row] : 0;
        if (room < length || (room == length && blocking != FREE && rates[row] > rates[blocking])) {
          length = room;
          blocking = row;
        }
      }
    }
    for (int i = 0; i < dimension; i++) {
      ray[i] = sign * edge[i];
      point[i] += blocking == FREE ? 0 : length * ray[i];
    }
    if (blocking == FREE) {
      return false;
    }
    for (int row = 0; row < rows.length; row++) {
      slack[row] -= length * rates[row];
    }
    hold(slot, blocking);
    if (++pivots % PIVOTS_PER_REFRESH == 0) {
      refresh();
    }
    return true;
  }

  /** How fast each row rises along an edge. */
  private void findRates(double[] edge, double sign) {
    Arrays.fill(rates, 0);
    for (int i = 0; i < dimension; i += 2) {
      double[] first = columns[i];
      double[] second = columns[Math.min(i + 1, dimension - 1)];
      double a = sign * edge[i];
      double b = i + 1 < dimension ? sign * edge[i + 1] : 0;
      for (int row = 0; row < rates.length; row++) {
        rates[row] += a * first[row] + b * second[row];
      }
    }
  }

  private void hold(int slot, int row) {
    double[] edge = edges[slot];
    double pivot = 1 / dot(rows[row], edge);
    for (int i = 0; i < dimension; i++) {
      edge[i] *= pivot;
    }
    for (int j = 0; j < dimension; j++) {
      double rate = j == slot ? 0 : dot(rows[row], edges[j]);
      for (int i = 0; i < dimension && rate != 0; i++) {
        edges[j][i] -= rate * edge[i];
      }
    }
    basis[slot] = row;
  }

  /** Builds the edges and slacks anew, before rounding piles up. */
  private void refresh() {
    int[] kept = pivots == 0 ? new int[0] : basis();
    Arrays.fill(basis, FREE);
    for (int j = 0; j < dimension; j++) {
      Arrays.fill(edges[j], 0);
      edges[j][j] = 1;
    }
    for (int row : kept) {
      Budget.UNLIMITED.check();
      int slot = FREE;
      double largest = 0;
      for (int j = 0; j < dimension; j++) {
        double rate = basis[j] == FREE ? Math.abs(dot(rows[row], edges[j])) : 0;
        slot = rate > largest ? j : slot;
        largest = Math.max(largest, rate);
      }
      if (slot != FREE) {
        hold(slot, row);
      }
    }
    for (int row = 0; row < rows.length; row++) {
      slack[row] = -rows[row][dimension] - dot(rows[row], point);
    }
  }

  private double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < dimension; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  private double norm(double[] vector) {
    double sum = 0;
    for (int i = 0; i < dimension; i++) {
      sum += Math.abs(vector[i]);
    }
    return sum;
  }
}
