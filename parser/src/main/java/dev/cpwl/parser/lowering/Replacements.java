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

/** The values that take the place of a file's own: those of {@code --set}, and of {@code with}. */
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

  /** The values that an import gives to some constants of the file that it reads. */
  static List<ConstantValue> of(
      Declaration.Import declaration, FileScope importer, SyntaxTree tree) {
    if (declaration.replacements().isEmpty()) {
      return List.of();
    }
    Set<String> names = new HashSet<>(namesOf(tree));
    Set<String> given = new HashSet<>();
    return new Inliner(importer, 0)
        .scope()
        .each(
            declaration.replacements(),
            replacement -> {
              Expr.Name name = replacement.name();
              if (!names.contains(name.id())) {
                throw tree.broken().contains(name.id())
                    ? Mistake.reported()
                    : Mistake.of(unknown(declaration.path().value(), name, tree));
              }
              if (!given.add(name.id())) {
                throw Mistake.of(
                    Code.DUPLICATE_NAME,
                    name.span(),
                    Words.quote(name.id()) + " is already replaced in this import",
                    "keep one of the values");
              }
              return ConstantValue.of(replacement, importer);
            });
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
          constants(tree)
              .filter(each -> each.name().id().equals(name.id()))
              .map(Declaration.Constant::value)
              .findFirst()
              .orElse(new Expr.Undefined(name.span()));
    }
    return end instanceof Expr.Text;
  }

  private static Stream<Declaration.Constant> constants(SyntaxTree tree) {
    return tree.declarations().stream()
        .filter(Declaration.Constant.class::isInstance)
        .map(Declaration.Constant.class::cast);
  }

  private Diagnostic unknown(String name, String value) {
    Span span = new Span(new Source("--set", name + "=" + value), 0, name.length());
    Diagnostic error = unknown("the file", new Expr.Name(span, name), tree);
    return tree.declarations().stream().anyMatch(Declaration.Import.class::isInstance)
        ? error.withNote(
            "--set does not reach imported files: declare the constant in this one, and pass it on"
                + " as in: import \"rules.cpwl\" as rules with (RATE = RATE);")
        : error;
  }

  private static List<String> namesOf(SyntaxTree tree) {
    return constants(tree).map(constant -> constant.name().id()).toList();
  }

  private static Diagnostic unknown(String file, Expr.Name name, SyntaxTree tree) {
    List<String> names = namesOf(tree);
    return Diagnostic.error(
            Code.UNKNOWN_NAME, name.span(), file + " has no const " + Words.quote(name.id()))
        .withRemedy(
            UnknownNames.nearest(name.id(), names.stream())
                .orElse(
                    names.isEmpty()
                        ? "declare it with a first value, as in: const RATE = 0.12;"
                        : "its constants are " + Words.list(names)));
  }
}
