package dev.cpwl.parser.csv;

import dev.cpwl.model.Budget;
import dev.cpwl.model.CpwlException;
import dev.cpwl.parser.input.Limits;
import java.io.FilterReader;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rows and comment lines of a text, for one choice of separator. */
final class Rows implements Sheet.Source {
  /** What a spreadsheet writes for a failed formula. It starts with a # but is no comment. */
  private static final Pattern FAILED_FORMULA =
      Pattern.compile("#(N/?[AV]|[A-Z]+(/0)?[!?])([,;\t].*)?|#{3,}[,;\t].*\\d.*");

  private final Separator separator;
  private final CsvFile file;
  private final LineNumberReader lines;
  private int start;
  private int allowance;

  Rows(Reader reader, Separator separator, CsvFile file) {
    this.separator = separator;
    this.file = file;
    this.lines = new LineNumberReader(new Limited(reader));
  }

  /** The rows of a text, up to any that cannot be read, as happens with the wrong separator. */
  static Stream<Row> preview(String text, Separator separator, CsvFile file) {
    Rows rows = new Rows(new StringReader(text), separator, file);
    return Stream.generate(rows::nextIfReadable).takeWhile(Row::exists);
  }

  private Row nextIfReadable() {
    try {
      return next();
    } catch (IOException | CpwlException unreadable) {
      Budget.UNLIMITED.check();
      return Row.NONE;
    }
  }

  /** A line of separators is no row, but {@code ""} alone is one. */
  @Override
  public Row next() throws IOException {
    while (true) {
      Budget.UNLIMITED.check();
      allowance = Limits.ROW_CHARS;
      start = lines.getLineNumber() + 1;
      String text = lines.readLine();
      if (text == null) {
        return Row.NONE;
      }
      Row row = rowOf(text);
      if (row.width() > 0 || (row.cells().size() == 1 && text.contains("\""))) {
        return row;
      }
    }
  }

  private Row rowOf(String text) throws IOException {
    String bare = text.stripLeading();
    boolean hash =
        text.startsWith("#") || bare.startsWith(separator == Separator.SPACES ? "#" : "# ");
    List<String> cells =
        hash || !text.contains("\"") ? separator.splitPlain(hash ? bare : text) : quoted(text);
    Row row = new Row(start, text, cells, false);
    // A spreadsheet puts a comment in quotes if it holds a separator.
    boolean comment =
        hash
            || (row.cell(0).startsWith("#")
                && (row.width() == 1 || (row.cell(0).startsWith("# ") && !row.hasNumber())));
    if (!comment || FAILED_FORMULA.matcher(String.join(",", cells)).matches()) {
      return row;
    }
    List<String> rest = new ArrayList<>(cells);
    rest.set(0, Cells.unquote(Cells.strip(rest.get(0).substring(1))));
    rest.removeIf(cell -> separator == Separator.SPACES && cell.isEmpty());
    return new Row(start, text, rest, true);
  }

  /** A cell that is open at a line's end stays open until an odd number of quotes has followed. */
  private List<String> quoted(String first) throws IOException {
    Optional<List<String>> cells = separator.splitQuoted(first);
    StringBuilder row = new StringBuilder(first);
    String line;
    for (long quotes = 0;
        cells.isEmpty() && quotes % 2 == 0 && (line = lines.readLine()) != null; ) {
      row.append('\n').append(line);
      quotes += line.chars().filter(c -> c == '"').count();
    }
    String remedy = "close the quote, and write a quote inside a cell twice";
    return (cells.isPresent() ? cells : separator.splitQuoted(row.toString()))
        .orElseThrow(() -> file.refusal(file.at(start) + ": a quote is not closed", remedy));
  }

  /** Stops a row that never ends before it is all in memory. */
  private final class Limited extends FilterReader {
    Limited(Reader reader) {
      super(reader);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      if (allowance < 0) {
        throw Limits.exceeded(
            file.place(),
            file.at(start) + " has more than %s characters",
            Limits.ROW_CHARS,
            "look for a quote that is not closed, or for missing line ends");
      }
      int count = super.read(buffer, offset, length);
      allowance -= Math.max(count, 0);
      return count;
    }
  }
}
