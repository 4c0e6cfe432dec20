package dev.cpwl.parser.syntax;

import dev.cpwl.model.ir.Span;
import java.util.List;
import java.util.Optional;

/** A named thing at the top of a file. */
public sealed interface Declaration {
  Expr.Name name();

  /** Each use of a name that is not an input or a {@code let}, in source order. */
  List<Expr.Name> uses();

  /** {@code const name = value}. */
  record Constant(Expr.Name name, Expr value, List<Expr.Name> uses) implements Declaration {}

  /** {@code import "path" as name with (replacements)}, whose values belong to the importer. */
  record Import(Expr.Name name, Expr.Text path, List<Constant> replacements)
      implements Declaration {
    @Override
    public List<Expr.Name> uses() {
      return replacements.stream().flatMap(each -> each.uses().stream()).toList();
    }
  }

  /** Who may use a function. */
  enum Visibility {
    /** Its own file. */
    PRIVATE,
    /** Also the files that import it. */
    INLINE,
    /** Also programs: it gets a class. */
    PUBLIC
  }

  /** A function. The short form {@code = value} is a body of one {@code return}. */
  record Function(
      Expr.Name name,
      Visibility visibility,
      String doc,
      List<Parameter> parameters,
      List<Statement> body,
      List<Expr.Name> uses)
      implements Declaration {}

  /** An input; a vector if it has a size. */
  record Parameter(Expr.Name name, Optional<Expr> size) {}

  /** A line of a function's body. Only a {@code let} has a name. */
  record Statement(Kind kind, Span span, Optional<Expr.Name> name, Expr value) {
    /** The statement's first word. */
    public enum Kind {
      DOMAIN,
      TOLERANCE,
      CRACKS,
      LET,
      RETURN
    }
  }
}
