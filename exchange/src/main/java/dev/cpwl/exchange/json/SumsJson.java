package dev.cpwl.exchange.json;

import com.google.gson.stream.JsonWriter;
import dev.cpwl.exchange.script.Script;
import dev.cpwl.exchange.script.WeightedSum;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Affine forms as JSON, for a layer or a domain's half-spaces: a bias each, and the weights not 0.
 */
final class SumsJson {
  private SumsJson() {}

  /** Writes a line per weight. */
  static void write(JsonWriter json, List<Affine> forms, Function<BigFraction, String> number)
      throws IOException {
    json.beginObject().name("weights").beginArray();
    for (int row = 0; row < forms.size(); row++) {
      Budget.UNLIMITED.check();
      Affine form = forms.get(row);
      for (int term = 0; term < form.size(); term++) {
        json.jsonValue(
            "[" + row + ", " + form.variable(term) + ", " + number.apply(form.weight(term)) + "]");
      }
    }
    json.endArray();
    json.name("bias").jsonValue(line(forms.stream().map(Affine::constant).map(number)));
    json.endObject();
  }

  /** An array on one line. */
  static String line(Stream<String> values) {
    return values.collect(Collectors.joining(", ", "[", "]"));
  }

  static List<WeightedSum> read(JsonValue forms, int columns, Script script) {
    List<JsonValue> bias = forms.get("bias").elements();
    List<JsonValue> entries = forms.get("weights").elements();
    script.allowance().write(bias.size() + entries.size());
    List<SortedMap<Integer, BigDecimal>> weights =
        Stream.<SortedMap<Integer, BigDecimal>>generate(TreeMap::new).limit(bias.size()).toList();
    for (JsonValue entry : entries) {
      List<JsonValue> parts = entry.elements();
      if (parts.size() != 3) {
        throw entry.malformed("must be [row, column, value], but has length " + parts.size());
      }
      int row = parts.get(0).integer(0, bias.size() - 1);
      int column = parts.get(1).integer(0, columns - 1);
      if (weights.get(row).put(column, parts.get(2).number()) != null) {
        throw entry.malformed("is a second weight for row " + row + ", column " + column);
      }
    }
    return IntStream.range(0, bias.size())
        .mapToObj(row -> new WeightedSum(weights.get(row), bias.get(row).number()))
        .toList();
  }
}
