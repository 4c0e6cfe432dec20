package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.onnx.schema.AttributeType;
import dev.cpwl.exchange.onnx.schema.Field;
import dev.cpwl.exchange.onnx.schema.Message;
import java.util.Optional;

/** The operators that make constants, or change their type. */
final class ConstantOperators {
  private ConstantOperators() {}

  static Tensor value(OnnxNode node) {
    if (node.info().attributes().size() != 1) {
      throw node.malformed("must have exactly one value");
    }
    String key = node.info().attributes().keySet().iterator().next();
    return switch (key) {
      case "value" -> node.tensor(key).orElseThrow();
      case "sparse_value" -> {
        Message held = node.attribute(key, AttributeType.SPARSE_TENSOR).orElseThrow();
        yield TensorReader.sparse(
            node.file(), held.message(Field.ATTRIBUTE_SPARSE_TENSOR), node.info().name());
      }
      case "value_float" ->
          node.folded(TensorShape.SCALAR, ElementType.FLOAT, i -> node.real(key, 0));
      case "value_int" ->
          node.folded(TensorShape.SCALAR, ElementType.INT64, i -> (double) node.integer(key, 0));
      case "value_ints" ->
          Tensor.Constant.vector(
              ElementType.INT64,
              node.integers(key).orElseThrow().stream().mapToDouble(i -> (double) i).toArray());
      default -> node.reals("value_floats").orElseThrow(() -> node.malformed("holds no numbers"));
    };
  }

  static Tensor cast(OnnxNode node) {
    return cast(
        node, node.isBefore(6) ? ElementType.numberOf(node.text("to", "")) : node.integer("to", 0));
  }

  static Tensor castLike(OnnxNode node) {
    return cast(node, node.input(1).type().number());
  }

  /** A cast between floating-point types only rounds, and the import ignores rounding. */
  private static Tensor cast(OnnxNode node, long target) {
    Optional<ElementType> type = ElementType.numbered(target);
    if (type.isPresent() && node.input(0) instanceof Tensor.Constant x) {
      return type.get() == x.type() ? x : node.folded(x.shape(), type.get(), x.elements());
    }
    if (type.filter(ElementType::isReal).isEmpty()) {
      throw node.unsupported(
          "casts to " + ElementType.describe(target) + ", whose steps are not continuous");
    }
    Tensor.Computed x = (Tensor.Computed) node.input(0);
    return new Tensor.Computed(x.shape(), type.get(), x.term());
  }

  static Tensor size(OnnxNode node) {
    return node.folded(TensorShape.SCALAR, ElementType.INT64, i -> node.input(0).shape().size());
  }

  /** Exporters read a shape to keep the batch's size when they reshape. */
  static Tensor shape(OnnxNode node) {
    TensorShape whole = node.input(0).shape();
    int start = clamped(node.integer("start", 0), whole.rank());
    int end = clamped(node.integer("end", whole.rank()), whole.rank());
    TensorShape part = whole.part(start, Math.max(start, end));
    return new Tensor.Constant(TensorShape.vector(part.rank()), ElementType.INT64, part::get);
  }

  static Tensor filled(OnnxNode node) {
    Tensor.Constant value =
        node.tensor("value")
            .orElse(new Tensor.Constant(TensorShape.SCALAR, ElementType.FLOAT, i -> 0));
    if (value.shape().size() != 1) {
      throw node.malformed("must have one number as its value");
    }
    return node.folded(node.shape(node.integers(0)), value.type(), element -> value.get(0));
  }

  private static int clamped(long axis, int rank) {
    return (int) Math.min(rank, Math.max(0, axis < 0 ? axis + rank : axis));
  }
}
