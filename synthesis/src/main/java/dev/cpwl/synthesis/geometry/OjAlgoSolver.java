package dev.cpwl.synthesis.geometry;

import dev.cpwl.model.Budget;
import java.util.Arrays;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.linear.LinearSolver;
import org.ojalgo.structure.Access1D;
import org.ojalgo.structure.Mutate2D;

/**
 * The one class that talks to ojAlgo. A row that reads one variable goes to it as a bound, so its
 * cost follows the number of the other rows. Where it fails, the point stays as it was and there
 * are no multipliers.
 */
final class OjAlgoSolver implements LpSolver {
  private static final int ITERATIONS_PER_ROW = 20;

  private final double[][] rows;
  private final int dimension;
  private final VariableBounds bounds;

  /**
   * Whether there are variables, no bounds cross and all numbers are finite, as ojAlgo requires.
   */
  private final boolean solvable;

  private final SortedMap<Integer, Double> duals = new TreeMap<>();
  private double[] point;

  OjAlgoSolver(double[][] rows, double[] start) {
    this.rows = rows;
    this.dimension = start.length;
    this.point = start;
    this.bounds = new VariableBounds(rows, dimension);
    this.solvable =
        dimension > 0
            && IntStream.range(0, dimension).allMatch(i -> bounds.low[i] <= bounds.high[i])
            && Arrays.stream(rows).allMatch(OjAlgoSolver::isFinite);
  }

  private static boolean isFinite(double[] numbers) {
    for (double number : numbers) {
      if (!Double.isFinite(number)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean maximize(double[] objective) {
    duals.clear();
    if (!solvable || !isFinite(Arrays.copyOf(objective, dimension))) {
      return true;
    }
    Optimisation.Result result = solve(objective, bounds.low, bounds.high, row -> -row[dimension]);
    Optional<Access1D<?>> found = result.getDualSolution().map(Supplier::get);
    if (result.getState().isOptimal() && found.isPresent() && isFinite(pointOf(result))) {
      point = pointOf(result);
      readDuals(objective, found.get());
    }
    return result.getState() != Optimisation.State.UNBOUNDED;
  }

  /** What the general rows leave of a weight, its reduced cost, falls to the variable's bound. */
  private void readDuals(double[] objective, Access1D<?> found) {
    double[] rest = Arrays.copyOf(objective, dimension);
    double size = size(objective);
    for (int k = 0; k < bounds.general.size(); k++) {
      int row = bounds.general.get(k);
      double y = Math.abs(found.doubleValue(k)) * size;
      if (y > 0) {
        duals.put(row, y);
        Arrays.setAll(rest, i -> rest[i] - y * rows[row][i]);
      }
    }
    for (int i = 0; i < dimension; i++) {
      if (rest[i] != 0 && Double.isFinite(rest[i] > 0 ? bounds.high[i] : bounds.low[i])) {
        int row = rest[i] > 0 ? bounds.highRow[i] : bounds.lowRow[i];
        duals.put(row, rest[i] / rows[row][i]);
      }
    }
  }

  /** The best direction of the recession cone within the unit cube. */
  @Override
  public double[] ray(double[] objective) {
    return pointOf(
        solve(
            objective,
            Arrays.stream(bounds.low).map(end -> Double.isFinite(end) ? 0 : -1).toArray(),
            Arrays.stream(bounds.high).map(end -> Double.isFinite(end) ? 0 : 1).toArray(),
            row -> 0));
  }

  private Optimisation.Result solve(
      double[] objective, double[] low, double[] high, ToDoubleFunction<double[]> limit) {
    double size = size(objective);
    LinearSolver.Builder builder =
        LinearSolver.newBuilder(
            Arrays.stream(objective, 0, dimension).map(weight -> -weight / size).toArray());
    // ojAlgo wants a constraint, so with only bounds it gets 0 <= 0.
    double[] limits = new double[Math.max(1, bounds.general.size())];
    for (int k = 0; k < bounds.general.size(); k++) {
      limits[k] = limit.applyAsDouble(rows[bounds.general.get(k)]);
    }
    Mutate2D body = builder.inequalities(limits);
    for (int k = 0; k < bounds.general.size(); k++) {
      double[] row = rows[bounds.general.get(k)];
      for (int i = 0; i < dimension; i++) {
        if (row[i] != 0) {
          body.set(k, i, row[i]);
        }
      }
    }
    Optimisation.Options options = new Optimisation.Options();
    options.iterations_abort = ITERATIONS_PER_ROW * (rows.length + dimension);
    Optimisation.Result result =
        builder.lower(low.clone()).upper(high.clone()).build(options).solve();
    // ojAlgo ends its iterations on an interrupt, and what it has by then must not be used.
    Budget.UNLIMITED.check();
    return result;
  }

  /** A power of two near an objective's largest weight, since ojAlgo's tolerances are absolute. */
  private double size(double[] objective) {
    double largest = Arrays.stream(objective, 0, dimension).map(Math::abs).max().orElse(0);
    return largest == 0 ? 1 : Math.scalb(1.0, Math.getExponent(largest));
  }

  private double[] pointOf(Optimisation.Result result) {
    double[] found = new double[dimension];
    Arrays.setAll(found, result::doubleValue);
    return found;
  }

  @Override
  public double[] point() {
    return point;
  }

  @Override
  public int[] basis() {
    return duals.keySet().stream().mapToInt(row -> row).toArray();
  }

  @Override
  public double[] multipliers(double[] objective) {
    return duals.values().stream().mapToDouble(y -> y).toArray();
  }
}
