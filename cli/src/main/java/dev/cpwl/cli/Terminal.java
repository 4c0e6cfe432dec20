package dev.cpwl.cli;

import dev.cpwl.model.Diagnostic;
import java.io.BufferedWriter;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The standard streams, in UTF-8 whatever the locale, and the progress bar that shares them. */
final class Terminal implements AutoCloseable {
  final InputStream in;
  final Writer out;
  final PrintWriter err;
  final ProgressBar progress;

  private final Set<String> warned = new HashSet<>();

  /** {@code terminals} holds the numbers of the streams that are a terminal: 1, 2, both or none. */
  Terminal(InputStream in, OutputStream out, OutputStream err, String terminals) {
    this.in = in;
    this.progress = new ProgressBar(err);
    this.out = utf8(terminals.contains("1") ? progress.makeWayFor(out) : out);
    this.err = new PrintWriter(utf8(progress.makeWayFor(err)));
    if (terminals.contains("2")) {
      progress.start();
    }
  }

  private static Writer utf8(OutputStream stream) {
    return new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
  }

  /** Prints a line on standard error. */
  void tell(String line) {
    err.print(line + "\n");
    err.flush();
  }

  /** Prints those diagnostics that have not been printed yet. */
  void report(List<Diagnostic> diagnostics) {
    diagnostics.stream().map(Diagnostic::toString).filter(warned::add).forEach(this::tell);
  }

  @Override
  public void close() {
    progress.stop();
    err.flush();
  }
}
