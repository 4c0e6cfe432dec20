package dev.cpwl.parser.syntax;

import dev.cpwl.model.ir.Source;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.misc.Interval;

/**
 * A source as the lexer reads it. ANTLR's own streams copy the text and count code points; this one
 * gives code points too, but its indices are the char offsets that spans use.
 */
final class TextStream implements CharStream {
  private final Source source;
  private final String text;
  private int offset;

  TextStream(Source source) {
    this.source = source;
    this.text = source.text();
  }

  /** The lexer looks only at the next code point. */
  @Override
  public int LA(int ahead) {
    if (ahead != 1) {
      throw new UnsupportedOperationException("lookahead of " + ahead);
    }
    return offset < text.length() ? text.codePointAt(offset) : EOF;
  }

  @Override
  public void consume() {
    offset += Character.charCount(text.codePointAt(offset));
  }

  @Override
  public String getText(Interval interval) {
    return text.substring(interval.a, Math.min(interval.b + 1, text.length()));
  }

  @Override
  public int mark() {
    return -1;
  }

  @Override
  public void release(int marker) {}

  @Override
  public int index() {
    return offset;
  }

  @Override
  public void seek(int index) {
    offset = index;
  }

  @Override
  public int size() {
    return text.length();
  }

  @Override
  public String getSourceName() {
    return source.name();
  }
}
