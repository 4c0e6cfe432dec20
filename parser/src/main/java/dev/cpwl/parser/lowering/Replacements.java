package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Overrides;
import dev.cpwl.parser.input.Problems;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Expr;
import dev.cpwl.parser.syntax.SyntaxTree;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Puts the values of {@code --set} in place of a file's own, before anything is lowered. */
public final class Replacements {
  private final SyntaxTree tree;
  private final Problems problems;
  private final List<Declaration> declarations;
  private final Set<String> broken;

  private Replacements(SyntaxTree tree, Problems problems) {
    this.tree = tree;
    this.problems = problems;
    this.declarations = new ArrayList<>(tree.declarations());
    this.broken = new HashSet<>(tree.broken());
  }

  /** The file with the new values. Mistakes in them are reported. */
  public static SyntaxTree apply(SyntaxTree tree, Overrides overrides, Problems problems) {
    Replacements file = new Replacements(tree, problems);
    long tokens = tree.tokens();
    for (Map.Entry<String, String> entry : overrides.values().entrySet()) {
      String name = Normalizer.normalize(entry.getKey().strip(), Normalizer.Form.NFC);
      if (!file.replace(name, entry.getValue()) && overrides.required()) {
        problems.add(file.unknown(name, entry.getValue()));
      }
      tokens += entry.getValue().length();
    }
    return new SyntaxTree(
        tree.packageName(), file.declarations, tree.assertions(), file.broken, tokens);
  }

  private boolean replace(String name, String value) {
    for (int i = 0; i < declarations.size(); i++) {
      if (declarations.get(i) instanceof Declaration.Constant old && old.name().id().equals(name)) {
        Optional<Declaration.Constant> constant = read(old, new Source("--set " + name, value));
        if (constant.isPresent()) {
          declarations.set(i, constant.get());
        } else {
          declarations.remove(i);
          broken.add(name);
        }
        return true;
      }
    }
    return broken.contains(name);
  }

  private Optional<Declaration.Constant> read(Declaration.Constant old, Source source) {
    String value = source.text();
    Span span = new Span(source, 0, value.length());
    if (value.isBlank()) {
      problems.add(
          Diagnostic.error(Code.SYNTAX, span, "the value is empty")
              .withRemedy("write it after the '=', with no space: " + old.name().id() + "=1"));
      return Optional.empty();
    }
    if (!isText(old.value(), declarations.size())) {
      return SyntaxTree.readValue(old.name(), source, problems);
    }
    // A shell takes the quotes off, so text needs none.
    Expr text = new Expr.Text(span, value.replaceFirst("^\"(.*)\"$", "$1"));
    return Optional.of(new Declaration.Constant(old.name(), text, List.of()));
  }

  /** Whether a value is text in quotes, or leads to some through at most so many names. */
  private boolean isText(Expr value, int names) {
    Expr end = value;
    for (int step = 0; step < names && end instanceof Expr.Name name; step++) {
      end =
          constants()
              .filter(each -> each.name().id().equals(name.id()))
              .map(Declaration.Constant::value)
              .findFirst()
              .orElse(new Expr.Undefined(name.span()));
    }
    return end instanceof Expr.Text;
  }

  private Stream<Declaration.Constant> constants() {
    return tree.declarations().stream()
        .filter(Declaration.Constant.class::isInstance)
        .map(Declaration.Constant.class::cast);
  }

  private Diagnostic unknown(String name, String value) {
    List<String> names = constants().map(constant -> constant.name().id()).toList();
    Span span = new Span(new Source("--set", name + "=" + value), 0, name.length());
    return Diagnostic.error(Code.UNKNOWN_NAME, span, "the file has no const " + Words.quote(name))
        .withRemedy(
            UnknownNames.nearest(name, names.stream())
                .orElse(
                    names.isEmpty()
                        ? "declare it with a first value, as in: const RATE = 0.12;"
                        : "its constants are " + Words.list(names)));
  }
}
