package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.json.GuaranteeJson;
import dev.cpwl.exchange.onnx.schema.Field;
import dev.cpwl.exchange.onnx.schema.InputInfo;
import dev.cpwl.exchange.onnx.schema.Message;
import dev.cpwl.exchange.onnx.schema.ModelInfo;
import dev.cpwl.exchange.onnx.schema.NodeInfo;
import dev.cpwl.exchange.script.Guarantee;
import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.NameSupply;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.exchange.script.Script;
import dev.cpwl.exchange.script.Term;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Signature;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * Reads an ONNX model as the function that it computes for one row of a batch. The graph's inputs
 * become the parameters, and its outputs, one after the other, the result.
 */
public final class OnnxImport {
  /** Every writer puts the IR version first, and this is its key. */
  private static final byte FIRST_BYTE = 8;

  private static final String SCORES =
      "The result is the scores before the model's final Softmax or Sigmoid.";

  private final ModelFile file;
  private final ModelInfo model;
  private final Request request;
  private final List<InputInfo> inputs;
  private final List<String> outputs;

  private OnnxImport(ModelFile file, ModelInfo model, Request request) {
    this.file = file;
    this.model = model;
    this.request = request;
    this.inputs = model.graph().inputs();
    this.outputs = request.logits() ? Logits.outputs(model) : model.graph().outputs();
  }

  /** Takes a file that is not empty. */
  public static Imported read(ModelFile file, byte[] bytes, Request request) {
    String fault =
        bytes[0] == FIRST_BYTE
            ? "the ONNX model is truncated or damaged"
            : "the file is not an ONNX model";
    Message model = new Message(ByteBuffer.wrap(bytes));
    try {
      // A message that is cut between two fields is still whole, but lacks the later ones.
      if (!model.has(Field.MODEL_GRAPH)) {
        throw file.malformed(fault + ": it has no graph");
      }
      if (!model.has(Field.MODEL_OPERATOR_SET)) {
        throw file.malformed(fault + ": it names no operator set");
      }
      return new OnnxImport(file, Inliner.inline(file, ModelInfo.of(model)), request).function();
    } catch (Message.Damaged e) {
      throw file.malformed(
          fault + ": its " + bytes.length + " bytes are no whole protobuf message");
    }
  }

  private Imported function() {
    if (inputs.isEmpty() || outputs.isEmpty()) {
      throw file.malformed("the graph needs an input and an output");
    }
    NeededNodes needed = NeededNodes.of(model, outputs);
    Optional<Diagnostic> fault = needed.fault(file, request.logits() ? outputs : List.of());
    if (fault.isPresent()) {
      throw new CpwlException(withRemedy(fault.get()));
    }
    try {
      return function(needed, GraphInputs.batch(file, inputs));
    } catch (Batch.Mixed e) {
      return function(needed, Batch.ONE);
    }
  }

  private Diagnostic withRemedy(Diagnostic fault) {
    if (fault.code() != Code.UNSUPPORTED_OPERATOR) {
      return fault;
    }
    List<String> scores = Logits.outputs(model);
    return fault.withRemedy(
        NeededNodes.of(model, scores).fault(file, scores).isEmpty()
            ? "import it with --logits, which gives the scores before the final Softmax or Sigmoid"
            : "if it is the first or last step, export the model without it");
  }

  private Imported function(NeededNodes needed, Batch batch) {
    GraphScope scope = new GraphScope(file, model, new Script(file, request), batch);
    inputs.forEach(input -> scope.define(input.name(), declare(scope, input)));
    for (NodeInfo node : needed.nodes()) {
      for (int output = 0; output < node.outputs().size(); output++) {
        int reads = needed.reads().getOrDefault(node.outputs().get(output), 0);
        if (reads > 0 && scope.runs(node)) {
          scope.define(node.outputs().get(output), value(new OnnxNode(scope, node, output), reads));
        }
      }
    }
    List<Term> results = outputs.stream().map(name -> output(scope, name)).toList();
    int width =
        inputs.stream().mapToInt(input -> batch.width(GraphInputs.shape(file, input))).sum();
    Guarantee guarantee =
        GuaranteeJson.read(
            file,
            metadata(OnnxExport.ERROR_BOUND),
            metadata(OnnxExport.DOMAIN),
            width,
            scope.script);
    String doc = model.doc() + (outputs.equals(model.graph().outputs()) ? "" : "\n" + SCORES);
    return scope.script.network(results, names(OnnxExport.OUTPUT_NAMES), doc, guarantee);
  }

  /** A tensor that is read twice gets a name, so that its expression is written once. */
  private static Tensor value(OnnxNode node, int reads) {
    Tensor result = Operator.of(node.info()).orElseThrow().apply(node);
    if (result instanceof Tensor.Computed value) {
      node.script().allowance().write(node.width(value.shape()));
      if (reads > 1) {
        return new Tensor.Computed(
            value.shape(), value.type(), node.script().let("z", value.term()));
      }
    }
    return result;
  }

  private Tensor declare(GraphScope scope, InputInfo input) {
    TensorShape shape = GraphInputs.shape(file, input);
    int width = scope.batch.width(shape);
    List<Signature.Parameter> parameters =
        inputs.size() == 1
            ? NameSupply.parameters(names(OnnxExport.INPUT_NAMES), width)
            : List.of(new Signature.Parameter(input.name(), width, width > 1));
    return new Tensor.Computed(
        shape, ElementType.numbered(input.type()).orElseThrow(), scope.script.declare(parameters));
  }

  private List<String> names(String key) {
    return metadata(key).map(all -> List.of(all.split(",", -1))).orElse(List.of());
  }

  private Optional<String> metadata(String key) {
    return Optional.ofNullable(model.metadata().get(key));
  }

  private Term output(GraphScope scope, String name) {
    if (scope.find(name).orElse(null) instanceof Tensor.Computed value) {
      scope.script.allowance().write(value.term().width());
      return value.term();
    }
    throw file.malformed(
        "the output " + ModelFile.quote(name) + " is not computed from the inputs");
  }
}
