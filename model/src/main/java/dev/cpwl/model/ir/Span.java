package dev.cpwl.model.ir;

import java.util.List;

/** A stretch of a source, in char offsets from {@code start} up to {@code end}. */
public record Span(Source source, int start, int end) {
  /** How much of a long line an excerpt shows on each side of the span's start. */
  private static final int CONTEXT = 70;

  /** The place for a message about a file as a whole, or about one that is not text. */
  public static Span ofFile(String name) {
    return new Span(new Source(name, ""), 0, 0);
  }

  public int line() {
    return source.lineOf(start);
  }

  /** The line as a message about another place names it: with its file, if that differs. */
  public String lineFrom(Span other) {
    return "line " + line() + (source.isSameFile(other.source) ? "" : " of " + source.name());
  }

  /** The import that leads here from the file being compiled, or this if it is in that file. */
  public Span outermost() {
    List<Span> imports = source.imports();
    return imports.isEmpty() ? this : imports.get(imports.size() - 1);
  }

  public int column() {
    return source.text().codePointCount(source.startOf(line()), start) + 1;
  }

  public String text() {
    return source.text().substring(start, end);
  }

  /** The span's first line and a caret line beneath it; nothing for an empty source. */
  public List<String> excerpt() {
    String text = source.text();
    if (text.isEmpty()) {
      return List.of();
    }
    int from = Math.max(source.startOf(line()), start - CONTEXT);
    int to = Math.min(source.endOf(line()), start + CONTEXT);
    String before = (from > source.startOf(line()) ? "..." : "") + text.substring(from, start);
    String after = text.substring(start, to).stripTrailing();
    int marked = after.codePointCount(0, Math.min(end - start, after.length()));
    String shown = before + after + (to < source.endOf(line()) ? "..." : "");
    return List.of(
        shown.replaceAll("\\p{Cc}", " "),
        " ".repeat(before.codePointCount(0, before.length())) + "^".repeat(Math.max(1, marked)));
  }

  @Override
  public String toString() {
    return source.name() + ":" + line() + ":" + column();
  }
}
