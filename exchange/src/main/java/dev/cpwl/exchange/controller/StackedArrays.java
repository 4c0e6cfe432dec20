package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.RegionWriter;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.exchange.script.Tracking;
import dev.cpwl.exchange.script.WeightedSum;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Five arrays of a C file that hold all regions' {@code A x <= b -> F x + g}, one region below the
 * other. Their lengths give every size, so the macros only confirm them.
 */
final class StackedArrays {
  /**
   * The arrays' names.
   *
   * @param counts that of the number of inequalities in each region
   */
  record Names(String a, String b, String counts, String f, String g) {}

  private final CFile file;
  private final int[] counts;
  private final List<BigDecimal> a;
  private final List<BigDecimal> b;
  private final List<BigDecimal> f;
  private final List<BigDecimal> g;

  StackedArrays(CFile file, Names names) {
    this.file = file;
    this.a = file.array(names.a);
    this.b = file.array(names.b);
    this.counts = file.counts(names.counts);
    this.f = file.array(names.f);
    this.g = file.array(names.g);
    require(
        !g.isEmpty() && counts.length > 0 && g.size() % counts.length == 0,
        names.g,
        g,
        "as many for each of " + counts.length + " regions");
    require(
        !f.isEmpty() && f.size() % g.size() == 0,
        names.f,
        f,
        "a row for each of the " + g.size() + " in " + names.g);
    long halfSpaces = Arrays.stream(counts).asLongStream().sum();
    require(
        b.size() == halfSpaces,
        names.b,
        b,
        "the " + halfSpaces + " that " + names.counts + " counts");
    require(
        a.size() == halfSpaces * inputs(),
        names.a,
        a,
        inputs() + " for each of " + halfSpaces + " inequalities");
  }

  int regions() {
    return counts.length;
  }

  int inputs() {
    return f.size() / g.size();
  }

  int outputs() {
    return g.size() / regions();
  }

  int halfSpaces() {
    return b.size();
  }

  /** The function, given whether A and F are stored column by column or row by row. */
  Imported write(Request request, boolean byColumn, Tracking tracking) {
    RegionWriter writer = new RegionWriter(file.file(), request, inputs(), tracking);
    for (int region = 0, halfSpace = 0; region < regions(); halfSpace += counts[region], region++) {
      writer.add(
          "region " + (region + 1),
          rows(a, b, halfSpace, counts[region], byColumn),
          rows(f, g, region * outputs(), outputs(), byColumn));
    }
    return writer.finish();
  }

  private List<WeightedSum> rows(
      List<BigDecimal> matrix, List<BigDecimal> vector, int first, int count, boolean byColumn) {
    return IntStream.range(first, first + count)
        .mapToObj(
            row ->
                WeightedSum.of(
                    IntStream.range(0, inputs())
                        .mapToObj(
                            i ->
                                matrix.get(byColumn ? i * vector.size() + row : row * inputs() + i))
                        .toList(),
                    vector.get(row)))
        .toList();
  }

  private void require(boolean fits, String name, List<BigDecimal> array, String needed) {
    if (!fits) {
      throw file.file()
          .malformed(
              "the array %s has %d numbers, but needs %s".formatted(name, array.size(), needed));
    }
  }
}
