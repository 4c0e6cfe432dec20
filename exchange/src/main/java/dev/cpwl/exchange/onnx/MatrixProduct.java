package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.script.WeightedSum;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * The product of a tensor and a constant one, on either side, as NumPy's matmul has it. The last
 * two dimensions are the matrices, and those before them broadcast. A vector is a row on the left
 * and a column on the right, and the result drops that dimension.
 */
final class MatrixProduct {
  private final OnnxNode node;
  private final Tensor x;
  private final Tensor.Constant weights;
  private final boolean weightsFirst;

  /** Whether the dimension that is summed over is the weights' last. */
  private final boolean alongRows;

  private final int depth;
  private final int lines;
  private final int vectors;
  private final TensorShape stack;

  /**
   * Checks that the shapes fit.
   *
   * @param transposed whether the weights are stored with their last two dimensions swapped
   */
  MatrixProduct(
      OnnxNode node, Tensor x, Tensor.Constant weights, boolean weightsFirst, boolean transposed) {
    this.node = node;
    this.x = x;
    this.weights = weights;
    this.weightsFirst = weightsFirst;
    this.alongRows = weights.shape().rank() == 1 || weightsFirst != transposed;
    this.depth = weights.shape().fromEnd(alongRows ? 0 : 1);
    this.lines = weights.shape().fromEnd(alongRows ? 1 : 0);
    int summed = weightsFirst && x.shape().rank() > 1 ? 1 : 0;
    this.vectors = x.shape().fromEnd(1 - summed);
    Optional<TensorShape> common = stackOf(x).broadcast(stackOf(weights));
    if (x.shape().rank() == 0
        || weights.shape().rank() == 0
        || x.shape().fromEnd(summed) != depth
        || common.isEmpty()) {
      throw weightsFirst ? node.misfit(weights, x) : node.misfit(x, weights);
    }
    this.stack = common.get();
    if (isConstant()) {
      node.script().allowance().visit((long) shape().size() * depth);
    } else {
      node.batch()
          .require(weights.shape().rank() <= 2 && x.shape().rank() > (weightsFirst ? 2 : 1));
    }
  }

  boolean isConstant() {
    return x instanceof Tensor.Constant;
  }

  TensorShape shape() {
    List<Long> dimensions = stack.draft();
    List<Long> own = weights.shape().rank() > 1 ? List.of((long) lines) : List.of();
    List<Long> other = x.shape().rank() > 1 ? List.of((long) vectors) : List.of();
    dimensions.addAll(weightsFirst ? own : other);
    dimensions.addAll(weightsFirst ? other : own);
    return node.shape(dimensions);
  }

  /** The product, scaled, plus a constant for each element of a row. */
  Tensor result(BigDecimal scale, IntFunction<BigDecimal> bias) {

    Map<Integer, Map<Integer, BigDecimal>> byLine = lines(scale);
    TensorShape ownStack = stackOf(weights);
    TensorShape otherStack = stackOf(x);
    IntFunction<WeightedSum> sums =
        element -> {
          int matrix = element / (lines * vectors);
          int line = weightsFirst ? element / vectors % lines : element % lines;
          int vector = weightsFirst ? element % vectors : element / lines % vectors;
          int start = otherStack.source(matrix, stack) * depth * vectors;
          SortedMap<Integer, BigDecimal> sum = new TreeMap<>();
          byLine
              .getOrDefault(ownStack.source(matrix, stack) * lines + line, Map.of())
              .forEach(
                  (k, weight) ->
                      sum.put(
                          start + (weightsFirst ? k * vectors + vector : vector * depth + k),
                          weight));
          return new WeightedSum(sum, bias.apply(element));
        };
    return node.layer(shape(), x, sums);
  }

  /** The weights other than 0 of each row or column that meets a vector, by their place in it. */
  private Map<Integer, Map<Integer, BigDecimal>> lines(BigDecimal scale) {
    int[] used = weights.support().get().filter(index -> weights.get(index) != 0).toArray();
    node.script().allowance().expect(used.length);
    Map<Integer, Map<Integer, BigDecimal>> byLine = new HashMap<>();
    for (int index : used) {
      int line = alongRows ? index / depth : index / (depth * lines) * lines + index % lines;
      int k = alongRows ? index % depth : index / lines % depth;
      byLine
          .computeIfAbsent(line, key -> new HashMap<>())
          .put(k, node.decimal(weights.get(index)).multiply(scale));
    }
    return byLine;
  }

  private static TensorShape stackOf(Tensor tensor) {
    return tensor.shape().part(0, Math.max(0, tensor.shape().rank() - 2));
  }
}
