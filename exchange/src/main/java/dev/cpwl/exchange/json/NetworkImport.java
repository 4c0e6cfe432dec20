package dev.cpwl.exchange.json;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.NameSupply;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.exchange.script.Script;
import dev.cpwl.exchange.script.Term;
import java.util.List;

/** Reads the JSON that {@link JsonExport} writes. Members that it does not know are ignored. */
final class NetworkImport {
  private NetworkImport() {}

  static Imported read(ModelFile file, JsonValue root, Request request) {
    String format = root.get("format").string();
    if (!format.equals(JsonExport.FORMAT)) {
      throw file.malformed(
          "the format is " + ModelFile.quote(format) + ", not '" + JsonExport.FORMAT + "'");
    }
    int version = root.get("version").integer(1, Integer.MAX_VALUE);
    if (version != JsonExport.VERSION) {
      throw file.malformed(
          "the network is in version " + version + " of the format, and this cpwl reads version 1",
          "use a newer cpwl");
    }
    int inputs = root.get("inputs").integer(1, Script.MAX_INPUTS);
    List<String> names = names(root, "input", inputs);
    List<JsonValue> layers = root.get("layers").elements();
    if (layers.isEmpty()) {
      throw root.get("layers").malformed("is empty, but a network needs an output layer");
    }
    Script script = new Script(file, request);
    Term values = script.declare(NameSupply.parameters(names, inputs));
    for (int depth = 0; depth < layers.size(); depth++) {
      if (layers.get(depth).get("bias").elements().isEmpty()) {
        throw layers.get(depth).get("bias").malformed("is empty, but a layer needs a neuron");
      }
      Term sums = script.layer(SumsJson.read(layers.get(depth), values.width(), script), values);
      values = depth < layers.size() - 1 ? sums.apply("relu") : sums;
    }
    List<String> outputs = names(root, "output", values.width());
    return script.network(List.of(values), outputs, "", GuaranteeJson.read(root, inputs, script));
  }

  /** The names of the inputs or the outputs; none if the file has none. */
  private static List<String> names(JsonValue root, String side, int count) {
    if (!root.has(side + "Names")) {
      return List.of();
    }
    JsonValue names = root.get(side + "Names");
    if (names.elements().size() != count) {
      throw names.malformed("must have " + count + " names, one per " + side);
    }
    return names.elements().stream().map(JsonValue::string).toList();
  }
}
