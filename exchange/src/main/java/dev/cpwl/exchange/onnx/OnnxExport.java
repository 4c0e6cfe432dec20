package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.json.GuaranteeJson;
import dev.cpwl.exchange.onnx.schema.AttributeType;
import dev.cpwl.exchange.onnx.schema.Field;
import dev.cpwl.exchange.onnx.schema.MessageBuilder;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.Signature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/**
 * Writes a network as an ONNX model: a Gemm per layer with a Relu between them, from one tensor of
 * shape [batch, inputs] to one of shape [batch, outputs].
 */
public final class OnnxExport {
  /** The metadata entry that names the input tensor's columns, with commas between them. */
  static final String INPUT_NAMES = "cpwl.inputNames";

  /** The same for the output tensor, if the function names its outputs. */
  static final String OUTPUT_NAMES = "cpwl.outputNames";

  static final String ERROR_BOUND = "cpwl.errorBound";
  static final String DOMAIN = "cpwl.domain";

  /** Operator set 14 is the first in which Gemm and Relu have their present form. */
  private static final int OPERATOR_SET = 14;

  private static final int IR_VERSION = 7;

  private final Signature signature;
  private final TensorWriter tensors;
  private final MessageBuilder graph = new MessageBuilder();

  private OnnxExport(Signature signature, TensorWriter tensors) {
    this.signature = signature;
    this.tensors = tensors;
  }

  public static void write(Program program, Precision precision, boolean sparse, OutputStream out)
      throws IOException {
    Signature signature = program.signature();
    Network network = program.network().orElseThrow();
    TensorWriter tensors = new TensorWriter(precision, sparse);
    tensors.requireRoom(network, signature);
    MessageBuilder model =
        new MessageBuilder()
            .add(Field.MODEL_IR_VERSION, IR_VERSION)
            .add(Field.MODEL_PRODUCER, "cpwl")
            .add(Field.MODEL_DOC, signature.doc())
            .add(Field.MODEL_METADATA, entry(INPUT_NAMES, String.join(",", signature.inputNames())))
            .add(Field.MODEL_METADATA, entry(DOMAIN, GuaranteeJson.text(program)));
    if (!signature.resultNames().isEmpty()) {
      model.add(
          Field.MODEL_METADATA, entry(OUTPUT_NAMES, String.join(",", signature.resultNames())));
    }
    if (Double.isFinite(program.errorBound())) {
      model.add(Field.MODEL_METADATA, entry(ERROR_BOUND, Numbers.format(program.errorBound())));
    }
    // A model needs its operator set. With that last, no cut can lose the domain unnoticed.
    model
        .add(Field.MODEL_GRAPH, new OnnxExport(signature, tensors).graph(network))
        .add(
            Field.MODEL_OPERATOR_SET,
            new MessageBuilder().add(Field.SET_DOMAIN, "").add(Field.SET_VERSION, OPERATOR_SET))
        .writeTo(out);
  }

  private MessageBuilder graph(Network network) {
    List<Signature.Parameter> parameters = signature.parameters();
    String input = parameters.size() == 1 ? parameters.get(0).name() : "input";
    String output = signature.name().equals(input) ? input + "_output" : signature.name();
    graph.add(Field.GRAPH_NAME, signature.name());
    graph.add(Field.GRAPH_INPUT, columns(input, signature.inputNames()));
    graph.add(Field.GRAPH_OUTPUT, columns(output, signature.outputNames()));
    String senders = input;
    List<Integer> widths = network.layerWidths();
    for (int depth = 1; depth < widths.size(); depth++) {
      // No name in a .cpwl file has a dot, so these cannot clash with the two above.
      String layer = "layer" + depth + ".";
      boolean hidden = depth < widths.size() - 1;
      List<Affine> neurons = network.layers().get(depth - 1);
      addWeights(layer + "weight", neurons, widths.get(depth - 1));
      graph.add(Field.GRAPH_INITIALIZER, tensors.bias(layer + "bias", neurons));
      addGemm(layer, senders, hidden ? layer + "sum" : output);
      if (hidden) {
        senders = layer + "out";
        graph.add(Field.GRAPH_NODE, node("Relu", layer + "relu", senders, layer + "sum"));
      }
    }
    return graph;
  }

  /**
   * ONNX's type inference refuses a sparse initializer as an operand, but not a sparse Constant.
   */
  private void addWeights(String name, List<Affine> neurons, int width) {
    if (tensors.isSparse(neurons, width)) {
      MessageBuilder value =
          attribute("sparse_value", AttributeType.SPARSE_TENSOR)
              .add(Field.ATTRIBUTE_SPARSE_TENSOR, tensors.sparse(name, neurons, width));
      graph.add(Field.GRAPH_NODE, node("Constant", name, name).add(Field.NODE_ATTRIBUTE, value));
    } else {
      graph.add(Field.GRAPH_INITIALIZER, tensors.dense(name, neurons, width));
    }
  }

  /** Alpha and beta have their default values, which some readers do not fill in. */
  private void addGemm(String layer, String input, String output) {
    MessageBuilder gemm =
        node("Gemm", layer + "gemm", output, input, layer + "weight", layer + "bias");
    for (String factor : List.of("alpha", "beta")) {
      gemm.add(
          Field.NODE_ATTRIBUTE,
          attribute(factor, AttributeType.FLOAT).addFloat(Field.ATTRIBUTE_FLOAT, 1));
    }
    gemm.add(
        Field.NODE_ATTRIBUTE, attribute("transB", AttributeType.INT).add(Field.ATTRIBUTE_INT, 1));
    graph.add(Field.GRAPH_NODE, gemm);
  }

  private static MessageBuilder attribute(String name, AttributeType type) {
    return new MessageBuilder()
        .add(Field.ATTRIBUTE_NAME, name)
        .add(Field.ATTRIBUTE_TYPE, type.number());
  }

  private static MessageBuilder node(String type, String name, String output, String... inputs) {
    MessageBuilder node = new MessageBuilder();
    Arrays.stream(inputs).forEach(input -> node.add(Field.NODE_INPUT, input));
    return node.add(Field.NODE_OUTPUT, output)
        .add(Field.NODE_NAME, name)
        .add(Field.NODE_TYPE, type);
  }

  private MessageBuilder columns(String name, List<String> columns) {
    MessageBuilder shape =
        new MessageBuilder()
            .add(Field.SHAPE_DIMENSION, new MessageBuilder().add(Field.DIMENSION_NAME, "batch"))
            .add(
                Field.SHAPE_DIMENSION,
                new MessageBuilder().add(Field.DIMENSION_SIZE, columns.size()));
    MessageBuilder tensor =
        new MessageBuilder()
            .add(Field.TYPE_ELEMENT, tensors.type().number())
            .add(Field.TYPE_SHAPE, shape);
    return new MessageBuilder()
        .add(Field.VALUE_NAME, name)
        .add(Field.VALUE_TYPE, new MessageBuilder().add(Field.TYPE_TENSOR, tensor))
        .add(Field.VALUE_DOC, String.join(", ", columns));
  }

  private static MessageBuilder entry(String key, String value) {
    return new MessageBuilder().add(Field.ENTRY_KEY, key).add(Field.ENTRY_VALUE, value);
  }
}
