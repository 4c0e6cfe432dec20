package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Declaration.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Lowers a function's statements, for some values of its inputs. */
final class Body {
  private final LocalScope scope;
  private final Declaration.Function function;
  private final List<Value> arguments;

  private final List<Affine> halfSpaces = new ArrayList<>();
  private Optional<Span> domainSpan = Optional.empty();
  private Optional<BigFraction> tolerance = Optional.empty();
  private Optional<List<BigFraction>> cracks = Optional.empty();
  private Optional<Value> result = Optional.empty();

  Body(LocalScope scope, Declaration.Function function, List<Value> arguments) {
    this.scope = scope;
    this.function = function;
    this.arguments = arguments;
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

  List<Affine> halfSpaces() {
    return halfSpaces;
  }

  /** The first {@code domain} statement, or else the function's name. */
  Span domainSpan() {
    return domainSpan.orElse(function.name().span());
  }

  BigFraction tolerance() {
    return tolerance.orElse(BigFraction.ZERO);
  }

  Optional<List<BigFraction>> cracks() {
    return cracks;
  }

  private Statement lower(Statement statement) {
    switch (statement.kind()) {
      case LET -> let(statement);
      case DOMAIN -> domain(statement);
      case TOLERANCE -> tolerate(statement);
      case CRACKS -> allowCracks(statement);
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
    scope.inliner().note(statement.name().orElseThrow().id(), value.get());
  }

  private void domain(Statement statement) {
    halfSpaces.addAll(new Conditions(scope).halfSpaces(statement.value(), arguments));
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

  private void allowCracks(Statement statement) {
    requireFirst(cracks, statement, "cracks", "give a width for each input in one vector");
    Span span = statement.value().span();
    Value widths = scope.value(statement.value());
    int inputs = arguments.stream().mapToInt(argument -> argument.shape().size()).sum();
    if (!widths.shape().isScalar() && !widths.shape().fits(ValueShape.vector(inputs))) {
      throw Mistake.of(
          Code.SHAPE,
          span,
          "the function has "
              + Words.count(inputs, "input")
              + ", but 'cracks' is "
              + widths.shape(),
          "write one width for all inputs, or a vector with one for each");
    }
    Algebra.requireConstant(widths, span, "a crack's width");
    List<BigFraction> each =
        IntStream.range(0, inputs).mapToObj(i -> widths.at(i).constant()).toList();
    if (each.stream().anyMatch(width -> width.signum() < 0)) {
      throw Mistake.of(
          Code.BAD_TOLERANCE,
          span,
          "a crack's width cannot be negative",
          "write how far a point may be from a case, as in: cracks 1e-6;");
    }
    cracks = Optional.of(each);
  }

  private void give(Statement statement) {
    requireFirst(result, statement, "return", "choose between results with piecewise");
    Value value = scope.value(statement.value());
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
