package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.script.Term;
import dev.cpwl.exchange.script.WeightedSum;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** The operators that slide a window over an image, in any number of dimensions. */
final class Convolutions {
  private Convolutions() {}

  /** The weights have the shape [filters, channels of a group, kernel...]. */
  static Tensor convolution(OnnxNode node) {
    Tensor x = node.input(0);
    Tensor.Constant weights = node.constant(1);
    TensorShape stored = weights.shape();
    long groups = node.integer("group", 1);
    if (x.shape().rank() < 3
        || stored.rank() != x.shape().rank()
        || groups < 1
        || groups > x.shape().get(1)
        || stored.get(0) % groups != 0
        || stored.get(1) * groups != x.shape().get(1)) {
      throw node.misfit(x, weights);
    }
    int filters = stored.get(0);
    if (node.hasInput(2) && node.constant(2).shape().size() != filters) {
      throw node.misfit(weights, node.constant(2));
    }
    Windows windows = new Windows(node, x.shape(), stored.part(2, stored.rank()));
    TensorShape shape = windows.result(filters);
    int channels = stored.get(1);
    Map<Double, BigDecimal> decimals = new HashMap<>();
    IntFunction<WeightedSum> sums =
        element -> {
          int[] place = shape.place(element);
          int[] window = windows.at(place);
          int filter = place[1];
          int first = place[0] * x.shape().get(1) + filter / (filters / (int) groups) * channels;
          node.script().allowance().visit((long) channels * window.length);
          SortedMap<Integer, BigDecimal> sum = new TreeMap<>();
          for (int i = 0; i < channels * window.length; i++) {
            double weight = weights.get(filter * channels * window.length + i);
            if (weight != 0 && window[i % window.length] >= 0) {
              sum.put(
                  (first + i / window.length) * windows.channelSize() + window[i % window.length],
                  decimals.computeIfAbsent(weight, node::decimal));
            }
          }
          return new WeightedSum(
              sum, node.decimal(node.hasInput(2) ? node.constant(2).get(filter) : 0));
        };
    return node.layer(shape, x, sums);
  }

  static Tensor maxPool(OnnxNode node) {
    return pool(node, Reduction.MAX, false);
  }

  static Tensor averagePool(OnnxNode node) {
    return pool(node, Reduction.MEAN, node.flag("count_include_pad"));
  }

  private static Tensor pool(OnnxNode node, Reduction reduction, boolean padded) {
    Tensor x = node.input(0);
    List<Long> kernel =
        node.integers("kernel_shape").orElseThrow(() -> node.malformed("has no kernel_shape"));
    Windows windows = new Windows(node, x.shape(), node.shape(kernel));
    TensorShape shape = windows.result(x.shape().get(1));
    IntFunction<Pool> pools =
        element -> {
          int[] place = shape.place(element);
          int[] window = windows.at(place);
          int start = (place[0] * x.shape().get(1) + place[1]) * windows.channelSize();
          List<Integer> covered =
              Arrays.stream(window).filter(i -> i >= 0).mapToObj(i -> start + i).toList();
          if (covered.isEmpty()) {
            throw node.malformed("has a window that holds only padding");
          }
          long zeros = padded ? Arrays.stream(window).filter(i -> i == Windows.PADDING).count() : 0;
          return new Pool(covered, covered.size() + zeros);
        };
    if (x instanceof Tensor.Constant constant) {
      return node.folded(
          shape,
          x.type(),
          element -> {
            Pool pool = pools.apply(element);
            return reduction.of(pool.elements.stream().mapToDouble(constant::get), pool.count);
          });
    }
    List<String> elements = node.script().let("z", ((Tensor.Computed) x).term()).elements();
    IntFunction<String> pooled =
        element -> {
          Pool pool = pools.apply(element);
          node.script().allowance().write(pool.elements.size());
          return reduction.of(pool.elements.stream().map(elements::get).toList(), pool.count);
        };
    return node.result(shape, node.script().let("p", Term.lines(node.width(shape), pooled)));
  }

  /** The input's elements under one window, and the count by which a mean divides their sum. */
  private record Pool(List<Integer> elements, long count) {}
}
