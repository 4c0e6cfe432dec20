package dev.cpwl.benchmarks.inputs;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** ReLU networks with normal weights, scaled as He and others propose. */
final class Perceptrons {
  private Perceptrons() {}

  /** A perceptron of the given widths, as one nested expression. */
  static String nested(int... widths) {
    return text(layers(new Random(Arrays.hashCode(widths)), widths), "");
  }

  /** The same on the cube from -1 to 1. Each seed gives other weights. */
  static String onCube(int seed, int... widths) {
    return text(layers(new Random(Arrays.hashCode(widths) + seed), widths), "-1 <= x <= 1");
  }

  /** An affine map, with a row of weights and a bias for each neuron. */
  static final class Layer {
    final double[][] weights;
    final double[] biases;

    Layer(double[][] weights, double[] biases) {
      this.weights = weights;
      this.biases = biases;
    }
  }

  static List<Layer> layers(Random random, int... widths) {
    return IntStream.range(1, widths.length)
        .mapToObj(
            layer ->
                new Layer(
                    weights(random, widths[layer], widths[layer - 1]),
                    Literals.gaussians(random, widths[layer], 0.3)))
        .toList();
  }

  /** Some layers with a ReLU between each two, on a domain unless that is empty. */
  static String text(List<Layer> layers, String domain) {
    StringBuilder text = new StringBuilder();
    String value = "x";
    for (int i = 1; i <= layers.size(); i++) {
      text.append("const W" + i + " = " + Literals.matrix(layers.get(i - 1).weights) + ";\n");
      text.append("const B" + i + " = " + Literals.vector(layers.get(i - 1).biases) + ";\n");
      value = "W" + i + " * " + (i == 1 ? value : "relu(" + value + ")") + " + B" + i;
    }
    String body =
        domain.isEmpty() ? "= " + value + ";" : "{ domain " + domain + "; return " + value + "; }";
    return text + "function policy(x[" + layers.get(0).weights[0].length + "]) " + body + "\n";
  }

  /**
   * A network of one hidden layer, with a case for each pattern of neurons that occurs. On a line,
   * m neurons give m + 1 pieces; with at least m inputs, they give 2^m.
   */
  static String pieceByPiece(int inputs, int pieces) {
    int neurons = inputs == 1 ? pieces - 1 : Integer.numberOfTrailingZeros(pieces);
    if (inputs > 1 && (neurons > inputs || pieces != 1 << neurons)) {
      throw new IllegalArgumentException("no layer cuts " + inputs + " inputs into " + pieces);
    }
    Random random = new Random(31L * inputs + pieces);
    if (neurons == 0) {
      return "function f(x["
          + inputs
          + "]) = dot("
          + Literals.vector(weights(random, 1, inputs)[0])
          + ", x);\n";
    }
    return inputs == 1 ? onLine(random, neurons) : inSpace(random, inputs, neurons);
  }

  private static String inSpace(Random random, int inputs, int neurons) {
    StringBuilder text = new StringBuilder("function f(x[" + inputs + "]) {\n  let h = ");
    text.append(Literals.matrix(weights(random, neurons, inputs)) + " * x + ");
    text.append(
        Literals.vector(Literals.gaussians(random, neurons, 0.3)) + ";\n  return piecewise {\n");
    double[] out = weights(random, 1, neurons)[0];
    for (int pattern = 0; pattern < 1 << neurons; pattern++) {
      StringJoiner condition = new StringJoiner(" and ");
      double[] active = new double[neurons];
      for (int neuron = 0; neuron < neurons; neuron++) {
        boolean on = (pattern >> neuron & 1) == 1;
        condition.add("h[" + neuron + (on ? "] >= 0" : "] <= 0"));
        active[neuron] = on ? out[neuron] : 0;
      }
      text.append("    " + condition + " -> dot(" + Literals.vector(active) + ", h);\n");
    }
    return text + "  };\n}\n";
  }

  /**
   * Neuron i is relu(±(x - kink i)). Lengths are in ten-thousandths, so that affine maps are exact.
   */
  private static String onLine(Random random, int neurons) {
    long[] kinks =
        Stream.generate(() -> Math.round(2e4 * random.nextGaussian()))
            .distinct()
            .limit(neurons)
            .mapToLong(kink -> kink)
            .sorted()
            .toArray();
    long[] bends = new long[neurons];
    long slope = 0;
    long offset = 0;
    for (int i = 0; i < neurons; i++) {
      bends[i] = 2 * Math.round(2e3 * random.nextGaussian()) + 1;
      if (random.nextBoolean()) {
        slope -= bends[i];
        offset += bends[i] * kinks[i];
      }
    }
    StringBuilder text = new StringBuilder("function f(x) = piecewise {\n");
    for (int piece = 0; piece <= neurons; piece++) {
      text.append("  " + (piece > 0 ? kinks[piece - 1] + "e-4 <= x" : "x"));
      text.append(piece < neurons ? " <= " + kinks[piece] + "e-4" : "");
      text.append(" -> " + slope + "e-4 * x + " + offset + "e-8;\n");
      if (piece < neurons) {
        slope += bends[piece];
        offset -= bends[piece] * kinks[piece];
      }
    }
    return text + "};\n";
  }

  private static double[][] weights(Random random, int rows, int columns) {
    return Stream.generate(() -> Literals.gaussians(random, columns, Math.sqrt(2.0 / columns)))
        .limit(rows)
        .toArray(double[][]::new);
  }
}
