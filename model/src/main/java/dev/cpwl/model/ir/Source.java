package dev.cpwl.model.ir;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text of a file, which spans point into. */
public final class Source {
  private final String name;
  private final String text;
  private final int[] lineStarts;
  private final List<Span> imports;

  public Source(String name, String text) {
    this(
        name,
        text,
        IntStream.rangeClosed(0, text.length()).filter(at -> startsLine(text, at)).toArray(),
        List.of());
  }

  private Source(String name, String text, int[] lineStarts, List<Span> imports) {
    this.name = name;
    this.text = text;
    this.lineStarts = lineStarts;
    this.imports = imports;
  }

  /** The same file as one import reaches it, so that a message about it can name that import. */
  public Source importedAt(Span place) {
    List<Span> chain = Stream.concat(Stream.of(place), place.source().imports.stream()).toList();
    return new Source(name, text, lineStarts, chain);
  }

  /** The imports that lead here, innermost first. */
  public List<Span> imports() {
    return imports;
  }

  /** Whether the two are one file, through whichever imports. */
  public boolean isSameFile(Source other) {
    return lineStarts == other.lineStarts;
  }

  private static boolean startsLine(String text, int at) {
    return at == 0
        || text.charAt(at - 1) == '\n'
        || (text.charAt(at - 1) == '\r' && !text.startsWith("\n", at));
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** The line that holds a char offset, from 1. */
  int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  int startOf(int line) {
    return lineStarts[line - 1];
  }

  /** The offset just past a line, its line end included. */
  int endOf(int line) {
    return line < lineStarts.length ? lineStarts[line] : text.length();
  }
}
