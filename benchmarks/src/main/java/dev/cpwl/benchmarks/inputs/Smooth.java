package dev.cpwl.benchmarks.inputs;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Smooth functions, sampled far more finely than any use needs. Their values run from 0 to 1. */
public final class Smooth {
  private static final int POINTS = 20_000;
  private static final int LINES = 200;

  private Smooth() {}

  /** The xs of the table. */
  public static double[] xs() {
    return IntStream.range(0, POINTS).mapToDouble(i -> i / 2000.0).toArray();
  }

  /** Its values: two waves. */
  public static double[] ys() {
    return scaled(Arrays.stream(xs()).map(x -> StrictMath.sin(x) + 0.3 * StrictMath.sin(2.7 * x)));
  }

  static String table() {
    return "function waves(x) = interpolate(x,\n  %s,\n  %s);\n"
        .formatted(Literals.vector(xs()), Literals.vector(ys()));
  }

  /** Two waves that cross, and fade away from the middle. */
  static String grid() {
    double[] axis = IntStream.range(0, LINES).mapToDouble(i -> (3 * i - 300) / 100.0).toArray();
    double[] values =
        scaled(Arrays.stream(axis).flatMap(x -> Arrays.stream(axis).map(y -> height(x, y))));
    return "const AXIS = %s;\nfunction hills(x, y) = grid(x, AXIS, y, AXIS,\n  %s);\n"
        .formatted(Literals.vector(axis), Literals.vector(values));
  }

  private static double height(double x, double y) {
    return (StrictMath.sin(2 * x + y) + StrictMath.cos(x - 2 * y))
        * StrictMath.exp(-(x * x + y * y) / 8);
  }

  private static double[] scaled(DoubleStream stream) {
    double[] values = stream.toArray();
    DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    return Arrays.stream(values)
        .map(
            value ->
                Math.round(1e9 * (value - range.getMin()) / (range.getMax() - range.getMin()))
                    / 1e9)
        .toArray();
  }
}
