package dev.cpwl.benchmarks.synthesis;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a Markdown table a row at a time. */
final class Table {
  /** What a cell shows where there is no figure. */
  static final String NONE = "-";

  private Table() {}

  static void header(String... titles) {
    row((Object[]) titles);
    row(
        Stream.concat(Stream.of("---"), Stream.generate(() -> "---:"))
            .limit(titles.length)
            .toArray());
  }

  /** Whole numbers get separators, and doubles three significant digits. */
  static void row(Object... cells) {
    System.out.println(
        Arrays.stream(cells).map(Table::text).collect(Collectors.joining(" | ", "| ", " |")));
  }

  private static String text(Object cell) {
    if (cell instanceof Double value) {
      BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3));
      return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }
    return cell instanceof Number whole
        ? String.format(Locale.ROOT, "%,d", whole.longValue())
        : cell.toString();
  }
}
