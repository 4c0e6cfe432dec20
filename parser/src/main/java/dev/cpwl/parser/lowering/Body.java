package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Declaration.Statement;
import dev.cpwl.parser.syntax.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/** Lowers a function's statements, for some values of its inputs. */
final class Body {
  private final Scope scope;
  private final Declaration.Function function;
  private final List<Value> arguments;
  private final Optional<Span> caller;
  private final List<Affine> walls = new ArrayList<>();
  private Optional<Span> domainSpan = Optional.empty();
  private Optional<BigFraction> tolerance = Optional.empty();
  private Optional<Value> result = Optional.empty();

  /** The caller is empty for the function that is being compiled. */
  Body(Scope scope, Declaration.Function function, List<Value> arguments, Optional<Span> caller) {
    this.scope = scope;
    this.function = function;
    this.arguments = arguments;
    this.caller = caller;
  }

  /** Lowers the statements, and gives the result. */
  Value lower() {
    for (int i = 0; i < arguments.size(); i++) {
      scope.bind(function.parameters().get(i).name(), Optional.of(arguments.get(i)));
    }
    scope.each(function.body(), this::lower);
    return result.orElseThrow(
        () ->
            Mistake.of(
                Code.SYNTAX,
                function.name().span(),
                Words.quote(function.name().id()) + " has no 'return'",
                "end its body with the result, as in: return 2x;"));
  }

  List<Affine> walls() {
    return walls;
  }

  /** The first {@code domain} statement, or else the function's name. */
  Span domainSpan() {
    return domainSpan.orElse(function.name().span());
  }

  BigFraction tolerance() {
    return tolerance.orElse(BigFraction.ZERO);
  }

  private Statement lower(Statement statement) {
    switch (statement.kind()) {
      case LET -> let(statement);
      case DOMAIN -> domain(statement);
      case TOLERANCE -> tolerate(statement);
      case RETURN -> give(statement);
    }
    return statement;
  }

  private void let(Statement statement) {
    Optional<Value> value = scope.attempt(() -> scope.value(statement.value()));
    scope.bind(statement.name().orElseThrow(), value);
    if (value.isEmpty()) {
      throw Mistake.reported();
    }
  }

  private void domain(Statement statement) {
    Condition condition = new Conditions(scope).lower(statement.value());
    Set<Integer> given = new HashSet<>();
    for (Affine form : arguments.stream().flatMap(value -> value.elements().stream()).toList()) {
      scope.file().budget().spend(1L + form.size(), statement.span());
      form.variables().forEach(given::add);
    }
    for (Condition part :
        condition instanceof Condition.All all ? all.parts() : List.of(condition)) {
      if (!(part instanceof Condition.Below wall)) {
        throw Mistake.of(
            Code.BAD_DOMAIN,
            statement.value().span(),
            "a domain is convex: its comparisons are joined only by 'and'",
            "for a union, return a piecewise that ends in 'otherwise -> undefined'");
      }
      if (!wall.form().variables().allMatch(given::contains)) {
        throw Mistake.of(
            Code.BAD_DOMAIN,
            statement.value().span(),
            "a domain compares only sums of the inputs: no max, min, abs, table or piecewise",
            "write out its sides, as in -1 <= x <= 1 for abs(x) <= 1");
      }
      walls.add(wall.form());
    }
    domainSpan = domainSpan.or(() -> Optional.of(statement.span()));
  }

  private void tolerate(Statement statement) {
    requireFirst(tolerance, statement, "tolerance", "keep one of them");
    Span span = statement.value().span();
    BigFraction size = Algebra.number(scope.value(statement.value()), span, "a tolerance");
    if (size.signum() < 0) {
      throw Mistake.of(
          Code.BAD_TOLERANCE,
          span,
          "a tolerance cannot be negative",
          "write the largest error that you accept, as in: tolerance 1e-6;");
    }
    tolerance = Optional.of(size);
  }

  private void give(Statement statement) {
    requireFirst(result, statement, "return", "choose between results with piecewise");
    Value value =
        statement.value() instanceof Expr.Piecewise cases
            ? new Cases(scope).whole(cases, caller)
            : scope.value(statement.value());
    if (value.shape().isMatrix()) {
      throw Mistake.of(
          Code.SHAPE,
          statement.value().span(),
          "a result is a number or a vector, not " + value.shape(),
          "list the outputs in one pair of brackets: [a, b, c]");
    }
    result = Optional.of(value);
  }

  private static void requireFirst(
      Optional<?> earlier, Statement statement, String word, String remedy) {
    if (earlier.isPresent()) {
      throw Mistake.of(
          Code.MISPLACED, statement.span(), "a function has only one '" + word + "'", remedy);
    }
  }
}
