package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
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
import org.ojalgo.structure.Mutate2D;

/** The one class that talks to ojAlgo. Its answers are proposals, which others confirm. */
final class FloatSolver {
  private static final int ITERATIONS_PER_ROW = 20;

  private FloatSolver() {}

  /** What looks like an optimum. */
  static final class Proposal {
    final double[] point;

    /** Per row, a multiplier that is at least 0. */
    final double[] multipliers;

    /** The rows' indices: those with a multiplier first, then the nearest to being tight. */
    final List<Integer> order;

    private Proposal(double[] point, double[] multipliers, List<Integer> order) {
      this.point = point;
      this.multipliers = multipliers;
      this.order = order;
    }
  }

  /** Maximises a form where some rows are at most 0; empty if ojAlgo finds no optimum. */
  static Optional<Proposal> maximize(Row objective, List<Row> rows) {
    int n = objective.dimension();
    if (n == 0
        || rows.isEmpty()
        || Stream.concat(rows.stream(), Stream.of(objective))
            .flatMapToDouble(row -> Arrays.stream(row.approximate()))
            .anyMatch(Double::isNaN)) {
      return Optional.empty();
    }
    double[] scales = rows.stream().mapToDouble(FloatSolver::scale).toArray();
    double costScale = scale(objective);
    LinearSolver.Builder builder =
        LinearSolver.newBuilder(
            Arrays.stream(objective.approximate(), 0, n)
                .map(weight -> -weight * costScale)
                .toArray());
    Mutate2D body =
        builder.inequalities(
            IntStream.range(0, rows.size())
                .mapToDouble(i -> -rows.get(i).image(n) * scales[i])
                .toArray());
    for (int i = 0; i < rows.size(); i++) {
      for (int j = 0; j < n; j++) {
        if (rows.get(i).image(j) != 0) {
          body.set(i, j, rows.get(i).image(j) * scales[i]);
        }
      }
    }
    Optimisation.Options options = new Optimisation.Options();
    options.iterations_abort = ITERATIONS_PER_ROW * (rows.size() + n);
    Optimisation.Result result = builder.lower(Double.NEGATIVE_INFINITY).build(options).solve();
    // ojAlgo ends its iterations on an interrupt, and what it has by then must not be used.
    Budget.UNLIMITED.check();
    Optional<Access1D<?>> duals = result.getDualSolution().map(Supplier::get);
    double[] point = IntStream.range(0, n).mapToDouble(result::doubleValue).toArray();
    if (!result.getState().isOptimal()
        || duals.isEmpty()
        || !Arrays.stream(point).allMatch(Double::isFinite)) {
      return Optional.empty();
    }
    double[] support =
        IntStream.range(0, rows.size())
            .mapToDouble(i -> Math.abs(duals.get().doubleValue(i)))
            .toArray();
    double[] distance =
        IntStream.range(0, rows.size())
            .mapToDouble(i -> Math.abs(rows.get(i).estimateAt(point) * scales[i]) - support[i])
            .toArray();
    return Optional.of(
        new Proposal(
            point,
            IntStream.range(0, rows.size())
                .mapToDouble(i -> support[i] * scales[i] / costScale)
                .toArray(),
            IntStream.range(0, rows.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> distance[i]))
                .toList()));
  }

  /**
   * The power of two that brings a row's largest weight near 1: ojAlgo's tolerances are absolute.
   */
  private static double scale(Row row) {
    double largest =
        Arrays.stream(row.approximate(), 0, row.dimension()).map(Math::abs).max().orElse(0);
    return largest == 0 ? 1 : Math.scalb(1.0, -Math.getExponent(largest));
  }
}
