package dev.cpwl.check.assertions;

import dev.cpwl.model.ir.Assertion;
import dev.cpwl.model.ir.Signature;

/** An assertion that has passed its check. Only this package can make one. */
public final class ProvedAssertion {
  private final Assertion assertion;

  ProvedAssertion(Assertion assertion) {
    this.assertion = assertion;
  }

  public String text() {
    return assertion.text();
  }

  /** Whether it calls a function, by itself or through helpers. */
  public boolean isAbout(Signature function) {
    return assertion.calls().stream()
        .anyMatch(call -> call.function().signature().span().equals(function.span()));
  }
}
