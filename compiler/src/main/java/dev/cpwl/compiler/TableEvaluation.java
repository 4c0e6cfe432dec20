package dev.cpwl.compiler;

import dev.cpwl.compiler.files.FileErrors;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.csv.Cells;
import dev.cpwl.parser.csv.CsvFile;
import dev.cpwl.parser.csv.CsvReader;
import dev.cpwl.parser.input.Words;
import dev.cpwl.runtime.Evaluator;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;

/** Evaluates a function at each row of a CSV file, and holds only one row at a time. */
final class TableEvaluation {
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

  private final Signature signature;
  private final Evaluator evaluator;
  private final Span place;
  private final Options options;

  TableEvaluation(Signature signature, Evaluator evaluator, String table, Options options) {
    this.signature = signature;
    this.evaluator = evaluator;
    this.place = Span.ofFile(table);
    this.options = options;
  }

  private interface Read<T> {
    T get() throws IOException;
  }

  void run(InputStream bytes, Writer results, TableOptions how) throws IOException {
    CsvFile file = new CsvFile(place.source().name(), place, how.mark);
    CsvReader reader = read(() -> CsvReader.open(bytes, file, signature.inputNames()));
    int[] columns = columns(reader);
    double[] x = new double[signature.inputs()];
    double[] y = new double[signature.outputs()];
    Object[] cells = signature.outputNames().toArray();
    List<String> names = how.keep && reader.hasHeader() ? reader.text() : signature.inputNames();
    print(results, how.keep ? names : List.of(), cells);
    long rows = 0;
    long outside = 0;
    String firstOutside = "";
    while (read(reader::next)) {
      Arrays.setAll(x, input -> reader.approximate(columns[input]));
      evaluator.evaluateInto(x, y);
      Arrays.setAll(cells, output -> Numbers.format(y[output]));
      print(results, how.keep ? reader.text() : List.of(), cells);
      options.progress.advanced("evaluating rows", ++rows, 0);
      if (!evaluator.inDomain(x) && outside++ == 0) {
        firstOutside = "the first is point " + rows + ": " + describe(x);
      }
    }
    results.flush();
    options.warn(reader.warnings());
    if (outside > 0) {
      String message =
          outside
              + " of "
              + Words.count(rows, "point")
              + (outside == 1 ? " is" : " are")
              + " outside the domain of '"
              + signature.name()
              + "'";
      options.warn(
          List.of(
              Diagnostic.warning(Code.OUTSIDE_DOMAIN, place, message)
                  .withNote(firstOutside)
                  .withNote(ExactEvaluation.consequence(options.outside))));
    }
  }

  private static void print(Writer results, List<String> kept, Object[] outputs)
      throws IOException {
    Object[] cells = new Object[kept.size() + outputs.length];
    Arrays.setAll(cells, i -> i < kept.size() ? asText(kept.get(i)) : outputs[i - kept.size()]);
    FORMAT.printRecord(results, cells);
  }

  /** An apostrophe stops a spreadsheet from running a cell as a formula. */
  private static String asText(String cell) {
    boolean formula = cell.length() > 1 && "=+-@".indexOf(cell.charAt(0)) >= 0;
    return formula && !Cells.isNumber(cell) ? "'" + cell : cell;
  }

  /** By name or, in a table with no header and no other column, in order. */
  private int[] columns(CsvReader reader) {
    List<String> names = signature.inputNames();
    if (!reader.hasHeader() && reader.width() == names.size()) {
      return IntStream.range(0, names.size()).toArray();
    }
    if (!reader.hasHeader()) {
      throw refusal("this table has no header, and " + Words.count(reader.width(), "column"));
    }
    int[] columns = names.stream().mapToInt(reader::column).toArray();
    if (Arrays.stream(columns).distinct().count() < columns.length) {
      throw refusal("inputs whose names differ only in letter case share a column of this table");
    }
    return columns;
  }

  private CpwlException refusal(String message) {
    return new CpwlException(
        Diagnostic.error(Code.CSV, place, message)
            .withRemedy("name a column for each of " + Words.list(signature.inputNames())));
  }

  private String describe(double[] x) {
    List<String> names = signature.inputNames();
    return IntStream.range(0, x.length)
        .mapToObj(input -> names.get(input) + " = " + Numbers.format(x[input]))
        .collect(Collectors.joining(", "));
  }

  /** Keeps a failure to read the table apart from one to write the results. */
  private <T> T read(Read<T> step) {
    try {
      return step.get();
    } catch (IOException failure) {
      throw FileErrors.unreadable(place.source().name(), failure);
    }
  }
}
