package dev.cpwl.parser;

import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Definition;
import java.util.List;

/** A file's public functions and its warnings, each in source order. */
public record Parsed(List<Definition> definitions, List<Diagnostic> warnings) {
  public Parsed {
    definitions = List.copyOf(definitions);
    warnings = List.copyOf(warnings);
  }
}
