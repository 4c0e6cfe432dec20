package dev.cpwl.benchmarks.synthesis;

import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.geometry.LpMethod;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Prints how many times faster our simplex kernel is than ojAlgo, by dimension and rows. The work
 * is what synthesis asks of a cell: its Chebyshev centre, and then the maxima of a few objectives
 * with their dual multipliers. A cell is a box that random half-spaces cut. Arguments are
 * dimensions.
 */
public final class LpSolvers {
  private static final List<Integer> USUAL = List.of(2, 4, 8, 12, 16, 24, 32, 48, 64, 128);
  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
  private static final int CELLS = 4;
  private static final int OBJECTIVES = 5;
  private static final int ROUNDS = 3;
  private static final long NANOS_PER_ROUND = 40_000_000;
  private static final int WARM_UP_ROUNDS = 50;

  private final int dimension;
  private final SplittableRandom random = new SplittableRandom(1);
  private final List<double[][]> cells;
  private final List<double[]> objectives;

  private LpSolvers(int dimension, int cuts) {
    this.dimension = dimension;
    this.cells = Stream.generate(() -> cell(cuts)).limit(CELLS).toList();
    this.objectives = Stream.generate(this::cut).limit(OBJECTIVES).toList();
  }

  public static void main(String[] arguments) {
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      for (LpMethod method : LpMethod.values()) {
        new LpSolvers(2 + round % 16, 1 + round % 20).microsPerCell(method);
      }
    }
    Table.header("dimension", "rows besides the box", "ojAlgo, µs", "kernel, µs", "times faster");
    for (int n :
        arguments.length == 0 ? USUAL : Stream.of(arguments).map(Integer::valueOf).toList()) {
      for (int cuts : new int[] {1, n, 4 * n}) {
        LpSolvers work = new LpSolvers(n, cuts);
        work.requireAgreement();
        double general = Double.POSITIVE_INFINITY;
        double kernel = Double.POSITIVE_INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
          general = Math.min(general, work.microsPerCell(LpMethod.OJALGO));
          kernel = Math.min(kernel, work.microsPerCell(LpMethod.DENSE_SIMPLEX));
        }
        Table.row(n, cuts, general, kernel, general / kernel);
      }
    }
  }

  private double[][] cell(int cuts) {
    double[][] rows = new double[2 * dimension + cuts][dimension + 1];
    for (int j = 0; j < 2 * dimension; j++) {
      rows[j][j / 2] = j % 2 == 0 ? 1 : -1;
      rows[j][dimension] = -1;
    }
    for (int j = 2 * dimension; j < rows.length; j++) {
      rows[j] = cut();
    }
    return rows;
  }

  private double[] cut() {
    double[] row = random.doubles(dimension + 1L, -1, 1).toArray();
    row[dimension] = -random.nextDouble(0.1, 1);
    return row;
  }

  private void requireAgreement() {
    double[] sums = Arrays.stream(LpMethod.values()).mapToDouble(this::solveAll).toArray();
    if (!(Math.abs(sums[0] - sums[1]) <= 1e-6 * Math.abs(sums[0]))) {
      throw new IllegalStateException("the solvers disagree: " + Arrays.toString(sums));
    }
  }

  private double microsPerCell(LpMethod method) {
    long start = CLOCK.getCurrentThreadCpuTime();
    int solved = 0;
    do {
      solveAll(method);
      solved += CELLS;
    } while (CLOCK.getCurrentThreadCpuTime() - start < NANOS_PER_ROUND);
    return (CLOCK.getCurrentThreadCpuTime() - start) / 1e3 / solved;
  }

  /** The sum of all the dual multipliers. */
  private double solveAll(LpMethod method) {
    double sum = 0;
    for (double[][] rows : cells) {
      FloatPolyhedron cell = new FloatPolyhedron(rows, dimension, method);
      for (double[] objective : objectives) {
        cell.maximize(objective);
        for (double y : cell.certificate().multipliers()) {
          sum += y;
        }
      }
    }
    return sum;
  }
}
