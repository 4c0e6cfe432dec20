package dev.cpwl.exchange;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.NodeProto;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A node of an ONNX graph with its operands looked up, and the errors that name it. */
final class OnnxNode {
  private final ModelFile file;
  private final NodeProto node;
  private final Operator operator;
  private final Function<String, Optional<Tensor>> tensors;

  OnnxNode(ModelFile file, NodeProto node, Function<String, Optional<Tensor>> tensors) {
    this.file = file;
    this.node = node;
    this.operator = Operator.named(type(node)).orElseThrow();
    this.tensors = tensors;
    if (!operator.takes(node.getInputCount()) || node.getOutputCount() != 1) {
      throw malformed(
          "cannot have %d inputs and %d outputs"
              .formatted(node.getInputCount(), node.getOutputCount()));
    }
    for (AttributeProto attribute : node.getAttributeList()) {
      if (!operator.knows(attribute.getName())) {
        throw unsupported("has the attribute " + ModelFile.quote(attribute.getName()));
      }
    }
  }

  /** The operator's name, after its domain unless that is ONNX's own. */
  static String type(NodeProto node) {
    return isStandard(node.getDomain())
        ? node.getOpType()
        : node.getDomain() + "." + node.getOpType();
  }

  static boolean isStandard(String domain) {
    return domain.isEmpty() || domain.equals("ai.onnx");
  }

  Operator operator() {
    return operator;
  }

  /** An optional input is left off the end, or has an empty name. */
  boolean hasInput(int index) {
    return index < node.getInputCount() && !node.getInput(index).isEmpty();
  }

  Tensor input(int index) {
    String name = node.getInput(index);
    return tensors
        .apply(name)
        .orElseThrow(
            () -> malformed("reads " + ModelFile.quote(name) + ", which nothing before it gives"));
  }

  Tensor.Computed computed(int index) {
    if (input(index) instanceof Tensor.Computed computed) {
      return computed;
    }
    throw unsupported("is applied to the constant " + ModelFile.quote(node.getInput(index)));
  }

  Tensor.Constant constant(int index) {
    if (input(index) instanceof Tensor.Constant constant) {
      return constant;
    }
    throw unsupported(
        "needs " + ModelFile.quote(node.getInput(index)) + " to be constant, but it is computed");
  }

  /** The tensor that a Constant node holds. */
  Tensor.Constant value() {
    if (node.getAttributeCount() != 1) {
      throw malformed("must have exactly one value");
    }
    AttributeProto value = node.getAttribute(0);
    String name = node.getOutput(0);
    return switch (value.getType()) {
      case TENSOR -> TensorReader.read(file, value.getT(), name);
      case FLOAT -> new Tensor.Constant(name, new Shape(List.of()), index -> value.getF());
      case FLOATS -> new Tensor.Constant(name, list(value.getFloatsCount()), value::getFloats);
      case INTS -> new Tensor.Constant(name, list(value.getIntsCount()), value::getInts);
      default -> throw malformed("holds no numbers");
    };
  }

  double real(String name, float fallback) {
    return attribute(name, AttributeType.FLOAT).map(AttributeProto::getF).orElse(fallback);
  }

  long integer(String name, long fallback) {
    return attribute(name, AttributeType.INT).map(AttributeProto::getI).orElse(fallback);
  }

  /** The shortest decimal that reads back as the same double, so no weight changes by a bit. */
  BigDecimal decimal(double value) {
    if (!Double.isFinite(value)) {
      throw new CpwlException(
          file.error(Code.NUMBER_RANGE, this + " has the coefficient " + Numbers.format(value)));
    }
    return new BigDecimal(Numbers.format(value));
  }

  CpwlException malformed(String predicate) {
    return file.malformed(this + " " + predicate);
  }

  CpwlException unsupported(String predicate) {
    return new CpwlException(
        file.error(Code.UNSUPPORTED_OPERATOR, this + " cannot be imported: it " + predicate));
  }

  private Shape list(int length) {
    return TensorReader.shape(file, List.of((long) length), node.getOutput(0));
  }

  private Optional<AttributeProto> attribute(String name, AttributeType type) {
    Optional<AttributeProto> found =
        node.getAttributeList().stream().filter(a -> a.getName().equals(name)).findFirst();
    if (found.isPresent() && found.get().getType() != type) {
      throw malformed("must have an attribute '" + name + "' of type " + type);
    }
    return found;
  }

  /** Nodes need not have names, so one that has none goes by its output's. */
  @Override
  public String toString() {
    String name =
        node.getName().isEmpty() && node.getOutputCount() > 0 ? node.getOutput(0) : node.getName();
    return "the " + node.getOpType() + " node " + ModelFile.quote(name);
  }
}
