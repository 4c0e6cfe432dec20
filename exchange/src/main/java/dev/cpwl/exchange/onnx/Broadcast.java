package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.script.Term;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** The operands of an operator that works element by element, each repeated to fill the result. */
final class Broadcast {
  private final OnnxNode node;
  private final List<Tensor> operands;
  private final TensorShape shape;

  Broadcast(OnnxNode node, List<Tensor> operands) {
    this.node = node;
    this.operands = operands;
    TensorShape common = operands.get(0).shape();
    for (Tensor operand : operands) {
      common =
          common
              .broadcast(operand.shape())
              .orElseThrow(() -> node.misfit(operands.get(0), operand));
    }
    this.shape = common;
  }

  TensorShape shape() {
    return shape;
  }

  /** The number of elements in one row of the result. */
  int width() {
    return node.width(shape);
  }

  /** The result if every operand is constant. */
  Optional<Tensor> folded(DoubleBinaryOperator operation) {
    return folded(operands.get(0).type(), operation);
  }

  Optional<Tensor> folded(ElementType type, DoubleBinaryOperator operation) {
    List<Tensor.Constant> constants =
        operands.stream()
            .filter(Tensor.Constant.class::isInstance)
            .map(Tensor.Constant.class::cast)
            .toList();
    if (constants.size() < operands.size()) {
      return Optional.empty();
    }
    node.script().allowance().visit((long) shape.size() * (operands.size() - 1));
    return Optional.of(
        node.folded(
            shape,
            type,
            element ->
                constants.stream()
                    .mapToDouble(constant -> constant.get(constant.shape().source(element, shape)))
                    .reduce(operation)
                    .orElseThrow()));
  }

  /** The numbers that a constant puts against one row. */
  double[] numbers(Tensor.Constant constant) {
    int width = width();
    node.batch().require(constant.shape().fromEnd(shape.rank() - 1) == 1);
    return IntStream.range(0, width)
        .mapToDouble(element -> constant.get(constant.shape().source(element, shape)))
        .toArray();
  }

  /** One row of a computed operand. */
  Term term(Tensor.Computed operand) {
    int width = width();
    node.batch().require(operand.shape().rank() == shape.rank());
    if (operand.term().width() == width) {
      return operand.term();
    }
    List<String> elements = node.script().let("z", operand.term()).elements();
    return Term.listing(
        IntStream.range(0, width)
            .mapToObj(element -> elements.get(operand.shape().source(element, shape)))
            .toList());
  }

  /** One row of any operand, as a name or a number. */
  String factor(Tensor operand) {
    node.script().allowance().write(width());
    if (operand instanceof Tensor.Computed computed) {
      return node.script().let("z", term(computed)).text();
    }
    double[] numbers = numbers((Tensor.Constant) operand);
    return isUniform(numbers)
        ? node.number(numbers[0])
        : node.script().vector(Arrays.stream(numbers).mapToObj(node::decimal).toList()).text();
  }

  /**
   * An expression of a computed operand and a constant one: of the whole vector if the constant is
   * one number, and otherwise of each element.
   */
  Tensor.Computed combine(
      Tensor.Computed operand,
      Tensor.Constant constant,
      BiFunction<String, Double, String> expression) {
    double[] numbers = numbers(constant);
    Term x = node.script().let("z", term(operand));
    return node.result(
        shape,
        isUniform(numbers)
            ? Term.of(expression.apply(x.text(), numbers[0]), x.width())
            : Term.lines(x.width(), i -> expression.apply(x.elements().get(i), numbers[i])));
  }

  private static boolean isUniform(double[] numbers) {
    return Arrays.stream(numbers).allMatch(number -> number == numbers[0]);
  }
}
