package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.script.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The operators that bend, element by element. */
final class Activations {
  private Activations() {}

  static Tensor relu(OnnxNode node) {
    return applied(node, x -> Math.max(x, 0), x -> x.apply("relu"));
  }

  static Tensor abs(OnnxNode node) {
    return applied(node, Math::abs, x -> x.apply("abs"));
  }

  static Tensor max(OnnxNode node) {
    return extremum(node, "max", Math::max);
  }

  static Tensor min(OnnxNode node) {
    return extremum(node, "min", Math::min);
  }

  static Tensor leakyRelu(OnnxNode node) {
    return leaky(node, Tensor.Constant.scalar(node.real("alpha", 0.01f)));
  }

  /** Before operator set 7 a list of slopes goes by channel, and from then on by the last axis. */
  static Tensor parametricRelu(OnnxNode node) {
    Tensor.Constant slopes = node.constant(1);
    int after = node.input(0).shape().rank() - 2;
    boolean byChannel = node.isBefore(7) && slopes.shape().rank() == 1 && after > 0;
    return leaky(node, byChannel ? slopes.reshaped(slopes.shape().followedByOnes(after)) : slopes);
  }

  /** min(max(x, low), high), which is also what clamp means when low is above high. */
  static Tensor clip(OnnxNode node) {
    Optional<Double> low = bound(node, 1, "min", -1);
    Optional<Double> high = bound(node, 2, "max", 1);
    return applied(
        node,
        x ->
            Math.min(
                Math.max(x, low.orElse(Double.NEGATIVE_INFINITY)),
                high.orElse(Double.POSITIVE_INFINITY)),
        x -> clipped(x, low.map(node::number), high.map(node::number)));
  }

  private static Term clipped(Term x, Optional<String> low, Optional<String> high) {
    if (low.isPresent() && high.isPresent()) {
      return x.apply("clamp", low.get(), high.get());
    }
    return low.map(value -> x.apply("max", value))
        .or(() -> high.map(value -> x.apply("min", value)))
        .orElse(x);
  }

  static Tensor hardSigmoid(OnnxNode node) {
    double slope = node.real("alpha", 0.2f);
    double middle = node.real("beta", 0.5f);
    return applied(
        node,
        x -> Math.min(Math.max(slope * x + middle, 0), 1),
        x ->
            Term.of(node.number(slope) + " * " + node.script().let("z", x).text(), x.width())
                .then("+", node.number(middle))
                .apply("clamp", "0", "1"));
  }

  /** A function, given both for a constant's elements and as an expression. */
  private static Tensor applied(
      OnnxNode node, DoubleUnaryOperator value, UnaryOperator<Term> expression) {
    return node.input(0) instanceof Tensor.Computed x
        ? named(node, x.shape(), expression.apply(x.term()))
        : Folding.mapped(node, value);
  }

  private static Tensor named(OnnxNode node, TensorShape shape, Term term) {
    return node.result(shape, node.script().let("h", term));
  }

  /** x where x >= 0 and a x elsewhere: their max if a <= 1, and otherwise their min. */
  private static Tensor leaky(OnnxNode node, Tensor.Constant slopes) {
    Broadcast both = new Broadcast(node, List.of(node.input(0), slopes));
    if (!(node.input(0) instanceof Tensor.Computed input)) {
      return both.folded((x, a) -> x >= 0 ? x : a * x).orElseThrow();
    }
    Tensor.Computed result =
        both.combine(
            input,
            slopes,
            (x, a) -> (a <= 1 ? "max(" : "min(") + x + ", " + node.number(a) + " * " + x + ")");
    return named(node, result.shape(), result.term());
  }

  private static Tensor extremum(OnnxNode node, String function, DoubleBinaryOperator operation) {
    List<Tensor> operands = node.inputs();
    if (operands.size() == 1) {
      // Of one vector, the language's max would be the largest element.
      return operands.get(0);
    }
    Broadcast all = new Broadcast(node, operands);
    return all.folded(operation)
        .orElseGet(
            () -> {
              String call =
                  operands.stream()
                      .map(all::factor)
                      .collect(Collectors.joining(", ", function + "(", ")"));
              return named(node, all.shape(), Term.of(call, all.width()));
            });
  }

  /** Exporters write "no bound" as the end of the type's range, or as infinity. */
  private static Optional<Double> bound(OnnxNode node, int input, String attribute, int side) {
    double bound = node.real(input, attribute, side * Float.MAX_VALUE);
    double largest =
        node.input(0).type() == ElementType.FLOAT16 ? ElementType.HALF_LARGEST : Double.MAX_VALUE;
    return side * bound == Float.MAX_VALUE || side * bound >= largest
        ? Optional.empty()
        : Optional.of(bound);
  }
}
