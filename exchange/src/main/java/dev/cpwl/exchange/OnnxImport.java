package dev.cpwl.exchange;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads an ONNX perceptron as the function that it computes for one row of a batch. The graph's
 * inputs become the parameters, and its outputs, one after the other, the result.
 */
final class OnnxImport {
  private static final int MAX_NODES = 10_000;
  private static final int NAMED_OPERATORS = 10;
  private static final Set<Integer> REAL_TYPES =
      Set.of(DataType.FLOAT_VALUE, DataType.DOUBLE_VALUE, DataType.FLOAT16_VALUE);

  private final ModelFile file;
  private final ModelProto model;
  private final Script script;
  private final Map<String, TensorProto> initializers = new HashMap<>();
  private final Map<String, Tensor> tensors = new HashMap<>();

  private OnnxImport(ModelFile file, ModelProto model, String name) {
    this.file = file;
    this.model = model;
    this.script = new Script(file, name);
  }

  static Imported read(ModelFile file, byte[] bytes, String name) {
    return new OnnxImport(file, parse(file, bytes), name).function();
  }

  /** A protobuf message that is cut between two fields still parses, but lacks the later ones. */
  private static ModelProto parse(ModelFile file, byte[] bytes) {
    // Every writer puts field 1, the IR version, first, and its tag is this byte.
    String fault =
        bytes[0] == ModelProto.IR_VERSION_FIELD_NUMBER << 3
            ? "the ONNX model is truncated or damaged"
            : "the file is not an ONNX model";
    ModelProto model;
    try {
      model = ModelProto.parseFrom(bytes);
    } catch (InvalidProtocolBufferException e) {
      throw file.malformed(
          fault + ": its " + bytes.length + " bytes are no whole protobuf message");
    }
    if (!model.hasGraph()) {
      throw file.malformed(fault + ": it has no graph");
    }
    if (model.getOpsetImportCount() == 0) {
      throw file.malformed(fault + ": it names no operator set");
    }
    return model;
  }

  private Imported function() {
    GraphProto graph = model.getGraph();
    refuseOtherOperators(graph);
    graph.getInitializerList().forEach(tensor -> initializers.put(tensor.getName(), tensor));
    // Older exporters list the weights among the inputs.
    List<ValueInfoProto> inputs =
        graph.getInputList().stream().filter(i -> !initializers.containsKey(i.getName())).toList();
    if (inputs.isEmpty() || graph.getOutputCount() == 0) {
      throw file.malformed("the graph needs an input and an output");
    }
    inputs.forEach(input -> define(input.getName(), declare(input, inputs.size() == 1)));
    Map<String, Long> reads =
        Stream.concat(
                graph.getNodeList().stream().flatMap(node -> node.getInputList().stream()),
                graph.getOutputList().stream().map(ValueInfoProto::getName))
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    for (NodeProto node : graph.getNodeList()) {
      Tensor result = OnnxLowering.lower(new OnnxNode(file, node, this::find), script);
      if (result instanceof Tensor.Computed value
          && reads.getOrDefault(node.getOutput(0), 0L) > 1) {
        result = new Tensor.Computed(value.shape(), script.let("z", value.term()));
      }
      define(node.getOutput(0), result);
    }
    return script.network(
        graph.getOutputList().stream().map(this::output).toList(), model.getDocString());
  }

  private void refuseOtherOperators(GraphProto graph) {
    List<String> others =
        graph.getNodeList().stream()
            .map(OnnxNode::type)
            .filter(type -> Operator.named(type).isEmpty())
            .distinct()
            .limit(NAMED_OPERATORS)
            .map(ModelFile::quote)
            .toList();
    if (!others.isEmpty()) {
      throw new CpwlException(
          file.error(
                  Code.UNSUPPORTED_OPERATOR,
                  "the operator%s %s cannot be imported"
                      .formatted(others.size() == 1 ? "" : "s", String.join(", ", others)))
              .withNote(
                  "a model may use Gemm, MatMul, Add, Relu, LeakyRelu, Clip, Flatten and Identity")
              .withRemedy("if it is the first or last step, export the model without it"));
    }
    if (graph.getNodeCount() > MAX_NODES) {
      throw new CpwlException(
          file.error(Code.INPUT_LIMIT, "the model is over the limit of " + MAX_NODES + " nodes"));
    }
  }

  /** Of two or more dimensions the first is the batch. One of any size is taken as one row. */
  private Tensor declare(ValueInfoProto input, boolean only) {
    String described = "the input " + ModelFile.quote(input.getName());
    TypeProto.Tensor type = input.getType().getTensorType();
    if (!REAL_TYPES.contains(type.getElemType())) {
      throw file.malformed(
          "%s has the type %s, not float, double or float16"
              .formatted(described, TensorReader.typeName(type.getElemType())));
    }
    List<Long> dimensions = new ArrayList<>();
    for (TensorShapeProto.Dimension dimension : type.getShape().getDimList()) {
      boolean batch = dimensions.isEmpty() && type.getShape().getDimCount() > 1;
      dimensions.add(batch ? Math.max(1, dimension.getDimValue()) : dimension.getDimValue());
    }
    if (!type.hasShape() || dimensions.stream().anyMatch(dimension -> dimension <= 0)) {
      throw file.malformed(
          described + " has no fixed size", "export the model with only its batch size dynamic");
    }
    Shape shape = TensorReader.shape(file, dimensions, input.getName());
    int width = shape.size() / (shape.rank() > 1 ? shape.sizeBefore(1) : 1);
    List<Signature.Parameter> parameters =
        only
            ? Names.parameters(inputNames(), width)
            : List.of(new Signature.Parameter(input.getName(), width, width > 1));
    return new Tensor.Computed(shape, script.declare(parameters));
  }

  private List<String> inputNames() {
    return model.getMetadataPropsList().stream()
        .filter(entry -> entry.getKey().equals(OnnxExport.INPUT_NAMES))
        .flatMap(entry -> Arrays.stream(entry.getValue().split(",", -1)))
        .toList();
  }

  private Term output(ValueInfoProto output) {
    if (find(output.getName()).orElse(null) instanceof Tensor.Computed value) {
      script.count(value.term().width());
      return value.term();
    }
    throw file.malformed(
        "the output " + ModelFile.quote(output.getName()) + " is not computed from the inputs");
  }

  private void define(String name, Tensor tensor) {
    if (initializers.containsKey(name) || tensors.putIfAbsent(name, tensor) != null) {
      throw file.malformed("two tensors have the name " + ModelFile.quote(name));
    }
  }

  /** An initializer is read when a node first needs it, so one that none needs does no harm. */
  private Optional<Tensor> find(String name) {
    TensorProto initializer = initializers.get(name);
    return Optional.ofNullable(
        initializer == null
            ? tensors.get(name)
            : tensors.computeIfAbsent(name, key -> TensorReader.read(file, initializer, name)));
  }
}
