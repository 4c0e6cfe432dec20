package dev.cpwl.parser.csv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** What separates the cells of a row. */
enum Separator {
  SEMICOLON(';'),
  TAB('\t'),
  COMMA(','),
  /** Any run of spaces and tabs. It cannot mark an empty cell. */
  SPACES(' '),
  /** Each line is one cell. */
  NONE('\0');

  private final char mark;

  Separator(char mark) {
    this.mark = mark;
  }

  /** The cells of a line in which quotes mean nothing, but for a pair around a whole cell. */
  List<String> splitPlain(String line) {
    String[] cells = untabbed(line).split(String.valueOf(mark), -1);
    Arrays.setAll(cells, i -> Cells.unquote(Cells.strip(cells[i])));
    return tidy(Arrays.asList(cells));
  }

  /**
   * The cells of a row with quotes; empty if they are not closed. In a single line, as a title may
   * be, text can follow a closing quote. In several, that shows a quote that was left open.
   */
  Optional<List<String>> splitQuoted(String row) throws IOException {
    CSVFormat rules =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(mark)
            .setIgnoreSurroundingSpaces(true)
            .setTrailingData(!row.contains("\n"))
            .get();
    try (CSVParser parser = CSVParser.parse(untabbed(row), rules)) {
      return parser.stream()
          .findFirst()
          .map(record -> tidy(record.stream().map(Cells::strip).toList()));
    } catch (UncheckedIOException malformed) {
      return Optional.empty();
    }
  }

  private String untabbed(String text) {
    return this == SPACES ? text.replace('\t', ' ') : text;
  }

  /** Between spaces, a unit in brackets belongs to the name before it, and % to the number. */
  private List<String> tidy(List<String> cells) {
    if (this != SPACES) {
      return cells;
    }
    List<String> words = new ArrayList<>();
    for (String cell : cells) {
      String last = words.isEmpty() ? "" : words.get(words.size() - 1);
      if (Cells.isBracketed(cell) ? Cells.isWord(last) : cell.equals("%") && Cells.isNumber(last)) {
        words.set(words.size() - 1, last + " " + cell);
      } else if (!cell.isEmpty()) {
        words.add(cell);
      }
    }
    return words;
  }
}
