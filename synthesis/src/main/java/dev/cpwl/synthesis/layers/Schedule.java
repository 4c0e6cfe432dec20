package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Gives a layer to each neuron and link that an output needs.
 *
 * <p>These and the outputs are the <em>readers</em>. They are numbered layer by layer, so those
 * that still wait at any layer are the ones from some number on.
 */
final class Schedule {
  private final ReluGraph graph;
  private final int depth;

  /** The signal of each reader that is not an output. */
  private final int[] signals;

  /** The first reader of each layer from 1 to depth + 1, which holds the outputs, and their end. */
  private final int[] starts;

  private final List<Affine> forms = new ArrayList<>();

  Schedule(ReluGraph graph, List<Affine> outputs, Strategy strategy) {
    this.graph = graph;
    this.depth = outputs.stream().mapToInt(graph::depth).max().orElse(0);
    int[] layers = new int[graph.size()];
    Arrays.fill(layers, Integer.MAX_VALUE);
    outputs.forEach(output -> require(output, depth, layers));
    this.starts = new int[depth + 3];
    for (int signal = graph.size() - 1; signal >= 0; signal--) {
      ReluGraph.Signal node = graph.signal(signal);
      if (node.depth() == 0 || layers[signal] == Integer.MAX_VALUE) {
        layers[signal] = 0;
      } else {
        layers[signal] = strategy.has(Strategy.Option.LATE) ? layers[signal] : node.depth();
        require(node.form(), layers[signal] - 1, layers);
        starts[layers[signal] + 1]++;
      }
    }
    starts[depth + 2] = outputs.size();
    Arrays.parallelPrefix(starts, Integer::sum);
    this.signals = new int[starts[depth + 1]];
    int[] next = starts.clone();
    for (int signal = 0; signal < layers.length; signal++) {
      if (layers[signal] > 0) {
        signals[next[layers[signal]]++] = signal;
      }
    }
    Arrays.stream(signals).forEach(signal -> forms.add(graph.signal(signal).form()));
    forms.addAll(outputs);
  }

  private static void require(Affine form, int layer, int[] layers) {
    for (int term = 0; term < form.size(); term++) {
      layers[form.variable(term)] = Math.min(layers[form.variable(term)], layer);
    }
  }

  /** The number of hidden layers. */
  int depth() {
    return depth;
  }

  int readers() {
    return forms.size();
  }

  /** The first reader of a layer, counted from 1. */
  int start(int layer) {
    return starts[layer];
  }

  int signal(int reader) {
    return signals[reader];
  }

  Affine form(int reader) {
    return forms.get(reader);
  }

  /** The columns of the signals that pass a test, to the readers from some number on. */
  Map<Integer, SkipConnections.Column> columns(int firstReader, IntPredicate test) {
    Map<Integer, Affine.Sum> sums = new LinkedHashMap<>();
    for (int reader = firstReader; reader < readers(); reader++) {
      Affine form = form(reader);
      for (int term = 0; term < form.size(); term++) {
        if (test.test(form.variable(term))) {
          sums.computeIfAbsent(form.variable(term), key -> Affine.sum())
              .add(form.weight(term), reader);
        }
      }
    }
    Map<Integer, SkipConnections.Column> columns = new LinkedHashMap<>();
    sums.forEach(
        (signal, sum) -> columns.put(signal, new SkipConnections.Column(signal, sum.build())));
    return columns;
  }

  /** For each input, the last reader that needs it, itself or in a leaf; -1 if there is none. */
  int[] lastReaders() {
    int[] last = new int[graph.size()];
    Arrays.fill(last, -1);
    for (int reader = 0; reader < readers(); reader++) {
      Affine form = form(reader);
      for (int term = 0; term < form.size(); term++) {
        last[form.variable(term)] = reader;
      }
    }
    for (int signal = graph.inputs(); signal < last.length; signal++) {
      int reader = last[signal];
      if (graph.signal(signal).role() == ReluGraph.Role.LEAF) {
        graph.signal(signal).form().variables().forEach(x -> last[x] = Math.max(last[x], reader));
      }
    }
    return Arrays.copyOf(last, graph.inputs());
  }
}
