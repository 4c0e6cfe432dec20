package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.onnx.schema.AttributeType;
import dev.cpwl.exchange.onnx.schema.Field;
import dev.cpwl.exchange.onnx.schema.Message;
import dev.cpwl.exchange.onnx.schema.NodeInfo;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.Script;
import dev.cpwl.exchange.script.Term;
import dev.cpwl.exchange.script.WeightedSum;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** One output of a node in an ONNX graph: the node's operands, and the errors that name it. */
final class OnnxNode {
  private final GraphScope scope;
  private final NodeInfo node;
  private final int output;

  OnnxNode(GraphScope scope, NodeInfo node, int output) {
    this.scope = scope;
    this.node = node;
    this.output = output;
  }

  static String describe(NodeInfo node) {
    String type = ModelFile.quote(node.type());
    return "the " + type.substring(1, type.length() - 1) + " node " + ModelFile.quote(node.name());
  }

  NodeInfo info() {
    return node;
  }

  /** Which of the node's outputs is wanted. */
  int output() {
    return output;
  }

  ModelFile file() {
    return scope.file;
  }

  Script script() {
    return scope.script;
  }

  Batch batch() {
    return scope.batch;
  }

  boolean isBefore(int operatorSet) {
    return scope.model.operatorSet() < operatorSet;
  }

  /** An optional input is left off the end, or has an empty name. */
  boolean hasInput(int index) {
    return index < node.inputs().size() && !node.inputs().get(index).isEmpty();
  }

  Tensor input(int index) {
    if (!hasInput(index)) {
      throw malformed("lacks its input " + index);
    }
    String name = node.inputs().get(index);
    return scope
        .find(name)
        .orElseThrow(
            () -> malformed("reads " + ModelFile.quote(name) + ", which nothing before it gives"));
  }

  List<Tensor> inputs() {
    return IntStream.range(0, node.inputs().size()).mapToObj(this::input).toList();
  }

  Tensor.Constant constant(int index) {
    if (input(index) instanceof Tensor.Constant constant) {
      return constant;
    }
    throw unsupported(
        "is piecewise linear only if %s is constant, but that is computed"
            .formatted(ModelFile.quote(node.inputs().get(index))));
  }

  /** A number that is an input in later operator sets, and an attribute in earlier ones. */
  double real(int input, String attribute, float fallback) {
    return hasInput(input) ? scalar(input) : real(attribute, fallback);
  }

  /** An input that is one constant number. */
  double scalar(int input) {
    Tensor.Constant constant = constant(input);
    if (constant.shape().size() != 1) {
      throw malformed("has an input of shape " + constant.shape() + " in place of one number");
    }
    return constant.get(0);
  }

  /** A list that is an input in later operator sets, and an attribute in earlier ones. */
  Optional<List<Long>> integers(int input, String attribute) {
    return hasInput(input) ? Optional.of(integers(input)) : integers(attribute);
  }

  List<Long> integers(int input) {
    Tensor.Constant list = constant(input);
    script().allowance().expect(list.shape().size());
    script().allowance().visit(list.shape().size());
    return IntStream.range(0, list.shape().size()).mapToObj(i -> (long) list.get(i)).toList();
  }

  Optional<List<Long>> integers(String name) {
    return attribute(name, AttributeType.INTS)
        .map(list -> list.integers(Field.ATTRIBUTE_INTS).boxed().toList());
  }

  double real(String name, float fallback) {
    return attribute(name, AttributeType.FLOAT)
        .map(held -> Arrays.stream(held.floats(Field.ATTRIBUTE_FLOAT)).findFirst().orElse(0))
        .orElse((double) fallback);
  }

  Optional<Tensor.Constant> reals(String name) {
    return attribute(name, AttributeType.FLOATS)
        .map(
            list -> Tensor.Constant.vector(ElementType.FLOAT, list.floats(Field.ATTRIBUTE_FLOATS)));
  }

  long integer(String name, long fallback) {
    return attribute(name, AttributeType.INT)
        .map(held -> held.integer(Field.ATTRIBUTE_INT))
        .orElse(fallback);
  }

  boolean flag(String name) {
    return integer(name, 0) != 0;
  }

  String text(String name, String fallback) {
    return attribute(name, AttributeType.STRING)
        .map(held -> held.text(Field.ATTRIBUTE_STRING))
        .orElse(fallback);
  }

  Optional<Tensor.Constant> tensor(String name) {
    return attribute(name, AttributeType.TENSOR).map(held -> scope.tensor(held, node.name()));
  }

  Optional<Message> attribute(String name, AttributeType type) {
    Optional<Message> found = Optional.ofNullable(node.attributes().get(name));
    // The first exporters did not state an attribute's type.
    long stated = found.map(held -> held.integer(Field.ATTRIBUTE_TYPE)).orElse(0L);
    if (stated != 0 && stated != type.number()) {
      throw malformed("must have an attribute '" + name + "' of type " + type);
    }
    return found;
  }

  /** An axis or an index below a count, where a negative one counts from the end. */
  int index(long written, int count) {
    if (written < -count || written >= count) {
      throw malformed("has the axis or index " + written + ", where there are " + count);
    }
    return (int) (written < 0 ? written + count : written);
  }

  /** Distinct axes of a tensor of some rank. */
  List<Integer> axes(List<Long> written, int rank) {
    List<Integer> axes = written.stream().map(axis -> index(axis, rank)).distinct().toList();
    if (axes.size() < written.size()) {
      throw malformed("names an axis twice");
    }
    return axes;
  }

  TensorShape shape(List<Long> dimensions) {
    return TensorShape.of(dimensions)
        .orElseThrow(() -> malformed("has a result whose shape is negative or too large"));
  }

  /** The number of elements in one row of a computed result, which is about to be written. */
  int width(TensorShape shape) {
    if (shape.size() == 0) {
      throw unsupported("has an empty result");
    }
    int width = batch().width(shape);
    script().allowance().expect(width);
    return width;
  }

  /** A result that depends on the model's inputs, of the type of the first operand that does. */
  Tensor.Computed result(TensorShape shape, Term term) {
    Tensor operand =
        IntStream.range(0, node.inputs().size())
            .filter(this::hasInput)
            .mapToObj(this::input)
            .filter(Tensor.Computed.class::isInstance)
            .findFirst()
            .orElseThrow();
    return new Tensor.Computed(shape, operand.type(), term);
  }

  /** A result each of whose elements is a weighted sum of the elements of an operand. */
  Tensor layer(TensorShape shape, Tensor operand, IntFunction<WeightedSum> sums) {
    if (operand instanceof Tensor.Constant x) {
      return folded(shape, x.type(), element -> sums.apply(element).estimate(x.elements()));
    }
    List<WeightedSum> rows = new ArrayList<>();
    for (int element = 0, width = width(shape); element < width; element++) {
      rows.add(sums.apply(element));
      script().allowance().write(rows.get(element).weights().size() + 1);
    }
    return result(shape, script().layer(rows, ((Tensor.Computed) operand).term()));
  }

  /** A constant result, worked out now so that a chain of nodes is not walked for each element. */
  Tensor.Constant folded(TensorShape shape, ElementType type, IntToDoubleFunction elements) {
    script().allowance().visit(shape.size());
    double[] values = IntStream.range(0, shape.size()).mapToDouble(elements).toArray();
    if (!type.isReal()
        && type != ElementType.BOOL
        && !Arrays.stream(values).allMatch(Double::isFinite)) {
      throw malformed("gives a whole number that is not finite, as from a division by 0");
    }
    Arrays.setAll(values, element -> type.cast(values[element]));
    return new Tensor.Constant(shape, type, element -> values[element]);
  }

  BigDecimal decimal(double value) {
    if (!Double.isFinite(value)) {
      throw new CpwlException(
          file()
              .error(
                  Code.NUMBER_RANGE,
                  describe(node) + " has the coefficient " + Numbers.format(value)));
    }
    return WeightedSum.decimal(value);
  }

  /** A coefficient as it is written. */
  String number(double value) {
    return Numbers.format(decimal(value));
  }

  CpwlException misfit(Tensor left, Tensor right) {
    return malformed("cannot combine the shapes " + left.shape() + " and " + right.shape());
  }

  CpwlException malformed(String predicate) {
    return file().malformed(describe(node) + " " + predicate);
  }

  CpwlException unsupported(String predicate) {
    return new CpwlException(
        file()
            .error(
                Code.UNSUPPORTED_OPERATOR,
                describe(node) + " cannot be imported: it " + predicate));
  }
}
