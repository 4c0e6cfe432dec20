package dev.cpwl.parser.csv;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A way to write numbers: one mark is decimal, and the other may separate thousands. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  final char symbol;
  private final Pattern number;

  DecimalMark(char symbol, char thousands) {
    this.symbol = symbol;
    String sign = "[-+\u2212]";
    String currency = "[\\p{Sc}&&[^\u00A2]]";
    String grouped = "[1-9]\\d{0,2}+(?:[" + thousands + "\\p{Zs}'\u2019]\\d{3})++";
    String digits =
        "(?:(?:" + grouped + "|\\d++)(?:[" + symbol + "]\\d*+)?+|[" + symbol + "]\\d++)";
    String prefix =
        "(?:" + currency + "\\h*+" + sign + "?+|" + sign + "(?:" + currency + "\\h*+)?+)?+";
    String suffix = "(?:[eEdD]" + sign + "?+\\d++|\\p{Zs}*+(?:%|" + currency + "))?+";
    this.number = Pattern.compile(prefix + digits + suffix);
  }

  /** The mark that is written {@code .} or {@code ,}; empty for any other text. */
  public static Optional<DecimalMark> of(String text) {
    return Arrays.stream(values()).filter(mark -> text.equals("" + mark.symbol)).findFirst();
  }

  boolean reads(String cell) {
    return number.matcher(cell).matches();
  }

  /** A cell's number as Java writes it; null if the cell is no number with this mark. */
  @Nullable String read(String cell) {
    if (!reads(cell)) {
      return null;
    }
    StringBuilder plain = new StringBuilder(cell.length());
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      switch (c) {
        case '-', '\u2212' -> plain.append('-');
        case 'e', 'E', 'd', 'D' -> plain.append('e');
        case '%' -> plain.append("e-2");
        default -> {
          if (c == symbol || Character.isDigit(c)) {
            plain.append(c == symbol ? '.' : c);
          }
        }
      }
    }
    return plain.toString();
  }
}
