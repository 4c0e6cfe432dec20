package dev.cpwl.synthesis.jumps;

import dev.cpwl.model.Diagnostic;
import java.util.List;

/** A listing shows that an expression is not a continuous function on its domain. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<Diagnostic> errors;
  private final transient List<Jump> jumps;
  private final boolean evident;

  public Refusal(List<Diagnostic> errors, List<Jump> jumps) {
    this(errors, jumps, false);
  }

  private Refusal(List<Diagnostic> errors, List<Jump> jumps, boolean evident) {
    super(null, null, false, false);
    this.errors = List.copyOf(errors);
    this.jumps = List.copyOf(jumps);
    this.evident = evident;
  }

  /** A refusal that no short cut in the listing can have caused. */
  public static Refusal evident(List<Diagnostic> errors, List<Jump> jumps) {
    return new Refusal(errors, jumps, true);
  }

  public boolean isEvident() {
    return evident;
  }

  public List<Diagnostic> errors() {
    return errors;
  }

  /** The jumps among the causes. */
  public List<Jump> jumps() {
    return jumps;
  }
}
