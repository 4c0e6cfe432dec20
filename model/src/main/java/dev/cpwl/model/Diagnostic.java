package dev.cpwl.model;

import dev.cpwl.model.ir.Span;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** An error or a warning about the user's input. Instances are immutable. */
public final class Diagnostic {
  private final boolean error;
  private final Code code;
  private final Span span;
  private final String message;
  private final List<String> notes;
  private final List<BigFraction> witness;

  private Diagnostic(
      boolean error,
      Code code,
      Span span,
      String message,
      List<String> notes,
      List<BigFraction> witness) {
    this.error = error;
    this.code = code;
    this.span = span;
    this.message = message;
    this.notes = List.copyOf(notes);
    this.witness = List.copyOf(witness);
  }

  @Internal
  public static Diagnostic error(Code code, Span span, String message) {
    return new Diagnostic(true, code, span, message, List.of(), List.of());
  }

  @Internal
  public static Diagnostic warning(Code code, Span span, String message) {
    return new Diagnostic(false, code, span, message, List.of(), List.of());
  }

  /** This diagnostic with one more fact. */
  @Internal
  public Diagnostic withNote(String note) {
    return withLine("note: " + note);
  }

  /** This diagnostic with some more facts. */
  @Internal
  public Diagnostic withNotes(Collection<String> facts) {
    Diagnostic noted = this;
    for (String fact : facts) {
      noted = noted.withNote(fact);
    }
    return noted;
  }

  /** This diagnostic with advice on what to write or do instead. */
  @Internal
  public Diagnostic withRemedy(String remedy) {
    return withLine("help: " + remedy);
  }

  @Internal
  public Diagnostic withWitness(List<BigFraction> point) {
    return new Diagnostic(error, code, span, message, notes, point);
  }

  /** This diagnostic at another place. */
  @Internal
  public Diagnostic at(Span place) {
    return new Diagnostic(error, code, place, message, notes, witness);
  }

  private Diagnostic withLine(String line) {
    return new Diagnostic(
        error,
        code,
        span,
        message,
        Stream.concat(notes.stream(), Stream.of(line)).toList(),
        witness);
  }

  public boolean isError() {
    return error;
  }

  public Code code() {
    return code;
  }

  @Internal
  public Span span() {
    return span;
  }

  /** The file's name as the caller gave it, or the path of an imported file. */
  public String file() {
    return span.source().name();
  }

  /** The line, from 1. */
  public int line() {
    return span.line();
  }

  /** The column in code points, from 1. */
  public int column() {
    return span.column();
  }

  /** What is wrong, in one line. */
  public String message() {
    return message;
  }

  /** Further lines, each starting {@code note:} or {@code help:}. */
  public List<String> notes() {
    Stream<String> imports = span.source().imports().stream().map(at -> "note: imported at " + at);
    return Stream.concat(imports, notes.stream()).toList();
  }

  /** The inputs of a point that shows the fault; empty where there is none. */
  public List<BigFraction> witness() {
    return witness;
  }

  /** The whole text: place and message, the source line with a caret, then the notes. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("\n  ");
    text.add(span + (error ? ": error: " : ": warning: ") + message + " [" + code.id() + "]");
    span.excerpt().forEach(text::add);
    notes().forEach(text::add);
    return text.toString();
  }
}
