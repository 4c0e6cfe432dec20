package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.util.List;

/**
 * Unwinds from something that cannot be lowered. The first handler reports it and passes on one
 * with nothing left to report, so that what depends on a mistake causes no second message.
 */
final class Mistake extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Diagnostic> unreported;

  private Mistake(List<Diagnostic> unreported) {
    super(null, null, false, false);
    this.unreported = unreported;
  }

  static Mistake of(Code code, Span span, String message, String remedy) {
    return of(Diagnostic.error(code, span, message).withRemedy(remedy));
  }

  static Mistake of(Diagnostic error) {
    return new Mistake(List.of(error));
  }

  static Mistake of(CpwlException refusal) {
    return new Mistake(refusal.diagnostics());
  }

  /** For what depends on an earlier mistake. */
  static Mistake reported() {
    return new Mistake(List.of());
  }

  List<Diagnostic> unreported() {
    return unreported;
  }
}
