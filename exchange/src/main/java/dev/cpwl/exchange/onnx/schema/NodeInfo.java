package dev.cpwl.exchange.onnx.schema;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A node as the file has it, or as inlining leaves it.
 *
 * @param name its own or, since a node need not have one, its first output's
 * @param type the operator's name, after its domain unless that is ONNX's own, and before its
 *     overload if it has one
 * @param guards one for each If that it was taken out of
 */
public record NodeInfo(
    String name,
    String type,
    List<String> inputs,
    List<String> outputs,
    Map<String, Message> attributes,
    List<Guard> guards) {
  /** A node runs only if the tensor named {@code condition} has this value. */
  public record Guard(String condition, boolean value) {}

  static NodeInfo of(Message node) {
    String name = node.text(Field.NODE_NAME);
    List<String> outputs = node.texts(Field.NODE_OUTPUT);
    return new NodeInfo(
        name.isEmpty() && !outputs.isEmpty() ? outputs.get(0) : name,
        type(
            node.text(Field.NODE_DOMAIN),
            node.text(Field.NODE_TYPE),
            node.text(Field.NODE_OVERLOAD)),
        node.texts(Field.NODE_INPUT),
        outputs,
        byName(node.messages(Field.NODE_ATTRIBUTE)),
        List.of());
  }

  static String type(String domain, String name, String overload) {
    return (ModelInfo.isStandard(domain) ? "" : domain + ".")
        + name
        + (overload.isEmpty() ? "" : ":" + overload);
  }

  static Map<String, Message> byName(List<Message> attributes) {
    Map<String, Message> byName = new LinkedHashMap<>();
    attributes.forEach(attribute -> byName.put(attribute.text(Field.ATTRIBUTE_NAME), attribute));
    return byName;
  }

  /** The inputs whose elements are read, and not only their shape or type. */
  public List<String> valueInputs() {
    return switch (type) {
      case "Shape", "Size" -> List.of();
      case "CastLike" -> inputs.stream().limit(1).toList();
      default -> inputs;
    };
  }
}
