package dev.cpwl.exchange.onnx.schema;

import java.util.List;
import java.util.Map;

/**
 * A function that a model defines for its own nodes to call.
 *
 * @param type that of the nodes that call it
 * @param defaults the attributes that a call may leave out
 */
public record FunctionInfo(
    String type,
    List<String> inputs,
    List<String> outputs,
    Map<String, Message> defaults,
    List<NodeInfo> nodes) {
  static FunctionInfo of(Message function) {
    return new FunctionInfo(
        NodeInfo.type(
            function.text(Field.FUNCTION_DOMAIN),
            function.text(Field.FUNCTION_NAME),
            function.text(Field.FUNCTION_OVERLOAD)),
        function.texts(Field.FUNCTION_INPUT),
        function.texts(Field.FUNCTION_OUTPUT),
        NodeInfo.byName(function.messages(Field.FUNCTION_DEFAULT)),
        function.messages(Field.FUNCTION_NODE).stream().map(NodeInfo::of).toList());
  }
}
