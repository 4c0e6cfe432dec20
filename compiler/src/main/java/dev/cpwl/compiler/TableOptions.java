package dev.cpwl.compiler;

import dev.cpwl.parser.csv.DecimalMark;
import java.util.Optional;

/** How {@link CompiledFunction#evaluateTable} reads and writes a table. It is immutable. */
public final class TableOptions {
  private static final TableOptions DEFAULTS = new TableOptions(Optional.empty(), false);

  final Optional<DecimalMark> mark;
  final boolean keep;

  private TableOptions(Optional<DecimalMark> mark, boolean keep) {
    this.mark = mark;
    this.keep = keep;
  }

  /** The decimal mark is taken from the table, and only the outputs are written. */
  public static TableOptions defaults() {
    return DEFAULTS;
  }

  /**
   * States the table's decimal mark. The outputs are always written with a point.
   *
   * @throws IllegalArgumentException unless it is {@code '.'} or {@code ','}
   */
  public TableOptions withDecimalMark(char mark) {
    Optional<DecimalMark> stated = DecimalMark.of(String.valueOf(mark));
    if (stated.isEmpty()) {
      throw new IllegalArgumentException("a decimal mark is '.' or ',', not '" + mark + "'");
    }
    return new TableOptions(stated, keep);
  }

  /**
   * Whether each row's own cells are repeated before its outputs. One that a spreadsheet would run
   * as a formula gets an apostrophe before it.
   */
  public TableOptions withKeep(boolean keep) {
    return new TableOptions(mark, keep);
  }
}
