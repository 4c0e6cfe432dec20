package dev.cpwl.benchmarks.synthesis;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Two counts of the segments that bring a table within an error, to hold {@code simplify} against.
 */
final class Segments {
  private final double[] xs;
  private final double[] ys;
  private final double error;

  Segments(double[] xs, double[] ys, double error) {
    this.xs = xs;
    this.ys = ys;
    this.error = error;
  }

  /** The algorithm of Douglas and Peucker, with distances measured vertically. */
  int douglasPeucker() {
    return douglasPeucker(0, xs.length - 1);
  }

  private int douglasPeucker(int from, int to) {
    double slope = (ys[to] - ys[from]) / (xs[to] - xs[from]);
    IntToDoubleFunction distance = i -> Math.abs(ys[from] + slope * (xs[i] - xs[from]) - ys[i]);
    int worst =
        IntStream.range(from, to)
            .reduce((a, b) -> distance.applyAsDouble(b) > distance.applyAsDouble(a) ? b : a)
            .orElseThrow();
    return distance.applyAsDouble(worst) <= error
        ? 1
        : douglasPeucker(from, worst) + douglasPeucker(worst, to);
  }

  /** The fewest segments that need not even meet: each takes as many points as any line can. */
  int lowerBound() {
    int segments = 0;
    for (int from = 0; from < xs.length; from = reach(from)) {
      segments++;
    }
    return segments;
  }

  /** The first point that no line passes near, with all those before it from a start. */
  private int reach(int from) {
    double least = Double.NEGATIVE_INFINITY;
    double most = Double.POSITIVE_INFINITY;
    for (int to = from; to < xs.length; to++) {
      for (int i = from; i < to; i++) {
        least = Math.max(least, (ys[to] - ys[i] - 2 * error) / (xs[to] - xs[i]));
        most = Math.min(most, (ys[to] - ys[i] + 2 * error) / (xs[to] - xs[i]));
      }
      if (least > most) {
        return to;
      }
    }
    return xs.length;
  }
}
