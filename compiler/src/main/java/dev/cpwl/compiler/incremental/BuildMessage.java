package dev.cpwl.compiler.incremental;

import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.util.StringJoiner;

/**
 * A diagnostic as an IDE shows it, and as the ledger keeps it for builds that compile nothing. One
 * about an imported file is shown at the import, in the source whose build found it.
 */
public record BuildMessage(boolean error, int line, int column, String text) {
  public static BuildMessage of(Diagnostic diagnostic) {
    StringJoiner text = new StringJoiner("\n  ");
    Span place = diagnostic.span().outermost();
    String inside = place.equals(diagnostic.span()) ? "" : "in " + diagnostic.span() + ": ";
    text.add(inside + diagnostic.message() + " [" + diagnostic.code().id() + "]");
    diagnostic.notes().forEach(text::add);
    return new BuildMessage(diagnostic.isError(), place.line(), place.column(), text.toString());
  }
}
