package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.script.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A way to make one number of several. */
enum Reduction {
  MAX,
  MIN,
  SUM,
  MEAN;

  /** The expression of some operands, where a mean counts so many. */
  String of(List<String> operands, long count) {
    if (count == 1) {
      return operands.get(0);
    }
    return switch (this) {
      case MAX -> "max(" + String.join(", ", operands) + ")";
      case MIN -> "min(" + String.join(", ", operands) + ")";
      case SUM -> String.join(" + ", operands);
      case MEAN -> "(" + String.join(" + ", operands) + ") / " + count;
    };
  }

  /** The same of some numbers. */
  double of(DoubleStream operands, long count) {
    return switch (this) {
      case MAX -> operands.max().orElse(Double.NEGATIVE_INFINITY);
      case MIN -> operands.min().orElse(Double.POSITIVE_INFINITY);
      case SUM -> operands.sum();
      case MEAN -> operands.sum() / count;
    };
  }

  /** Over each whole channel. */
  Tensor pool(OnnxNode node) {
    return over(node, IntStream.range(2, node.input(0).shape().rank()).boxed().toList());
  }

  Tensor reduce(OnnxNode node) {
    return alongNamedAxes(node, axes -> over(node, axes));
  }

  /** What a node that reduces a constant by any function gives. */
  static Tensor folded(OnnxNode node, ToDoubleFunction<DoubleStream> function) {
    return alongNamedAxes(node, axes -> folded(node, node.constant(0), axes, function));
  }

  /** Over the axes that the node names, or else over all. */
  private static Tensor alongNamedAxes(OnnxNode node, Function<List<Integer>, Tensor> reduction) {
    int rank = node.input(0).shape().rank();
    List<Integer> axes = node.axes(node.integers(1, "axes").orElse(List.of()), rank);
    if (axes.isEmpty() && !node.flag("noop_with_empty_axes")) {
      axes = IntStream.range(0, rank).boxed().toList();
    }
    Tensor kept = reduction.apply(axes);
    return node.integer("keepdims", 1) != 0
        ? kept
        : kept.reshaped(Reshapings.without(kept.shape(), axes));
  }

  /** A constant reduced along some axes, which are kept with the length 1. */
  static Tensor.Constant folded(
      OnnxNode node,
      Tensor.Constant x,
      List<Integer> axes,
      ToDoubleFunction<DoubleStream> function) {
    TensorShape whole = x.shape();
    TensorShape kept = shortened(node, whole, axes::contains);
    TensorShape group = shortened(node, whole, axis -> !axes.contains(axis));
    node.script().allowance().visit(whole.size());
    return node.folded(
        kept,
        x.type(),
        element -> {
          int[] start = kept.place(element);
          return function.applyAsDouble(
              IntStream.range(0, group.size())
                  .mapToObj(group::place)
                  .mapToDouble(offset -> x.get(whole.element(axis -> start[axis] + offset[axis]))));
        });
  }

  /** A shape with the length 1 along some axes. */
  private static TensorShape shortened(OnnxNode node, TensorShape shape, IntPredicate along) {
    return node.shape(
        IntStream.range(0, shape.rank())
            .mapToObj(axis -> along.test(axis) ? 1L : shape.get(axis))
            .toList());
  }

  private Tensor over(OnnxNode node, List<Integer> axes) {
    if (!(node.input(0) instanceof Tensor.Computed x)) {
      Tensor.Constant all = node.constant(0);
      long count = shortened(node, all.shape(), axis -> !axes.contains(axis)).size();
      return folded(node, all, axes, group -> of(group, count));
    }
    node.batch().require(!axes.contains(0));
    TensorShape kept = shortened(node, x.shape(), axes::contains);
    List<String> elements = node.script().let("z", x.term()).elements();
    node.script().allowance().write(elements.size());
    List<List<String>> groups =
        Stream.<List<String>>generate(ArrayList::new).limit(node.width(kept)).toList();
    for (int element = 0; element < elements.size(); element++) {
      groups.get(kept.source(element, x.shape())).add(elements.get(element));
    }
    Term term = Term.lines(groups.size(), i -> of(groups.get(i), groups.get(i).size()));
    return node.result(kept, node.script().let("p", term));
  }
}
