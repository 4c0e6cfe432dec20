package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Lowers the expressions of one constant, or of one use of a function, with its local names. */
final class LocalScope implements Expr.Visitor<Value> {
  /** The mistakes in a called function that its arguments may be to blame for. */
  private static final Set<Code> BLAMED_ON_CALLS =
      Set.of(Code.NOT_LINEAR, Code.NOT_CONSTANT, Code.DIVISION_BY_ZERO);

  private final FileScope file;
  private final Inliner inliner;
  private final Optional<Caller> caller;

  /** A name whose own value has a mistake is here too, with no value. */
  private final Map<String, Optional<Value>> locals = new LinkedHashMap<>();

  LocalScope(FileScope file, Inliner inliner, Optional<Caller> caller) {
    this.file = file;
    this.inliner = inliner;
    this.caller = caller;
  }

  FileScope file() {
    return file;
  }

  GraphBuilder graph() {
    return inliner.graph();
  }

  Inliner inliner() {
    return inliner;
  }

  /** Empty for the text of the function that is being compiled. */
  Optional<Caller> caller() {
    return caller;
  }

  /** The outermost call through which this text is inlined. */
  Optional<Span> call() {
    return caller.map(Caller::outermost);
  }

  void bind(Expr.Name name, Optional<Value> value) {
    if (locals.putIfAbsent(name.id(), value) != null) {
      report(
          Diagnostic.error(
                  Code.DUPLICATE_NAME,
                  name.span(),
                  Words.quote(name.id()) + " already has a value in this function")
              .withRemedy("a name keeps its value: choose a new one"));
    }
  }

  /** Does some lowering, and reports its mistake if it has one. */
  <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (Mistake mistake) {
      mistake.unreported().forEach(this::report);
      return Optional.empty();
    }
  }

  /** Lowers every item, so that each one's mistake is reported, and then fails if any did. */
  <S, T> List<T> each(List<S> items, Function<S, T> work) {
    List<T> results = new ArrayList<>(items.size());
    for (S item : items) {
      attempt(() -> work.apply(item)).ifPresent(results::add);
    }
    if (results.size() < items.size()) {
      throw Mistake.reported();
    }
    return results;
  }

  private void report(Diagnostic problem) {
    file.report(
        call()
            .filter(outer -> BLAMED_ON_CALLS.contains(problem.code()))
            .map(
                outer ->
                    problem.withNote("reached from the call on " + outer.lineFrom(problem.span())))
            .orElse(problem));
  }

  Value value(Expr expression) {
    file.expansion().spend(1, expression.span());
    return inliner.nested(expression.span(), () -> expression.accept(this));
  }

  List<Value> values(List<Expr> expressions) {
    return each(expressions, this::value);
  }

  /** The imported file that an expression names; empty for any other. */
  private Optional<FileScope> imported(Expr expression) {
    return expression instanceof Expr.Name name && !locals.containsKey(name.id())
        ? file.imported(name)
        : Optional.empty();
  }

  /** The declaration that an expression names, in this file or an imported one. */
  private Optional<Declared> declared(Expr expression) {
    if (expression instanceof Expr.Member member) {
      return imported(member.target()).map(other -> Declared.exported(other, member.name()));
    }
    return expression instanceof Expr.Name name && !locals.containsKey(name.id())
        ? file.find(name).map(declaration -> new Declared(file, declaration))
        : Optional.empty();
  }

  /** The declared function that an expression names; empty for any other. */
  Optional<Callee> function(Expr expression) {
    return declared(expression).flatMap(Declared::callee);
  }

  /** The text that an expression is, in quotes or by a constant's name; empty for any other. */
  Optional<Expr.Text> quoted(Expr expression) {
    return expression instanceof Expr.Text text
        ? Optional.of(text)
        : declared(expression).flatMap(Declared::text);
  }

  @Override
  public Value literal(Expr.Literal e) {
    String text = e.span().text();
    warnOfExponent(e, text);
    return file.literals().value(e.negated() ? "-" + text : text, e.span());
  }

  /** {@code 2e-1} could be meant as 2 * e - 1, and {@code 2e1} as 2 * e1. */
  private void warnOfExponent(Expr.Literal e, String text) {
    int mark = Math.max(text.indexOf('e'), text.indexOf('E'));
    if (mark >= 0) {
      boolean signed = !Character.isDigit(text.charAt(mark + 1));
      String name = text.substring(mark, signed ? mark + 1 : text.length());
      if (locals.containsKey(name) || file.isConstant(name)) {
        report(
            Diagnostic.warning(
                    Code.AMBIGUOUS,
                    e.span(),
                    Words.quote(text) + " is one number, and does not use " + Words.quote(name))
                .withRemedy("to multiply, write '*' before " + Words.quote(name)));
      }
    }
  }

  @Override
  public Value text(Expr.Text e) {
    throw Mistake.of(
        Code.MISPLACED,
        e.span(),
        "text in quotes is not a value",
        "remove the quotes, or read a file with: " + Builtin.COLUMN.usage());
  }

  @Override
  public Value undefined(Expr.Undefined e) {
    throw Mistake.of(
        Code.MISPLACED,
        e.span(),
        "'undefined' is not a value",
        "write 'otherwise -> undefined' as the last case of a piecewise, or a domain");
  }

  @Override
  public Value test(Expr.Test e) {
    throw Mistake.of(
        Code.MISPLACED,
        e.span(),
        Words.quote(e.span()) + " is a condition, not a value",
        "choose a value by it, as in: piecewise { x > 0 -> x; otherwise -> 0; }");
  }

  @Override
  public Value name(Expr.Name e) {
    Optional<Value> local = locals.get(e.id());
    if (local != null) {
      return local.orElseThrow(Mistake::reported);
    }
    Optional<Value> constant = file.numbers(e.id());
    if (constant.isPresent()) {
      return constant.get();
    }
    return declared(e)
        .orElseThrow(() -> UnknownNames.value(e, locals.keySet().stream(), file, howToDeclare(e)))
        .value(e.span());
  }

  private String howToDeclare(Expr.Name name) {
    return inliner.isForAssertion() && caller.isEmpty()
        ? "for all its values, write: assert forall (" + Words.shorten(name.id()) + ") ..."
        : "list it among the inputs, or name it with const, or with let above here";
  }

  @Override
  public Value call(Expr.Call e) {
    Expr.Name name = e.function();
    if (e.qualifier().isPresent()) {
      Expr qualifier = e.qualifier().get();
      FileScope other =
          imported(qualifier).orElseThrow(() -> UnknownNames.notImported(qualifier, file));
      return call(Declared.exported(other, name), e);
    }
    if (locals.containsKey(name.id()) || file.isConstant(name.id())) {
      throw UnknownNames.notCallable(e, name(name).shape());
    }
    Optional<Declared> declared = declared(name);
    if (declared.isPresent()) {
      return call(declared.get(), e);
    }
    Builtin builtin = Builtin.named(name.id()).orElseThrow(() -> UnknownNames.function(name, file));
    return new BuiltinCall(this, e).lower(builtin);
  }

  private Value call(Declared declared, Expr.Call e) {
    Callee callee =
        declared
            .callee()
            .orElseThrow(
                () -> UnknownNames.notCallable(e, declared.value(e.function().span()).shape()));
    Span span = file.place(e.span());
    Expr.Call placed = new Expr.Call(span, e.qualifier(), e.function(), e.arguments());
    return inliner.call(callee, placed, values(e.arguments()), call().orElse(span));
  }

  @Override
  public Value labelled(Expr.Labelled e) {
    throw Mistake.of(
        Code.ARGUMENTS,
        e.label().span(),
        "there is no argument named " + Words.quote(e.label().id()) + " here",
        "give arguments in order; only a call that reads a file may end with decimal: \",\"");
  }

  @Override
  public Value index(Expr.Index e) {
    Optional<Value> target = attempt(() -> value(e.target()));
    Value index = value(e.index());
    return file.algebra().index(target.orElseThrow(Mistake::reported), index, e.index().span());
  }

  @Override
  public Value member(Expr.Member e) {
    return declared(e)
        .map(declared -> declared.value(e.span()))
        .orElseGet(() -> NamedVectors.element(value(e.target()), e));
  }

  @Override
  public Value vector(Expr.Vector e) {
    return e.elements().stream().anyMatch(Expr.Labelled.class::isInstance)
        ? NamedVectors.of(e, this)
        : file.algebra().stack(e, values(e.elements()));
  }

  @Override
  public Value sum(Expr.Sum e) {
    return file.algebra().sum(e, each(e.terms(), term -> value(term.value())));
  }

  @Override
  public Value product(Expr.Product e) {
    List<Value> factors = each(e.factors(), factor -> value(factor.value()));
    Value product = factors.get(0);
    for (int i = 1; i < factors.size(); i++) {
      Span span = e.factors().get(i).value().span();
      int end = i == factors.size() - 1 ? e.span().end() : span.end();
      product =
          e.factors().get(i).inverted()
              ? file.algebra().divide(product, factors.get(i), span)
              : file.algebra()
                  .times(product, factors.get(i), new Span(span.source(), e.span().start(), end));
    }
    return product;
  }

  @Override
  public Value piecewise(Expr.Piecewise e) {
    return new PiecewiseLowering(this).lower(e);
  }
}
