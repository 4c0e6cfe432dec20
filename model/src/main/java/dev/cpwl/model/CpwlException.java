package dev.cpwl.model;

import java.util.List;
import java.util.stream.Collectors;

/** The input was refused, or is past a limit. The message is the text of the diagnostics. */
public final class CpwlException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Diagnostic> diagnostics;

  @Internal
  public CpwlException(List<Diagnostic> diagnostics) {
    super(diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
    this.diagnostics = List.copyOf(diagnostics);
  }

  @Internal
  public CpwlException(Diagnostic error) {
    this(List.of(error));
  }

  /** At least one error, and any warnings. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
