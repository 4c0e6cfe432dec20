package dev.cpwl.benchmarks.inputs;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Look-up tables whose values are a random walk. */
final class Tables {
  private Tables() {}

  /** Steps of 0.2 to 2 between the points. */
  static String uneven(int points) {
    Random random = new Random(points);
    long[] hundredths = random.longs(points).map(bits -> 20 + Math.floorMod(bits, 181)).toArray();
    Arrays.parallelPrefix(hundredths, Long::sum);
    return table(Arrays.stream(hundredths).mapToDouble(x -> x / 100.0).toArray(), random);
  }

  /** Points from 0.01 to a million, spaced by ratio. */
  static String logSpaced(int points) {
    double[] xs =
        IntStream.range(0, points)
            .mapToDouble(i -> Math.round(StrictMath.pow(10, 4 + 8.0 * i / (points - 1))) / 1e6)
            .toArray();
    return table(xs, new Random(points));
  }

  private static String table(double[] xs, Random random) {
    double[] ys = new double[xs.length];
    long thousandths = 0;
    for (int i = 0; i < ys.length; i++) {
      thousandths += Math.round(1000 * random.nextGaussian());
      ys[i] = thousandths / 1000.0;
    }
    return "function table(x) = interpolate(x,\n  "
        + Literals.vector(xs)
        + ",\n  "
        + Literals.vector(ys)
        + ");\n";
  }
}
