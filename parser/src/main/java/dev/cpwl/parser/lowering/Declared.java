package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Expr;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a name at the top of some file stands for. */
record Declared(FileScope file, Declaration declaration) {
  /** The declaration that {@code alias.name} reaches in an imported file. */
  static Declared exported(FileScope file, Expr.Name name) {
    Optional<Declaration> found = file.find(name);
    if (found.filter(Declared::isExported).isPresent()) {
      return new Declared(file, found.get());
    }
    String id = Words.quote(name.id());
    String where = file.source().name();
    if (found.isEmpty()) {
      List<String> names = exportedNames(file).toList();
      throw Mistake.of(
          Code.UNKNOWN_NAME,
          name.span(),
          where + " declares no " + id,
          UnknownNames.nearest(name.id(), names.stream())
              .orElse(names.isEmpty() ? "declare it there" : "it offers " + Words.list(names)));
    }
    throw Mistake.of(
        Code.UNKNOWN_NAME,
        name.span(),
        id + " is private to " + where,
        found.get() instanceof Declaration.Import
            ? "an import is not passed on: import that file here too"
            : "write 'inline' in place of 'private' there, so that other files may call it");
  }

  static Stream<String> exportedNames(FileScope file) {
    return file.declarations().values().stream()
        .filter(Declared::isExported)
        .map(declaration -> declaration.name().id());
  }

  private static boolean isExported(Declaration declaration) {
    return declaration instanceof Declaration.Function function
        ? function.visibility() != Declaration.Visibility.PRIVATE
        : declaration instanceof Declaration.Constant;
  }

  Optional<Callee> callee() {
    return declaration instanceof Declaration.Function function
        ? Optional.of(new Callee(file, function))
        : Optional.empty();
  }

  Optional<Expr.Text> text() {
    return file.text(declaration.name().id());
  }

  /** The numbers of a constant that is used at some place. Anything else is a mistake there. */
  Value value(Span use) {
    Optional<Value> numbers = file.numbers(declaration.name().id());
    if (numbers.isPresent()) {
      return numbers.get();
    }
    String id = Words.shorten(use.text());
    if (text().isPresent()) {
      throw Mistake.of(
          Code.MISPLACED,
          use,
          Words.quote(id) + " is text, not a value",
          "read a file with: column(" + id + ", \"name\")");
    }
    if (declaration instanceof Declaration.Import) {
      throw Mistake.of(
          Code.MISPLACED,
          use,
          Words.quote(id) + " is an imported file, not a value or a function",
          "name what you want of it, as in: " + id + ".RATE or " + id + ".f(x)");
    }
    throw callee().isPresent() ? UnknownNames.notCalled(use) : Mistake.reported();
  }
}
