package dev.cpwl.parser.csv;

/**
 * Decides what the mark in {@code 1,234} or {@code 1.234} is. It is decimal only if nothing in the
 * file suggests that it separates thousands: the other mark must not occur, and a comma also needs
 * semicolons between cells, or a number such as {@code 0,5} that can be read in only one way.
 */
final class DecimalMarks {
  private boolean commaIsDecimal;
  private boolean sawComma;
  private boolean sawPoint;
  private boolean reliedOnOneMark;

  DecimalMarks(Sample sample, long top) {
    commaIsDecimal = sample.separator() == ';';
    sample
        .uncommented()
        .filter(row -> row.line() > top)
        .flatMap(row -> row.cells().stream())
        .filter(Cells::isNumber)
        .forEach(this::note);
  }

  private void note(String number) {
    sawPoint |= number.indexOf('.') >= 0;
    if (number.indexOf(',') >= 0) {
      sawComma = true;
      commaIsDecimal = commaIsDecimal || !Cells.mayBeGrouped(number);
    }
  }

  /** Takes in the next number, and says whether it and all before it have only one reading. */
  boolean accept(String number) {
    note(number);
    reliedOnOneMark = reliedOnOneMark || Cells.mayBeGrouped(number);
    return !(sawComma && sawPoint && reliedOnOneMark)
        && (commaIsDecimal || number.indexOf(',') < 0);
  }
}
