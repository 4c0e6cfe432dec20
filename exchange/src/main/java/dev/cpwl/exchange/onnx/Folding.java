package dev.cpwl.exchange.onnx;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The operators that are read only on constants, where exporters use them to derive weights, masks
 * and shapes. Each result is rounded to its tensor's type, as a runtime rounds it. StrictMath gives
 * the same digits on every JDK.
 */
final class Folding {
  private Folding() {}

  static Stream<Operator> operators() {
    return Stream.of(
        unary("Sqrt", Math::sqrt),
        unary("Reciprocal", x -> 1 / x),
        unary("Exp", StrictMath::exp),
        unary("Log", StrictMath::log),
        unary("Sin", StrictMath::sin),
        unary("Cos", StrictMath::cos),
        unary("Tanh", StrictMath::tanh),
        unary("Sigmoid", x -> 1 / (1 + StrictMath.exp(-x))),
        unary("Softplus", x -> Math.max(x, 0) + StrictMath.log1p(StrictMath.exp(-Math.abs(x)))),
        unary("Floor", Math::floor),
        unary("Ceil", Math::ceil),
        unary("Round", Math::rint),
        unary("Sign", Math::signum),
        unary("Not", x -> x == 0 ? 1 : 0),
        test("Equal", (x, y) -> x == y),
        test("Less", (x, y) -> x < y),
        test("LessOrEqual", (x, y) -> x <= y),
        test("Greater", (x, y) -> x > y),
        test("GreaterOrEqual", (x, y) -> x >= y),
        test("And", (x, y) -> x != 0 && y != 0),
        test("Or", (x, y) -> x != 0 || y != 0),
        test("Xor", (x, y) -> (x != 0) != (y != 0)),
        reduction("ReduceProd", all -> all.reduce(1, (x, y) -> x * y)),
        reduction("ReduceL1", all -> all.map(Math::abs).sum()),
        reduction("ReduceL2", all -> Math.sqrt(all.map(x -> x * x).sum())),
        reduction("ReduceSumSquare", all -> all.map(x -> x * x).sum()),
        Operator.onConstants(
            "Pow", 2, "", node -> pairwise(node, node.input(0).type(), StrictMath::pow)),
        Operator.onConstants("Mod", 2, "fmod", Folding::remainder),
        Operator.onConstants("Range", 3, "", Folding::range),
        Operator.onConstants("Softmax", 1, "axis", Folding::softmax));
  }

  /** A function of each element of a node's first input. */
  static Tensor mapped(OnnxNode node, DoubleUnaryOperator function) {
    Tensor.Constant x = node.constant(0);
    return node.folded(x.shape(), x.type(), element -> function.applyAsDouble(x.get(element)));
  }

  private static Operator unary(String type, DoubleUnaryOperator function) {
    return Operator.onConstants(type, 1, "", node -> mapped(node, function));
  }

  private interface Relation {
    boolean holds(double x, double y);
  }

  private static Operator test(String type, Relation relation) {
    return Operator.onConstants(
        type,
        2,
        "",
        node -> pairwise(node, ElementType.BOOL, (x, y) -> relation.holds(x, y) ? 1 : 0));
  }

  private static Operator reduction(String type, ToDoubleFunction<DoubleStream> function) {
    return Operator.onConstants(type, 2, Operator.REDUCE, node -> Reduction.folded(node, function));
  }

  private static Tensor pairwise(OnnxNode node, ElementType type, DoubleBinaryOperator function) {
    return new Broadcast(node, List.of(node.constant(0), node.constant(1)))
        .folded(type, function)
        .orElseThrow();
  }

  /** With fmod the result has the sign of the dividend, and otherwise that of the divisor. */
  private static Tensor remainder(OnnxNode node) {
    boolean truncating = node.flag("fmod");
    return pairwise(
        node, node.input(0).type(), (x, y) -> truncating || x % y * y >= 0 ? x % y : x % y + y);
  }

  private static Tensor range(OnnxNode node) {
    ElementType type = node.input(0).type();
    double start = node.scalar(0);
    double step = node.scalar(2);
    double count = Math.ceil((node.scalar(1) - start) / step);
    if (!Double.isFinite(count)) {
      throw node.malformed("needs finite ends and a step other than 0");
    }
    return node.folded(node.shape(List.of((long) Math.max(0, count))), type, i -> start + i * step);
  }

  /** Before operator set 13 it works on all the axes from the named one on, taken as one. */
  private static Tensor softmax(OnnxNode node) {
    Tensor.Constant x = node.constant(0);
    int rank = x.shape().rank();
    int first = node.index(node.integer("axis", node.isBefore(13) ? 1 : -1), rank);
    List<Integer> axes =
        IntStream.range(first, node.isBefore(13) ? rank : first + 1).boxed().toList();
    Tensor.Constant largest = Reduction.folded(node, x, axes, all -> all.max().orElse(0));
    Tensor.Constant powers =
        node.folded(
            x.shape(),
            ElementType.DOUBLE,
            i -> StrictMath.exp(x.get(i) - largest.get(largest.shape().source(i, x.shape()))));
    Tensor.Constant sums = Reduction.folded(node, powers, axes, DoubleStream::sum);
    return new Broadcast(node, List.of(powers, sums))
        .folded(x.type(), (power, sum) -> power / sum)
        .orElseThrow();
  }
}
