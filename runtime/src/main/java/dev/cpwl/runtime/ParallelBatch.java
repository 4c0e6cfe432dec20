package dev.cpwl.runtime;

import java.util.stream.IntStream;

/** Cuts a batch into blocks of rows, and evaluates them side by side. */
final class ParallelBatch {
  /** Enough rows that the cheapest function outweighs the cost of a task. */
  private static final int BLOCK = 4096;

  private ParallelBatch() {}

  static void evaluate(Evaluator evaluator, double[][] x, double[][] y, int from, int to) {
    // Each block checks only its own rows, by which time another may have written its results.
    if (from < 0 || from > to) {
      throw new IndexOutOfBoundsException("rows " + from + " to " + to);
    }
    checkColumns("x", x, evaluator.inputs(), to);
    checkColumns("y", y, evaluator.outputs(), to);
    int blocks = (int) (((long) to - from + BLOCK - 1) / BLOCK);
    IntStream.range(0, blocks)
        .parallel()
        .map(block -> from + block * BLOCK)
        .forEach(
            start -> evaluator.evaluateBatch(x, y, start, start + Math.min(BLOCK, to - start)));
  }

  private static void checkColumns(String name, double[][] columns, int count, int rows) {
    if (columns.length != count) {
      throw new IllegalArgumentException(
          name + " has " + columns.length + " columns, not " + count);
    }
    for (double[] column : columns) {
      if (column.length < rows) {
        throw new IndexOutOfBoundsException(
            name + " has a column of " + column.length + " rows, not " + rows);
      }
    }
  }
}
