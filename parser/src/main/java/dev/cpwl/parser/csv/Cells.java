package dev.cpwl.parser.csv;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the text of a cell looks like. */
public final class Cells {
  /** A badly written number, or a symbol for one that is missing, infinite or zero. */
  private static final Pattern IN_PLACE_OF_NUMBER =
      Pattern.compile(
          "(?i)[-+\u2212]?(\\p{Sc}?\\d[\\d.,'_\\h]*+[%\\p{Sc}]?|nan|inf|infinity|\u221E)"
              + "|[\\p{Sc}\\h]*+\\p{Pd}++[\\p{Sc}\\h]*+|n/a|null|none|\\?+|#(n/?[av]|##+|.*[!?])");

  private Cells() {}

  /** Whether it is a number, with either decimal mark. */
  public static boolean isNumber(String cell) {
    return DecimalMark.POINT.reads(cell) || DecimalMark.COMMA.reads(cell);
  }

  /** Whether it is a number or stands in place of one. */
  static boolean isData(String cell) {
    return isNumber(cell) || IN_PLACE_OF_NUMBER.matcher(cell).matches();
  }

  static boolean isWord(String cell) {
    return !cell.isEmpty() && Character.isLetter(cell.codePointAt(0)) && !isData(cell);
  }

  static boolean isBracketed(String cell) {
    return (cell.startsWith("[") && cell.endsWith("]"))
        || (cell.startsWith("(") && cell.endsWith(")"));
  }

  /** A column's name without what does not matter: letter case and spaces. */
  static String key(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .replaceAll("\\s+", "")
        .toLowerCase(Locale.ROOT);
  }

  static Set<String> keys(List<String> names) {
    return names.stream().map(Cells::key).collect(Collectors.toSet());
  }

  /** The cell without spaces around it, no-break spaces among them. */
  static String strip(String cell) {
    String spaced = cell.replace('\u00A0', ' ').replace('\u202F', ' ').replace('\u2007', ' ');
    int from = spaced.length() - spaced.stripLeading().length();
    return cell.substring(from, from + spaced.strip().length());
  }

  static String unquote(String cell) {
    return cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"")
        ? cell.substring(1, cell.length() - 1)
        : cell;
  }
}
