package dev.cpwl.check;

import dev.cpwl.check.assertions.ProvedAssertion;
import dev.cpwl.model.ir.Program;
import java.util.List;

/** A program whose every part has passed its check. Only this package can make one. */
public final class Proved {
  private final Program program;
  private final List<String> assertions;

  Proved(Program program) {
    this(program, List.of());
  }

  private Proved(Program program, List<String> assertions) {
    this.program = program;
    this.assertions = assertions;
  }

  /** The same program, with those of some assertions that are about its function. */
  public Proved with(List<ProvedAssertion> proved) {
    return new Proved(
        program,
        proved.stream()
            .filter(assertion -> assertion.isAbout(program.signature()))
            .map(ProvedAssertion::text)
            .toList());
  }

  /** The text of each assertion that is proved of it. */
  public List<String> assertions() {
    return assertions;
  }

  public Program program() {
    return program;
  }
}
