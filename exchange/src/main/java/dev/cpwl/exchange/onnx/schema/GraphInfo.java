package dev.cpwl.exchange.onnx.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A model's graph, or a branch of an If.
 *
 * @param inputs without the weights, which older exporters list among them
 * @param dense the initializers by name
 * @param sparse the sparse initializers by name
 */
public record GraphInfo(
    List<InputInfo> inputs,
    List<String> outputs,
    List<NodeInfo> nodes,
    Map<String, Message> dense,
    Map<String, Message> sparse) {
  public static GraphInfo of(Message graph) {
    Map<String, Message> dense = new HashMap<>();
    graph.messages(Field.GRAPH_INITIALIZER).forEach(t -> dense.put(t.text(Field.TENSOR_NAME), t));
    Map<String, Message> sparse = new HashMap<>();
    graph
        .messages(Field.GRAPH_SPARSE_INITIALIZER)
        .forEach(t -> sparse.put(t.message(Field.SPARSE_VALUES).text(Field.TENSOR_NAME), t));
    return new GraphInfo(
        graph.messages(Field.GRAPH_INPUT).stream()
            .map(InputInfo::of)
            .filter(input -> !dense.containsKey(input.name()) && !sparse.containsKey(input.name()))
            .toList(),
        graph.messages(Field.GRAPH_OUTPUT).stream().map(v -> v.text(Field.VALUE_NAME)).toList(),
        graph.messages(Field.GRAPH_NODE).stream().map(NodeInfo::of).toList(),
        dense,
        sparse);
  }
}
