package dev.cpwl.exchange;

import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads regions {@code A x <= b -> F x + g} as a piecewise function on their union.
 *
 * <p>Arrays may be shaped as the usual tools write them. NumPy writes a vector as a column, {@code
 * [[1], [2]]}. MATLAB drops every dimension of length 1, so a matrix may be a flat list or a bare
 * number. The length of b or g gives the number of rows, so none of this is ambiguous.
 */
final class PartitionImport {
  private PartitionImport() {}

  static Imported read(ModelFile file, JsonValue root, String name) {
    List<JsonValue> regions = listed(root.get("regions"));
    if (regions.isEmpty()) {
      throw root.get("regions").malformed("is empty");
    }
    JsonValue first = regions.get(0);
    int outputs = vector(first.get("g")).size();
    if (outputs == 0) {
      throw first.get("g").malformed("is empty, but a function needs an output");
    }
    int inputs = matrix(first, "F", "g").get(0).size();
    if (inputs == 0) {
      throw first.get("F").malformed("has no columns, but a function needs an input");
    }
    Script script = new Script(file, name);
    List<String> x = script.declare(Names.parameters(List.of(), inputs)).elements();
    List<String> cases = new ArrayList<>();
    BigDecimal largest = BigDecimal.ZERO;
    for (int index = 0; index < regions.size(); index++) {
      JsonValue region = regions.get(index);
      List<Row> walls = rows(region, "A", "b", inputs);
      List<Row> laws = rows(region, "F", "g", inputs);
      if (laws.size() != outputs) {
        throw region
            .get("g")
            .malformed("has length " + laws.size() + ", but the first region's has " + outputs);
      }
      Stream.concat(walls.stream(), laws.stream())
          .forEach(row -> script.count(row.weights().size() + 1));
      largest = laws.stream().map(Row::largest).reduce(largest, BigDecimal::max);
      cases.add(
          "    // regions[%d]\n    %s\n      -> %s;"
              .formatted(index, condition(walls, x), value(laws, x)));
    }
    cases.add("    otherwise -> undefined;");
    return script.partition(cases, regions.size(), outputs, Numbers.of(largest).divide(100));
  }

  private static String condition(List<Row> walls, List<String> x) {
    if (walls.isEmpty()) {
      return "0 <= 1";
    }
    return walls.stream()
        .map(
            wall ->
                new Row(wall.weights(), BigDecimal.ZERO).text(x)
                    + " <= "
                    + Numbers.format(wall.constant()))
        .collect(Collectors.joining("\n      and "));
  }

  private static String value(List<Row> laws, List<String> x) {
    return laws.size() == 1
        ? laws.get(0).text(x)
        : Script.block(laws.stream().map(law -> law.text(x)), "      ");
  }

  /** The rows of a region's matrix, each with its entry of the vector as the constant. */
  private static List<Row> rows(JsonValue region, String matrix, String vector, int inputs) {
    List<List<BigDecimal>> weights = matrix(region, matrix, vector);
    List<BigDecimal> constants = vector(region.get(vector));
    List<Row> rows = new ArrayList<>();
    for (List<BigDecimal> row : weights) {
      if (row.size() != inputs) {
        throw region
            .get(matrix)
            .malformed(
                "has a row of length %d, but the first row of F has %d, one number per input"
                    .formatted(row.size(), inputs));
      }
      rows.add(Row.of(row, constants.get(rows.size())));
    }
    return rows;
  }

  private static List<List<BigDecimal>> matrix(JsonValue region, String matrix, String vector) {
    int height = listed(region.get(vector)).size();
    List<JsonValue> entries = listed(region.get(matrix));
    if (height == 1 && !entries.isEmpty() && !entries.get(0).isArray()) {
      return List.of(entries.stream().map(JsonValue::number).toList());
    }
    if (entries.size() != height) {
      throw region
          .get(matrix)
          .malformed(
              "must have a row for each number in %s, but has %d for %d"
                  .formatted(vector, entries.size(), height));
    }
    return entries.stream()
        .map(row -> listed(row).stream().map(JsonValue::number).toList())
        .toList();
  }

  private static List<BigDecimal> vector(JsonValue vector) {
    return listed(vector).stream()
        .map(entry -> listed(entry).size() == 1 ? listed(entry).get(0) : entry)
        .map(JsonValue::number)
        .toList();
  }

  /** An array's elements, or a lone value as a list of one. */
  private static List<JsonValue> listed(JsonValue value) {
    return value.isArray() ? value.elements() : List.of(value);
  }
}
