package dev.cpwl.synthesis.geometry;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.linear.LinearSolver;
import org.ojalgo.structure.Access1D;

/** The one class that talks to ojAlgo. Nothing rests on its answers but the speed of the rest. */
final class FloatSolver {
  private static final int ITERATIONS_PER_ROW = 20;

  private FloatSolver() {}

  /** The rows' indices, those likeliest to be tight at the optimum first. */
  static List<Integer> rank(Row objective, List<Row> rows) {
    int dimension = objective.dimension();
    List<double[]> scaled = rows.stream().map(FloatSolver::scaled).toList();
    double[] cost = scaled(objective.negate());
    double[] distance = new double[rows.size()];
    boolean finite =
        Stream.concat(scaled.stream(), Stream.of(cost))
            .flatMapToDouble(Arrays::stream)
            .allMatch(Double::isFinite);
    if (finite && dimension > 0 && !rows.isEmpty()) {
      Optimisation.Result result = solve(Arrays.copyOf(cost, dimension), scaled);
      if (result.getState().isOptimal()) {
        Optional<Access1D<?>> multipliers = result.getDualSolution().map(Supplier::get);
        for (int i = 0; i < distance.length; i++) {
          double[] row = scaled.get(i);
          double support = multipliers.isPresent() ? Math.abs(multipliers.get().doubleValue(i)) : 0;
          double value =
              row[dimension]
                  + IntStream.range(0, dimension)
                      .mapToDouble(j -> row[j] * result.doubleValue(j))
                      .sum();
          distance[i] = Math.abs(value) - support;
        }
      }
    }
    return IntStream.range(0, rows.size())
        .boxed()
        .sorted(Comparator.comparingDouble(i -> distance[i]))
        .toList();
  }

  private static Optimisation.Result solve(double[] cost, List<double[]> rows) {
    LinearSolver.Builder builder = LinearSolver.newBuilder(cost);
    rows.forEach(row -> builder.inequality(-row[cost.length], Arrays.copyOf(row, cost.length)));
    builder.lower(Double.NEGATIVE_INFINITY);
    Optimisation.Options options = new Optimisation.Options();
    options.iterations_abort = ITERATIONS_PER_ROW * (rows.size() + cost.length);
    return builder.build(options).solve();
  }

  /** A row with its largest weight brought near 1: ojAlgo's tolerances are absolute. */
  private static double[] scaled(Row row) {
    double largest = Arrays.stream(row.image, 0, row.dimension()).map(Math::abs).max().orElse(0);
    int exponent = largest == 0 ? 0 : Math.getExponent(largest);
    return Arrays.stream(row.image).map(value -> Math.scalb(value, -exponent)).toArray();
  }
}
