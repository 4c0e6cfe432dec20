package dev.cpwl.model.ir;

import java.util.List;
import java.util.Optional;

/**
 * Conditions tried in order. Where it is reached and none holds, the function is undefined.
 *
 * @param span the {@code piecewise} keyword, the table, or the call
 * @param call the outermost call through which it was inlined; empty in the function's own text
 */
public record Branching(Kind kind, List<Arm> arms, Span span, Optional<Span> call) {
  public Branching {
    arms = List.copyOf(arms);
  }

  /** What the user wrote, which decides what it means for no arm to hold. */
  public enum Kind {
    /** A {@code piecewise}: uncovered space is a gap. */
    CASES,
    /** The function's own cases with {@code otherwise -> undefined}: they are its domain. */
    PARTIAL,
    /** A callee's {@code domain}, or its partial cases: the call may not leave them. */
    CALLEE_DOMAIN,
    /** The stretches of a table between its jumps, which cover everything. */
    TABLE
  }

  /** A case's condition, and where the case starts. */
  public record Arm(Condition condition, Span span) {}
}
