package dev.cpwl.exchange;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Builds an ONNX model of floats, whose input is "x" and whose output is its last node's. */
final class Sketch {
  final ModelProto.Builder model = ModelProto.newBuilder().setIrVersion(7);
  final GraphProto.Builder graph = model.getGraphBuilder().setName("sketch");
  private final Random random = new Random(1);

  /** A dimension of -1 is dynamic. */
  Sketch(int operatorSet, long... input) {
    model.addOpsetImportBuilder().setVersion(operatorSet);
    input("x", input);
  }

  void input(String name, long... dimensions) {
    TensorShapeProto.Builder shape =
        floats(graph.addInputBuilder().setName(name).getTypeBuilder()).getShapeBuilder();
    for (long size : dimensions) {
      if (size < 0) {
        shape.addDimBuilder().setDimParam("N");
      } else {
        shape.addDimBuilder().setDimValue(size);
      }
    }
  }

  /** Adds an initializer of random numbers. */
  String weights(long... dimensions) {
    TensorProto.Builder tensor = initializer(TensorProto.DataType.FLOAT_VALUE, dimensions);
    for (long i = Arrays.stream(dimensions).reduce(1, (a, b) -> a * b); i > 0; i--) {
      tensor.addFloatData(2 * random.nextFloat() - 1);
    }
    return tensor.getName();
  }

  String scalar(float value) {
    return initializer(TensorProto.DataType.FLOAT_VALUE).addFloatData(value).getName();
  }

  String shape(Long... dimensions) {
    return initializer(TensorProto.DataType.INT64_VALUE, dimensions.length)
        .addAllInt64Data(List.of(dimensions))
        .getName();
  }

  TensorProto.Builder initializer(int type, long... dimensions) {
    return graph
        .addInitializerBuilder()
        .setName("w" + graph.getInitializerCount())
        .setDataType(type)
        .addAllDims(Arrays.stream(dimensions).boxed().toList());
  }

  /** Adds a node, and gives its output's name. */
  String node(String type, String... inputs) {
    String output = "t" + graph.getNodeCount();
    graph.addNodeBuilder().setOpType(type).addAllInput(List.of(inputs)).addOutput(output);
    return output;
  }

  /** Gives the last node an attribute. */
  Sketch with(String name, int value) {
    attribute(name, AttributeType.INT).setI(value);
    return this;
  }

  Sketch with(String name, float value) {
    attribute(name, AttributeType.FLOAT).setF(value);
    return this;
  }

  NodeProto.Builder last() {
    return graph.getNodeBuilder(graph.getNodeCount() - 1);
  }

  byte[] bytes() {
    ModelProto.Builder whole = model.build().toBuilder();
    floats(
        whole.getGraphBuilder().addOutputBuilder().setName(last().getOutput(0)).getTypeBuilder());
    return whole.build().toByteArray();
  }

  private AttributeProto.Builder attribute(String name, AttributeType type) {
    return last().addAttributeBuilder().setName(name).setType(type);
  }

  private static TypeProto.Tensor.Builder floats(TypeProto.Builder type) {
    return type.getTensorTypeBuilder().setElemType(TensorProto.DataType.FLOAT_VALUE);
  }
}
