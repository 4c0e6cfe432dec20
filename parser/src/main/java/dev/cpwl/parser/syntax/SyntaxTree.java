package dev.cpwl.parser.syntax;

import dev.cpwl.model.ir.Source;
import dev.cpwl.parser.input.Problems;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A whole file.
 *
 * @param packageName empty for none
 * @param broken names that a declaration with a syntax error may have meant to declare
 * @param tokens the length of the file in tokens
 */
public record SyntaxTree(
    String packageName,
    List<Declaration> declarations,
    List<Assert> assertions,
    Set<String> broken,
    long tokens) {
  public SyntaxTree {
    declarations = List.copyOf(declarations);
    assertions = List.copyOf(assertions);
    broken = Set.copyOf(broken);
  }

  /** Reads a file, leaving out and reporting each declaration that has a syntax error. */
  public static SyntaxTree read(Source source, Problems problems) {
    return new SyntaxReader(new Tokens(source), problems).read();
  }

  /** Reads a text that is one expression, as the value of a name. A syntax error is reported. */
  public static Optional<Declaration.Constant> readValue(
      Expr.Name name, Source source, Problems problems) {
    return new SyntaxReader(Tokens.ofValue(source), problems).readLone(name);
  }
}
