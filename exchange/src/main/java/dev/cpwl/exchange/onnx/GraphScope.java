package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.onnx.schema.Field;
import dev.cpwl.exchange.onnx.schema.Message;
import dev.cpwl.exchange.onnx.schema.ModelInfo;
import dev.cpwl.exchange.onnx.schema.NodeInfo;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.Script;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;

/** The tensors of a graph by name, and what its nodes share while they are written. */
final class GraphScope {
  final ModelFile file;
  final ModelInfo model;
  final Script script;
  final Batch batch;

  private final Map<String, Tensor> tensors = new HashMap<>();

  private final IdentityHashMap<Message, Tensor.Constant> attributes = new IdentityHashMap<>();

  GraphScope(ModelFile file, ModelInfo model, Script script, Batch batch) {
    this.file = file;
    this.model = model;
    this.script = script;
    this.batch = batch;
  }

  void define(String name, Tensor tensor) {
    if (model.graph().dense().containsKey(name)
        || model.graph().sparse().containsKey(name)
        || tensors.putIfAbsent(name, tensor) != null) {
      throw file.malformed("two tensors have the name " + ModelFile.quote(name));
    }
  }

  /** Whether every If around a node takes the branch that holds it. */
  boolean runs(NodeInfo node) {
    return node.guards().stream()
        .allMatch(
            guard ->
                find(guard.condition()).orElse(null) instanceof Tensor.Constant condition
                    && condition.shape().size() == 1
                    && (condition.get(0) != 0) == guard.value());
  }

  /** An attribute's tensor, which is read once however often its function is called. */
  Tensor.Constant tensor(Message attribute, String name) {
    return attributes.computeIfAbsent(
        attribute, key -> TensorReader.dense(file, key.message(Field.ATTRIBUTE_TENSOR), name));
  }

  /** An initializer is read when a node first needs it, so one that none needs does no harm. */
  Optional<Tensor> find(String name) {
    Message dense = model.graph().dense().get(name);
    Message sparse = model.graph().sparse().get(name);
    if (dense != null) {
      tensors.computeIfAbsent(name, key -> TensorReader.dense(file, dense, name));
    } else if (sparse != null) {
      tensors.computeIfAbsent(name, key -> TensorReader.sparse(file, sparse, name));
    }
    return Optional.ofNullable(tensors.get(name));
  }
}
