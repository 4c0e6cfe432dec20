package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.onnx.schema.ModelInfo;
import dev.cpwl.exchange.onnx.schema.NodeInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds where a classifier's scores are: before the final Softmax or Sigmoid, after which the model
 * only tidies the probabilities and picks a label.
 */
final class Logits {
  private static final Set<String> SQUASHING = Set.of("Softmax", "LogSoftmax", "Sigmoid");
  private static final String LINEAR_CLASSIFIER = Operator.ML + "LinearClassifier";

  /** The operators that exporters put after the probabilities. */
  private static final Set<String> TIDYING =
      Set.of(
          ("ArgMax Cast CastLike Concat Flatten Gather Greater Identity Less Log Reshape Round Slice"
                  + " Squeeze Sub TopK Transpose Unsqueeze ai.onnx.ml.ArrayFeatureExtractor"
                  + " ai.onnx.ml.Binarizer ai.onnx.ml.LabelEncoder ai.onnx.ml.Normalizer"
                  + " ai.onnx.ml.ZipMap")
              .split(" ", -1));

  private Logits() {}

  /**
   * The graph's outputs, with the scores in place of those that are worked out from scores alone.
   */
  static List<String> outputs(ModelInfo model) {
    Set<String> computed = new HashSet<>();
    model.graph().inputs().forEach(input -> computed.add(input.name()));
    Map<String, Set<String>> scores = new HashMap<>();
    for (NodeInfo node : model.graph().nodes()) {
      List<String> read = node.valueInputs().stream().filter(computed::contains).toList();
      String type = node.type();
      if (read.isEmpty()) {
        continue;
      }
      computed.addAll(node.outputs());
      Set<String> found = new LinkedHashSet<>();
      if (TIDYING.contains(type) && read.stream().allMatch(scores::containsKey)) {
        read.forEach(name -> found.addAll(scores.getOrDefault(name, Set.of())));
      } else if (SQUASHING.contains(type) || type.equals("ArgMax")) {
        found.add(read.get(0));
      } else if (type.equals(LINEAR_CLASSIFIER) && node.outputs().size() == 2) {
        found.add(node.outputs().get(1));
      }
      if (!found.isEmpty()) {
        node.outputs().forEach(name -> scores.put(name, found));
      }
    }
    return model.graph().outputs().stream()
        .flatMap(name -> scores.getOrDefault(name, Set.of(name)).stream())
        .distinct()
        .toList();
  }

  /**
   * Whether a node holds a Softmax or a Sigmoid of its own, which {@link Products#classifier}
   * leaves off. It may be imported only if its scores are an output, and were asked for.
   */
  static boolean squashesItself(NodeInfo node) {
    return node.type().equals(LINEAR_CLASSIFIER);
  }
}
