package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.csv.CsvFile;
import dev.cpwl.parser.syntax.Expr;
import java.util.List;
import java.util.Optional;

/** Lowers one call of a built-in function. */
final class BuiltinCall {
  private final LocalScope scope;
  private final FileScope file;
  private final Expr.Call call;
  private final Span span;

  BuiltinCall(LocalScope scope, Expr.Call call) {
    this.scope = scope;
    this.file = scope.file();
    this.call = call;
    this.span = file.place(call.span());
  }

  Value lower(Builtin builtin) {
    builtin.checkCount(builtin.readsFiles() ? FileCall.positional(call) : call);
    return switch (builtin) {
      case MAX -> extremum(Extremum.Kind.MAX, arguments());
      case MIN -> extremum(Extremum.Kind.MIN, arguments());
      case ABS -> abs(arguments().get(0));
      case RELU ->
          elementwise(Extremum.Kind.MAX, List.of(arguments().get(0), Value.of(Affine.ZERO)));
      case CLAMP -> clamp(arguments());
      case SUM -> sum(arguments().get(0));
      case DOT -> dot(arguments());
      case INTERPOLATE, EXTRAPOLATE, BRACKETS -> table(arguments(), builtin);
      case GRID -> new TableCall(scope, call).grid();
      case SCATTERED -> new TableCall(scope, call).scattered();
      case INVERSE -> new TableCall(scope, call).inverse();
      case COLUMN -> column(FileCall.file(scope, call, path(builtin)));
      case MATRIX -> file.csv().matrix(FileCall.file(scope, call, path(builtin)));
    };
  }

  private List<Value> arguments() {
    return scope.values(call.arguments());
  }

  private Span place(int argument) {
    return call.arguments().get(argument).span();
  }

  private Value extremum(Extremum.Kind kind, List<Value> operands) {
    return operands.size() == 1
        ? Value.of(node(kind, elementsOf(operands.get(0))))
        : elementwise(kind, operands);
  }

  private Value elementwise(Extremum.Kind kind, List<Value> operands) {
    return Value.of(
        Algebra.common(operands, i -> span),
        i -> node(kind, operands.stream().map(operand -> operand.at(i)).toList()));
  }

  private Affine node(Extremum.Kind kind, List<Affine> operands) {
    long terms = operands.stream().mapToLong(form -> 2L + form.size()).sum();
    file.expansion().spend(2 * Expansion.OBJECT + terms, span);
    return scope.graph().extremum(kind, operands);
  }

  private Value abs(Value value) {
    Value negated = file.algebra().times(Value.of(Affine.of(PaidSum.MINUS_ONE)), value, span);
    return elementwise(Extremum.Kind.MAX, List.of(value, negated));
  }

  private Value clamp(List<Value> arguments) {
    Value raised = elementwise(Extremum.Kind.MAX, arguments.subList(0, 2));
    return elementwise(Extremum.Kind.MIN, List.of(raised, arguments.get(2)));
  }

  private Value sum(Value vector) {
    PaidSum total = file.algebra().combination(span);
    elementsOf(vector).forEach(total::plus);
    return Value.of(total.build());
  }

  private Value dot(List<Value> arguments) {
    return file.algebra().dot(arguments.get(0), arguments.get(1), span);
  }

  private List<Affine> elementsOf(Value only) {
    if (only.shape().isMatrix()) {
      String id = call.function().id();
      throw Mistake.of(
          Code.SHAPE,
          place(0),
          id + " of one argument needs a vector, not " + only.shape(),
          "write it as in: " + id + "([a, b, c])");
    }
    return only.elements();
  }

  private Value table(List<Value> arguments, Builtin kind) {
    CurveTable.Points points = new CurveTable.Points(arguments.get(1), arguments.get(2), kind);
    CurveTable table =
        file.tables()
            .curve(
                points,
                () -> {
                  file.expansion()
                      .spend((long) Expansion.OBJECT * points.xs().shape().size(), span);
                  return kind == Builtin.BRACKETS
                      ? new CurveTable(
                          Brackets.line(points.xs(), points.ys(), call, file.expansion()))
                      : new CurveTable(points, call);
                });
    Value argument = arguments.get(0);
    return Value.of(argument.shape(), i -> table.apply(argument.at(i), scope, span));
  }

  private Expr.Text path(Builtin builtin) {
    return scope
        .quoted(call.arguments().get(0))
        .orElseThrow(
            () ->
                Mistake.of(
                    Code.ARGUMENTS,
                    place(0),
                    "a file's name goes in quotes",
                    "write: " + builtin.usage()));
  }

  private Value column(CsvFile path) {
    Expr which = call.arguments().get(1);
    Optional<Expr.Text> name = scope.quoted(which);
    return name.isPresent()
        ? file.csv().column(path, name.get().value())
        : file.csv().column(path, Algebra.whole(scope.value(which), place(1), "a column"));
  }
}
