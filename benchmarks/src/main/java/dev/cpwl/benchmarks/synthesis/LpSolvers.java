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
 * with their dual multipliers. A cell is a simplex or a box that random half-spaces cut. Arguments
 * are dimensions.
 */
public final class LpSolvers {
  private static final List<Integer> USUAL = List.of(2, 3, 4, 6, 8, 10, 12, 16, 24, 32, 64);
  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
  private static final int CELLS = 4;
  private static final int OBJECTIVES = 5;
  private static final int ROUNDS = 3;
  private static final long NANOS_PER_ROUND = 40_000_000;
  private static final int WARM_UP_ROUNDS = 40;

  private final int dimension;
  private final SplittableRandom random = new SplittableRandom(1);
  private final List<double[][]> cells;
  private final List<double[]> objectives;

  private LpSolvers(int dimension, boolean box, int rows) {
    this.dimension = dimension;
    this.cells = Stream.generate(() -> cell(box, rows)).limit(CELLS).toList();
    this.objectives = Stream.generate(this::cut).limit(OBJECTIVES).toList();
  }

  public static void main(String[] arguments) {
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      for (LpMethod method : LpMethod.values()) {
        new LpSolvers(2 + round % 9, round % 4 == 0, 20 + round).microsPerCell(method);
      }
    }
    Table.header("dimension", "cut from", "rows", "ojAlgo, µs", "kernel, µs", "times faster");
    for (int n :
        arguments.length == 0 ? USUAL : Stream.of(arguments).map(Integer::valueOf).toList()) {
      compare(n, true, 2 * n + 1);
      for (int rows : new int[] {n + 1, 2 * n, 4 * n, 8 * n}) {
        compare(n, false, rows);
      }
    }
  }

  private static void compare(int dimension, boolean box, int rows) {
    LpSolvers work = new LpSolvers(dimension, box, rows);
    work.requireAgreement();
    double general = Double.POSITIVE_INFINITY;
    double kernel = Double.POSITIVE_INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
      general = Math.min(general, work.microsPerCell(LpMethod.OJALGO));
      kernel = Math.min(kernel, work.microsPerCell(LpMethod.DENSE_SIMPLEX));
    }
    Table.row(dimension, box ? "box" : "simplex", rows, general, kernel, general / kernel);
  }

  /** A simplex in general position or a box, and random half-spaces up to a number of rows. */
  private double[][] cell(boolean box, int count) {
    double[][] rows = Stream.generate(this::cut).limit(count).toArray(double[][]::new);
    for (int i = 0; i < dimension; i++) {
      int axis = i;
      if (box) {
        for (int j = 0; j < 2 * dimension; j++) {
          rows[j][axis] = j / 2 != axis ? 0 : j % 2 == 0 ? 1 : -1;
        }
      } else {
        rows[dimension][axis] =
            -Arrays.stream(rows, 0, dimension).mapToDouble(row -> row[axis]).sum();
      }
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
