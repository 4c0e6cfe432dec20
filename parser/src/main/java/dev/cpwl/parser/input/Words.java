package dev.cpwl.parser.input;

import dev.cpwl.model.ir.Span;
import java.util.List;
import java.util.stream.Collectors;

/** The phrasing that messages share. */
public final class Words {
  private static final int QUOTED_CHARS = 40;
  private static final int LISTED = 12;

  private Words() {}

  /** The user's text in quotes, on one line and cut short if it is long. */
  public static String quote(String text) {
    return "'" + shorten(text) + "'";
  }

  /** The text of a span in quotes. */
  public static String quote(Span span) {
    return quote(span.text());
  }

  /** The user's text on one line, cut short if it is long. */
  public static String shorten(String text) {
    StringBuilder start = new StringBuilder();
    text.codePoints().limit(QUOTED_CHARS).forEach(start::appendCodePoint);
    String line = start.toString().replaceAll("[\\s\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
    return start.length() < text.length() ? line + "..." : line;
  }

  /** A count with its noun, such as {@code 1 row} or {@code 2 rows}. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** The first few texts, each in quotes. */
  public static String list(List<String> texts) {
    return texts.stream().limit(LISTED).map(Words::quote).collect(Collectors.joining(", "))
        + (texts.size() > LISTED ? " and " + (texts.size() - LISTED) + " more" : "");
  }
}
