package dev.cpwl.exchange;

import java.math.BigDecimal;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the JSON that {@link JsonExport} writes. Members that it does not know are ignored. */
final class NetworkImport {
  private NetworkImport() {}

  static Imported read(ModelFile file, JsonValue root, String name) {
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
    List<String> names = List.of();
    if (root.has("inputNames")) {
      names = root.get("inputNames").elements().stream().map(JsonValue::string).toList();
      if (names.size() != inputs) {
        throw root.get("inputNames").malformed("must have " + inputs + " names, one per input");
      }
    }
    List<JsonValue> layers = root.get("layers").elements();
    if (layers.isEmpty()) {
      throw root.get("layers").malformed("is empty, but a network needs an output layer");
    }
    Script script = new Script(file, name);
    Term values = script.declare(Names.parameters(names, inputs));
    for (int depth = 0; depth < layers.size(); depth++) {
      Term sums = script.layer(rows(layers.get(depth), values.width(), script), values);
      values = depth < layers.size() - 1 ? sums.apply("relu") : sums;
    }
    return script.network(List.of(values), "");
  }

  private static List<Row> rows(JsonValue layer, int senders, Script script) {
    List<JsonValue> bias = layer.get("bias").elements();
    if (bias.isEmpty()) {
      throw layer.get("bias").malformed("is empty, but a layer needs a neuron");
    }
    List<JsonValue> entries = layer.get("weights").elements();
    script.count(bias.size() + entries.size());
    List<SortedMap<Integer, BigDecimal>> weights =
        Stream.<SortedMap<Integer, BigDecimal>>generate(TreeMap::new).limit(bias.size()).toList();
    for (JsonValue entry : entries) {
      List<JsonValue> parts = entry.elements();
      if (parts.size() != 3) {
        throw entry.malformed("must be [row, column, value], but has length " + parts.size());
      }
      int row = parts.get(0).integer(0, bias.size() - 1);
      int column = parts.get(1).integer(0, senders - 1);
      if (weights.get(row).put(column, parts.get(2).number()) != null) {
        throw entry.malformed("is a second weight for row " + row + ", column " + column);
      }
    }
    return IntStream.range(0, bias.size())
        .mapToObj(row -> new Row(weights.get(row), bias.get(row).number()))
        .toList();
  }
}
