package dev.cpwl.parser.csv;

import java.util.List;

/**
 * A row of a file. Its cells have no spaces around them.
 *
 * @param line where it starts in the file, from 1
 * @param text that line
 * @param comment whether it started with {@code #}; the cells are then what follows
 */
record Row(int line, String text, List<String> cells, boolean comment) {
  /** Stands in for a row that is missing. */
  static final Row NONE = new Row(0, "", List.of(), false);

  boolean exists() {
    return line > 0;
  }

  Row or(Row other) {
    return exists() ? this : other;
  }

  boolean hasNumber() {
    return cells.stream().anyMatch(Cells::isNumber);
  }

  boolean hasData() {
    return cells.stream().anyMatch(Cells::isData);
  }

  /** Whether some names are given, and each is a cell of this row. */
  boolean hasNames(List<String> names) {
    return !names.isEmpty() && Cells.keys(cells).containsAll(Cells.keys(names));
  }

  /** A cell; empty past the row's end. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** The number of cells up to the last one that is not empty. */
  int width() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }
}
