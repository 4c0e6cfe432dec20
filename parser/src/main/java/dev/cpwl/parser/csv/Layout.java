package dev.cpwl.parser.csv;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a table's header and data are. Every row below {@code top} is data, so a bad one is
 * reported rather than dropped.
 *
 * @param header {@link Row#NONE} if there is none
 * @param top the last line of the title, the header and its units; 0 if there are none
 * @param width the most cells that a row may have
 * @param checked the columns of numbers in which a word would make the first row a possible header
 * @param doubtful rows of text that are left out, though they could be data without numbers
 */
record Layout(Row header, int top, int width, List<Integer> checked, List<Row> doubtful) {
  private static final Pattern MISSING =
      Pattern.compile("NA|(?i)n\\.a\\.?|tb[acd]|nil|unknown|missing|\\.");

  /** A number among words, as in {@code about 5} but not in {@code m2} or {@code 1/min}. */
  private static final Pattern AMOUNT =
      Pattern.compile("(^|[\\s<>=~\u2248])[-+\u2212]?[.,]?(?!1/\\D|10\\^|1000\\h?/?\\p{L})\\d");

  private static final Pattern NO_UNIT = Pattern.compile("(?i)[-=]*+|units?");

  static Layout of(Sample sample, List<String> wanted) {
    Body body = Body.of(sample);
    Row lastText = body.lastText(row -> !row.comment());
    Row named = body.headerWith(wanted);
    Row header = named.exists() ? named : body.anyHeader(lastText);
    if (!header.exists()) {
      return new Layout(
          header, lastText.line(), widthBelow(sample, lastText.line()), body.numeric, List.of());
    }
    Layout layout = under(sample, header, header.line(), header.cells().size(), body.numeric);
    List<Row> doubtful = new ArrayList<>(layout.doubtful);
    // Of two like rows of text, either the first is a title or the second is not the header.
    Row twin = body.lastText(row -> !row.comment() && row.line() == header.line() - 1);
    if (!named.exists()
        && twin.width() == header.width()
        && !header.comment()
        && !isMarkedAsUnits(header)) {
      doubtful.add(header);
    }
    return new Layout(
        header, layout.top, layout.width, named.exists() ? List.of() : body.numeric, doubtful);
  }

  /** The layout whose data starts after a line and the rows of units below it. */
  static Layout under(Sample sample, Row header, int line, int width, List<Integer> numeric) {
    Row data = sample.below(line).filter(Row::hasNumber).findFirst().orElse(Row.NONE);
    // Between spaces, the cells of a short row may belong to any columns.
    boolean spaces = sample.separator() == Separator.SPACES;
    List<Row> units =
        sample
            .below(line)
            .takeWhile(
                row -> isUnits(row, spaces && row.width() < width ? Row.NONE : data, numeric))
            .toList();
    int top = units.stream().mapToInt(Row::line).max().orElse(line);
    return new Layout(
        header, top, width, numeric, units.stream().filter(row -> !isMarkedAsUnits(row)).toList());
  }

  /**
   * Whether a row is a ruled line, or has a unit over a number and nothing that data has: no
   * number, no sign of a missing one, and no label where the data has labels.
   */
  private static boolean isUnits(Row row, Row data, List<Integer> numeric) {
    boolean unit = row.cells().stream().anyMatch(cell -> cell.matches("[-=]{3,}+"));
    for (int column = 0; column < row.cells().size(); column++) {
      String cell = row.cell(column);
      if (NO_UNIT.matcher(cell).matches()) {
        continue;
      }
      if (Cells.isData(cell)
          || MISSING.matcher(cell).matches()
          || AMOUNT.matcher(cell).find()
          || (Cells.isWord(data.cell(column)) && !Cells.isBracketed(cell))) {
        return false;
      }
      unit = unit || Collections.binarySearch(numeric, column) >= 0;
    }
    return unit;
  }

  private static boolean isMarkedAsUnits(Row row) {
    return row.cells().stream()
        .allMatch(cell -> Cells.isBracketed(cell) || NO_UNIT.matcher(cell).matches());
  }

  /** The cells of the next row, but for empty ones at its end that no other row fills. */
  private static int widthBelow(Sample sample, int line) {
    int widest = sample.below(line).mapToInt(Row::width).max().orElse(0);
    return Math.min(widest, sample.below(line).findFirst().orElse(Row.NONE).cells().size());
  }

  /**
   * The rows that are certainly data.
   *
   * @param first the line of the first that starts with a number and goes on, or has data in every
   *     numeric column; a title such as {@code Measured in May, 2024} does neither
   * @param numeric the columns that have data in at least half of the rows that have any
   */
  private record Body(Sample sample, int first, int width, List<Integer> numeric) {
    static Body of(Sample sample) {
      List<Row> rows = sample.below(0).filter(Row::hasData).toList();
      int[] counts = new int[rows.stream().mapToInt(Row::width).max().orElse(0)];
      for (Row row : rows) {
        for (int column = row.width() - 1; column >= 0; column--) {
          counts[column] += Cells.isData(row.cell(column)) ? 1 : 0;
        }
      }
      List<Integer> numeric =
          IntStream.range(0, counts.length)
              .filter(i -> 2 * counts[i] >= rows.size())
              .boxed()
              .toList();
      Predicate<Row> certain =
          row ->
              (Cells.isNumber(row.cell(0)) && row.cells().size() > 1)
                  || numeric.stream().map(row::cell).allMatch(Cells::isData);
      Stream<Row> inOrder = Stream.concat(rows.stream().filter(certain), rows.stream());
      int first = inOrder.mapToInt(Row::line).findFirst().orElse(Integer.MAX_VALUE - 1);
      return new Body(sample, first, widthBelow(sample, first - 1), numeric);
    }

    /** A header such as {@code x,10,20} looks like data, so the first such row is searched too. */
    Row headerWith(List<String> names) {
      Predicate<Row> named = row -> row.cells().size() >= Math.min(width, 2) && row.hasNames(names);
      Predicate<Row> plain = named.and(row -> !row.comment());
      return lastText(plain.and(row -> row.width() >= width))
          .or(sample.lastAbove(first + 1, plain))
          .or(sample.lastAbove(first + 1, named));
    }

    /** A title has spaces too, so between spaces only the number of its words shows a header. */
    Row anyHeader(Row lastText) {
      boolean fits =
          sample.separator() != Separator.SPACES && lastText.width() >= Math.min(width, 2);
      return (fits ? lastText : Row.NONE)
          .or(lastText(row -> row.width() == width && !row.comment()))
          .or(lastText(row -> row.width() == width && width > 1));
    }

    Row lastText(Predicate<Row> test) {
      return sample.lastAbove(
          first, test.and(row -> row.width() > 0 && !row.hasData() && !isBlank(row)));
    }

    /**
     * Whether a row has the cells of data but no values, as {@code Ada,} and {@code NA,NA} have.
     */
    private boolean isBlank(Row row) {
      return !numeric.isEmpty()
          && row.cells().size() >= width
          && numeric.stream()
              .map(row::cell)
              .allMatch(cell -> cell.isEmpty() || MISSING.matcher(cell).matches());
    }
  }
}
