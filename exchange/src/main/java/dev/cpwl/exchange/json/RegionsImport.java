package dev.cpwl.exchange.json;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.RegionWriter;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.exchange.script.Tracking;
import dev.cpwl.exchange.script.WeightedSum;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads regions {@code A x <= b -> F x + g} as a piecewise function on their union.
 *
 * <p>Arrays may be shaped as the usual tools write them. NumPy writes a vector as a column, {@code
 * [[1], [2]]}. MATLAB drops every dimension of length 1, so a matrix may be a flat list or a bare
 * number. The length of b or g gives the number of rows, so none of this is ambiguous.
 */
final class RegionsImport {
  private RegionsImport() {}

  static Imported read(ModelFile file, JsonValue root, Request request) {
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
    RegionWriter writer = new RegionWriter(file, request, inputs, Tracking.NONE);
    for (int index = 0; index < regions.size(); index++) {
      JsonValue region = regions.get(index);
      List<WeightedSum> halfSpaces = rows(region, "A", "b", inputs);
      List<WeightedSum> maps = rows(region, "F", "g", inputs);
      if (maps.size() != outputs) {
        throw region
            .get("g")
            .malformed("has length " + maps.size() + ", but the first region's has " + outputs);
      }
      writer.add("regions[" + index + "]", halfSpaces, maps);
    }
    return writer.finish();
  }

  /** The rows of a region's matrix, each with its entry of the vector as the constant. */
  private static List<WeightedSum> rows(
      JsonValue region, String matrix, String vector, int inputs) {
    List<List<BigDecimal>> weights = matrix(region, matrix, vector);
    List<BigDecimal> constants = vector(region.get(vector));
    List<WeightedSum> rows = new ArrayList<>();
    for (List<BigDecimal> row : weights) {
      if (row.size() != inputs) {
        throw region
            .get(matrix)
            .malformed(
                "has a row of length %d, but the first row of F has %d, one number per input"
                    .formatted(row.size(), inputs));
      }
      rows.add(WeightedSum.of(row, constants.get(rows.size())));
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
