package dev.cpwl.synthesis.geometry;

import static dev.cpwl.synthesis.geometry.Doubles.dot;

import dev.cpwl.model.Budget;
import java.util.Arrays;

/**
 * The primal simplex method in doubles, in its active-set form with steepest-edge pricing, for many
 * objectives on one small polyhedron. Each solve starts at the last optimum. A pivot costs the
 * number of rows times the dimension, and allocates nothing. The number of pivots is capped, so it
 * may stop short of the optimum.
 *
 * <p>The basis has a slot for each variable, which holds a row that is kept at 0, or is free. Its
 * inverse is kept as one edge for each slot: along that edge the slot's row rises by 1, and the
 * rows of the other slots stay level.
 */
final class DenseSimplex implements LpSolver {
  private static final int FREE = -1;

  /** A reduced cost below this share of the objective's size is taken for 0. */
  private static final double OPTIMALITY_TOLERANCE = 0x1p-46;

  /** A pivot below this share of its edge's length is taken for 0. */
  private static final double PIVOT_TOLERANCE = 0x1p-40;

  private static final int PIVOTS_PER_REFACTORING = 48;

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

  /** Starts at a point where the rows are all at most 0, or nearly. */
  DenseSimplex(double[][] rows, double[] start) {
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
    refactor(new int[0]);
  }

  @Override
  public double[] point() {
    return point;
  }

  @Override
  public double[] ray(double[] objective) {
    return ray;
  }

  @Override
  public int[] basis() {
    int[] held = new int[dimension];
    int size = 0;
    for (int row : basis) {
      if (row != FREE) {
        held[size++] = row;
      }
    }
    return size == dimension ? held : Arrays.copyOf(held, size);
  }

  @Override
  public boolean maximize(double[] objective) {
    double size = norm(objective);
    for (int step = 0; step < 20 + 4 * (rows.length + dimension); step++) {
      Budget.UNLIMITED.check();
      int slot = FREE;
      double steepest = OPTIMALITY_TOLERANCE * size;
      double sign = 0;
      for (int j = 0; j < dimension; j++) {
        double rate = dot(objective, edges[j]);
        if (basis[j] == FREE || rate < 0) {
          double gain = Math.abs(rate) / norm(edges[j]);
          if (gain > steepest) {
            steepest = gain;
            slot = j;
            sign = Math.signum(rate);
          }
        }
      }
      if (slot == FREE) {
        return true;
      }
      if (!move(slot, sign)) {
        return steepest < PIVOT_TOLERANCE * size;
      }
    }
    return true;
  }

  /** They get one step of iterative refinement, since the checker magnifies their residual. */
  @Override
  public double[] multipliers(double[] objective) {
    double[] multipliers = new double[dimension];
    double[] rest = Arrays.copyOf(objective, dimension);
    for (int j = 0; j < dimension; j++) {
      if (basis[j] != FREE) {
        multipliers[j] = dot(objective, edges[j]);
        for (int i = 0; i < dimension; i++) {
          rest[i] -= multipliers[j] * rows[basis[j]][i];
        }
      }
    }
    int size = 0;
    for (int j = 0; j < dimension; j++) {
      if (basis[j] != FREE) {
        double y = multipliers[j] + dot(rest, edges[j]);
        multipliers[size++] = y > 0 ? y : 0;
      }
    }
    return size == dimension ? multipliers : Arrays.copyOf(multipliers, size);
  }

  /** The ratio test and the pivot: goes along an edge to the first row in the way, if any is. */
  private boolean move(int slot, double sign) {
    double[] edge = edges[slot];
    double least = PIVOT_TOLERANCE * norm(edge);
    int blocking = FREE;
    double length = Double.POSITIVE_INFINITY;
    findRates(edge, sign);
    for (int j = 0; j < dimension; j++) {
      if (j != slot && basis[j] != FREE) {
        rates[basis[j]] = 0;
      }
    }
    for (int row = 0; row < rows.length; row++) {
      if (rates[row] > least && slack[row] <= length * rates[row] * (1 + PIVOT_TOLERANCE)) {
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
    if (++pivots % PIVOTS_PER_REFACTORING == 0) {
      refactor(basis());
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
      for (int row = 0; row < rows.length; row++) {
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

  /** Builds the edges and slacks anew, and puts the point back on the held rows. */
  private void refactor(int[] held) {
    Arrays.fill(basis, FREE);
    for (int j = 0; j < dimension; j++) {
      Arrays.fill(edges[j], 0);
      edges[j][j] = 1;
    }
    for (int row : held) {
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
    for (int j = 0; j < dimension; j++) {
      double miss = basis[j] == FREE ? 0 : Doubles.valueAt(rows[basis[j]], point);
      for (int i = 0; i < dimension && miss != 0; i++) {
        point[i] -= miss * edges[j][i];
      }
    }
    for (int row = 0; row < rows.length; row++) {
      slack[row] = -Doubles.valueAt(rows[row], point);
    }
  }

  private double norm(double[] vector) {
    double sum = 0;
    for (int i = 0; i < dimension; i++) {
      sum += Math.abs(vector[i]);
    }
    return sum;
  }
}
