package dev.cpwl.benchmarks.inputs;

import dev.cpwl.benchmarks.inputs.Perceptrons.Layer;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.runtime.Evaluator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A perceptron that is trained on a controller, by stochastic gradient descent on the squared
 * error. Its weights are then rounded to floats, as those of a saved model are.
 */
final class Imitation {
  private static final int STEPS = 300_000;
  private static final double FIRST_RATE = 0.01;

  private Imitation() {}

  static String of(String controller, Plant plant, int... hidden) {
    Evaluator teacher = new CpwlCompiler().compile(controller).evaluator();
    int[] widths =
        IntStream.concat(
                IntStream.concat(IntStream.of(plant.states()), Arrays.stream(hidden)),
                IntStream.of(plant.forces()))
            .toArray();
    Random random = new Random(Arrays.hashCode(widths));
    List<Layer> layers = Perceptrons.layers(random, widths);
    double[] limits = IntStream.range(0, plant.states()).mapToDouble(plant::limit).toArray();
    for (int step = 0; step < STEPS; step++) {
      double[] scaled = random.doubles(limits.length, -1, 1).toArray();
      double[] state = new double[limits.length];
      Arrays.setAll(state, i -> scaled[i] * limits[i]);
      double[] wanted = teacher.evaluate(state);
      if (!Double.isNaN(wanted[0])) {
        descend(layers, scaled, wanted, FIRST_RATE * (STEPS - step) / STEPS);
      }
    }
    for (double[] row : layers.get(0).weights) {
      Arrays.setAll(row, i -> row[i] / limits[i]);
    }
    for (Layer layer : layers) {
      Arrays.stream(layer.weights).forEach(Imitation::roundToFloats);
      roundToFloats(layer.biases);
    }
    return Perceptrons.text(layers, "");
  }

  /** One step of backpropagation. */
  private static void descend(List<Layer> layers, double[] input, double[] wanted, double rate) {
    List<double[]> values = new ArrayList<>(List.of(input));
    for (Layer layer : layers) {
      double[] before = values.get(values.size() - 1);
      double[] after = layer.biases.clone();
      for (int i = 0; i < after.length; i++) {
        for (int j = 0; j < before.length; j++) {
          after[i] += layer.weights[i][j] * before[j];
        }
        after[i] = values.size() < layers.size() ? Math.max(after[i], 0) : after[i];
      }
      values.add(after);
    }
    double[] errors = new double[wanted.length];
    Arrays.setAll(errors, i -> values.get(layers.size())[i] - wanted[i]);
    double[] gradient = errors;
    for (int depth = layers.size() - 1; depth >= 0; depth--) {
      Layer layer = layers.get(depth);
      double[] before = values.get(depth);
      double[] earlier = new double[before.length];
      for (int i = 0; i < gradient.length; i++) {
        for (int j = 0; j < before.length; j++) {
          earlier[j] += before[j] > 0 ? gradient[i] * layer.weights[i][j] : 0;
          layer.weights[i][j] -= rate * gradient[i] * before[j];
        }
        layer.biases[i] -= rate * gradient[i];
      }
      gradient = earlier;
    }
  }

  private static void roundToFloats(double[] values) {
    Arrays.setAll(values, i -> (float) values[i]);
  }
}
