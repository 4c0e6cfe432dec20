package dev.cpwl.model;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A ReLU network with exact, sparse weights.
 *
 * @param inputs the number of inputs
 * @param layers a form per neuron, whose variables are the neurons of the layer before (the inputs,
 *     for the first). ReLU follows every layer but the last, which holds the outputs.
 */
public record Network(int inputs, List<List<Affine>> layers) {
  /** Checks that there is an output layer and that every connection has a sender. */
  public Network {
    layers = layers.stream().map(List::copyOf).toList();
    if (layers.isEmpty()) {
      throw new IllegalArgumentException("a network needs an output layer");
    }
    int senders = inputs;
    for (List<Affine> layer : layers) {
      for (Affine neuron : layer) {
        if (!neuron.isConstant()
            && (neuron.variable(0) < 0 || neuron.variable(neuron.size() - 1) >= senders)) {
          throw new IllegalArgumentException(neuron + " reads past a layer of " + senders);
        }
      }
      senders = layer.size();
    }
  }

  public int outputs() {
    return layers.get(layers.size() - 1).size();
  }

  /** The width of every layer: inputs first, outputs last. */
  public List<Integer> layerWidths() {
    return Stream.concat(Stream.of(inputs), layers.stream().map(List::size)).toList();
  }

  public int hiddenNeurons() {
    return layers.stream().mapToInt(List::size).sum() - outputs();
  }

  /** The exact outputs at a point. */
  public List<BigFraction> evaluate(List<BigFraction> point) {
    if (point.size() != inputs) {
      throw new IllegalArgumentException(inputs + " inputs expected, not " + point.size());
    }
    List<BigFraction> values = point;
    for (int depth = 0; depth < layers.size(); depth++) {
      boolean hidden = depth < layers.size() - 1;
      List<BigFraction> senders = values;
      values =
          layers.get(depth).stream()
              .map(neuron -> neuron.evaluate(senders::get))
              .map(value -> hidden && value.signum() < 0 ? BigFraction.ZERO : value)
              .toList();
    }
    return values;
  }
}
