package dev.cpwl.model;

import java.util.List;
import java.util.concurrent.CancellationException;

/** Ends interrupted work that can say how far it had come, for the message about a time limit. */
@Internal
public final class Unfinished extends CancellationException {
  private static final long serialVersionUID = 1;

  private final transient List<String> findings;

  public Unfinished(List<String> findings) {
    super("the compiler was interrupted");
    this.findings = List.copyOf(findings);
  }

  /** A line for each thing that is known so far. */
  public List<String> findings() {
    return findings;
  }
}
