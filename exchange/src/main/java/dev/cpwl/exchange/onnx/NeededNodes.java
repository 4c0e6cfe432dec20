package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.onnx.schema.ModelInfo;
import dev.cpwl.exchange.onnx.schema.NodeInfo;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The nodes that some outputs depend on, in the graph's order.
 *
 * @param reads how often each tensor is read by those nodes or is an output
 * @param computed the tensors whose elements depend on the graph's inputs
 */
record NeededNodes(List<NodeInfo> nodes, Map<String, Integer> reads, Set<String> computed) {
  private static final int MAX_NODES = 10_000;
  private static final int NAMED_OPERATORS = 10;

  /** Common operators that are not piecewise linear, and so can never be imported. */
  private static final Set<String> NOT_LINEAR =
      Set.of(
          ("ArgMax ArgMin Attention Ceil Celu Cos Elu Erf Exp Floor GRU Gelu GroupNormalization"
                  + " HardSwish Hardmax InstanceNormalization LRN LSTM LayerNormalization Log"
                  + " LogSoftmax LpNormalization Mish Pow RNN Reciprocal Round Selu Sigmoid Sign Sin"
                  + " Softmax Softplus Softsign Sqrt Tanh ThresholdedRelu ai.onnx.ml.Normalizer"
                  + " ai.onnx.ml.LinearClassifier ai.onnx.ml.TreeEnsemble"
                  + " ai.onnx.ml.TreeEnsembleClassifier ai.onnx.ml.TreeEnsembleRegressor")
              .split(" ", -1));

  static NeededNodes of(ModelInfo model, List<String> outputs) {
    Map<String, Integer> reads = new HashMap<>();
    outputs.forEach(name -> reads.merge(name, 1, Integer::sum));
    Deque<NodeInfo> nodes = new ArrayDeque<>();
    for (int i = model.graph().nodes().size() - 1; i >= 0; i--) {
      NodeInfo node = model.graph().nodes().get(i);
      if (node.outputs().stream().anyMatch(reads::containsKey)) {
        nodes.addFirst(node);
        node.inputs().stream()
            .filter(name -> !name.isEmpty())
            .forEach(name -> reads.merge(name, 1, Integer::sum));
      }
    }
    Set<String> computed = new HashSet<>();
    model.graph().inputs().forEach(input -> computed.add(input.name()));
    for (NodeInfo node : nodes) {
      if (node.valueInputs().stream().anyMatch(computed::contains)) {
        node.outputs().stream().filter(name -> !name.isEmpty()).forEach(computed::add);
      }
    }
    return new NeededNodes(List.copyOf(nodes), reads, computed);
  }

  /**
   * The error that names the first node which cannot be imported, if there is one.
   *
   * @param scores the tensors that are wanted before their Softmax or Sigmoid
   */
  Optional<Diagnostic> fault(ModelFile file, List<String> scores) {
    if (nodes.stream().filter(node -> !node.type().equals("Constant")).count() > MAX_NODES) {
      return Optional.of(
          file.error(Code.INPUT_LIMIT, "the model is over the limit of " + MAX_NODES + " nodes"));
    }
    List<NodeInfo> refused = nodes.stream().filter(node -> !isReadable(node, scores)).toList();
    if (refused.isEmpty()) {
      return Optional.empty();
    }
    NodeInfo first = refused.get(0);
    Diagnostic error =
        file.error(
            Code.UNSUPPORTED_OPERATOR,
            OnnxNode.describe(first) + " cannot be imported: " + cause(first));
    String others =
        refused.stream()
            .map(NodeInfo::type)
            .distinct()
            .skip(1)
            .limit(NAMED_OPERATORS)
            .map(ModelFile::quote)
            .collect(Collectors.joining(", "));
    return Optional.of(others.isEmpty() ? error : error.withNote("nor can " + others));
  }

  private boolean isReadable(NodeInfo node, List<String> scores) {
    if (Logits.squashesItself(node)) {
      return node.outputs().size() == 2
          && scores.contains(node.outputs().get(1))
          && reads.getOrDefault(node.outputs().get(1), 0) == 1;
    }
    return Operator.of(node)
        .filter(operator -> !operator.needsConstants() || !isComputed(node))
        .isPresent();
  }

  private String cause(NodeInfo node) {
    if (NOT_LINEAR.contains(node.type()) && isComputed(node)) {
      return "it is not continuous and piecewise linear";
    }
    return Operator.of(node).filter(Operator::needsConstants).isPresent()
        ? "cpwl reads this operator only on constants"
        : "cpwl does not read this operator";
  }

  private boolean isComputed(NodeInfo node) {
    return node.outputs().stream().anyMatch(computed::contains);
  }
}
