package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.onnx.schema.AttributeType;
import dev.cpwl.exchange.script.Term;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** Sums, and products with a constant, element by element. */
final class Arithmetic {
  /** An expression longer than this gets a name before more is added to it. */
  private static final int SHORT_SUM = 60;

  private Arithmetic() {}

  static Tensor add(OnnxNode node) {
    return add(node, node.input(0), second(node));
  }

  static Tensor subtract(OnnxNode node) {
    return subtract(node, node.input(0), second(node));
  }

  static Tensor multiply(OnnxNode node) {
    return multiply(node, node.input(0), second(node));
  }

  static Tensor divide(OnnxNode node) {
    return divide(node, node.input(0), second(node));
  }

  static Tensor negate(OnnxNode node) {
    return multiply(node, node.input(0), Tensor.Constant.scalar(-1));
  }

  static Tensor sum(OnnxNode node) {
    return node.inputs().stream().reduce((a, b) -> add(node, a, b)).orElseThrow();
  }

  static Tensor mean(OnnxNode node) {
    return divide(node, sum(node), Tensor.Constant.scalar(node.info().inputs().size()));
  }

  static Tensor add(OnnxNode node, Tensor a, Tensor b) {
    Broadcast both = new Broadcast(node, List.of(a, b));
    return both.folded(Double::sum)
        .orElseGet(
            () ->
                a instanceof Tensor.Computed
                    ? continued(node, both, a, "+", b)
                    : continued(node, both, b, "+", a));
  }

  static Tensor subtract(OnnxNode node, Tensor a, Tensor b) {
    Broadcast both = new Broadcast(node, List.of(a, b));
    return both.folded((x, y) -> x - y).orElseGet(() -> continued(node, both, a, "-", b));
  }

  static Tensor multiply(OnnxNode node, Tensor a, Tensor b) {
    Broadcast both = new Broadcast(node, List.of(a, b));
    BiFunction<String, Double, String> scaled =
        (x, factor) -> factor == -1 ? "-" + x : node.number(factor) + " * " + x;
    if (a instanceof Tensor.Computed x && b instanceof Tensor.Constant factor) {
      return both.combine(x, factor, scaled);
    }
    if (b instanceof Tensor.Computed x && a instanceof Tensor.Constant factor) {
      return both.combine(x, factor, scaled);
    }
    return both.folded((x, y) -> x * y)
        .orElseThrow(
            () ->
                node.unsupported("multiplies two computed values, which is not piecewise linear"));
  }

  private static Tensor divide(OnnxNode node, Tensor a, Tensor b) {
    Broadcast both = new Broadcast(node, List.of(a, b));
    if (a instanceof Tensor.Computed dividend && b instanceof Tensor.Constant divisor) {
      if (Arrays.stream(both.numbers(divisor)).anyMatch(number -> number == 0)) {
        throw node.unsupported("divides by 0");
      }
      return both.combine(dividend, divisor, (x, number) -> x + " / " + node.number(number));
    }
    return both.folded((x, y) -> x / y)
        .orElseThrow(
            () -> node.unsupported("divides by a computed value, which is not piecewise linear"));
  }

  /** The first operand's expression, with the second added to its end or taken from it. */
  private static Tensor continued(
      OnnxNode node, Broadcast both, Tensor first, String sign, Tensor second) {
    Term start =
        first instanceof Tensor.Computed x
            ? both.term(x)
            : Term.of(both.factor(first), both.width());
    if (first instanceof Tensor.Computed && start.text().length() > SHORT_SUM) {
      start = node.script().let("z", start);
    }
    return node.result(both.shape(), start.then(sign, both.factor(second)));
  }

  /** Before operator set 7, an attribute may say at which axis of the first this one starts. */
  private static Tensor second(OnnxNode node) {
    Tensor second = node.input(1);
    if (!node.flag("broadcast") || node.attribute("axis", AttributeType.INT).isEmpty()) {
      return second;
    }
    int rank = node.input(0).shape().rank();
    int after = rank - node.index(node.integer("axis", 0), rank) - second.shape().rank();
    if (after < 0) {
      throw node.misfit(node.input(0), second);
    }
    return second.reshaped(second.shape().followedByOnes(after));
  }
}
