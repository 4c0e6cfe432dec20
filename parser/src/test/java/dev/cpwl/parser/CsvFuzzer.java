package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.csv.CrossTable;
import dev.cpwl.parser.csv.CsvFile;
import dev.cpwl.parser.csv.CsvReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A Jazzer target: any bytes are either refused with a message or give the same numbers twice. */
public final class CsvFuzzer {
  private static final CsvFile FILE = new CsvFile("t.csv", Span.ofFile("t.csv"), Optional.empty());

  private CsvFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    read(input, List.of());
    read(input, List.of("x"));
    readCrossTable(input);
  }

  private static void readCrossTable(byte[] input) throws IOException {
    try {
      CrossTable table = CrossTable.read(new ByteArrayInputStream(input), FILE);
      assertThat(table.values().numbers())
          .isNotEmpty()
          .hasSize(table.down().numbers().size() * table.across().numbers().size());
    } catch (CpwlException refusal) {
      assertThat(refusal.getMessage()).contains("error: t.csv");
    }
  }

  private static void read(byte[] input, List<String> names) throws IOException {
    try {
      CsvReader table = CsvReader.open(new ByteArrayInputStream(input), FILE, names);
      int from = names.isEmpty() ? 0 : table.column("x");
      int to = names.isEmpty() ? table.width() : from + 1;
      while (table.next()) {
        for (int column = from; column < to; column++) {
          double exact = table.exact(column).doubleValue();
          assertThat(Math.abs(table.approximate(column) - exact))
              .isLessThanOrEqualTo(Math.ulp(exact));
        }
      }
      assertThat(table.warnings()).noneMatch(Diagnostic::isError);
    } catch (CpwlException refusal) {
      assertThat(refusal.getMessage()).contains("error: t.csv");
    }
  }
}
