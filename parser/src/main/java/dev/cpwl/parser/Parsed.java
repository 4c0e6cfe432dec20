package dev.cpwl.parser;

import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Assertion;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.parser.lowering.Constants;
import java.util.List;

/**
 * A file's public functions, assertions and warnings, each in source order, and its constants.
 *
 * @param shared whether it is written to be imported, and so needs no public function
 */
public record Parsed(
    List<Definition> definitions,
    List<Assertion> assertions,
    List<Diagnostic> warnings,
    Constants constants,
    boolean shared) {
  public Parsed {
    definitions = List.copyOf(definitions);
    assertions = List.copyOf(assertions);
    warnings = List.copyOf(warnings);
  }
}
