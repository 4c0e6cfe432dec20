package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Assertion;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.syntax.Assert;
import dev.cpwl.parser.syntax.Expr;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lowers one {@code assert}, and keeps the sides of its comparisons for the messages about it. */
final class AssertionLowering {
  /** A text in quotes, which is kept, or else a comment. */
  private static final Pattern TEXT_OR_COMMENT =
      Pattern.compile("(\"[^\"]*+\")|/\\*(?s:.*?)\\*/|(?://|#).*+");

  /** A property of an image has a bound on every pixel, which no comment should repeat. */
  private static final int SHOWN_CHARS = 1_000;

  private final Signature variables;
  private final PublicCalls calls;
  private final LocalScope scope;
  private final List<Assertion.Side> sides = new ArrayList<>();

  private AssertionLowering(FileScope file, Signature variables) {
    this.variables = variables;
    this.calls = new PublicCalls(variables.inputs());
    this.scope = new Inliner(file, calls).scope();
  }

  static Assertion of(Assert statement, List<Signature.Parameter> variables, FileScope file) {
    Signature signature =
        new Signature("", "", "", variables, 0, false, file.place(statement.span()));
    return new AssertionLowering(file, signature).lower(statement);
  }

  private Assertion lower(Assert statement) {
    List<Value> values = Value.inputs(variables.parameters());
    for (int i = 0; i < values.size(); i++) {
      scope.bind(statement.variables().get(i).name(), Optional.of(values.get(i)));
    }
    Conditions conditions = new Conditions(scope, this::side);
    Optional<Condition> premise =
        scope.attempt(() -> statement.premise().map(conditions::lower).orElse(Condition.ALWAYS));
    Condition conclusion = conditions.lower(statement.condition());
    Graph graph = graph();
    Iterator<Affine> forms = graph.outputs().iterator();
    List<Assertion.Call> renumbered = new ArrayList<>();
    for (Assertion.Call call : calls.list()) {
      List<Affine> arguments = Stream.generate(forms::next).limit(call.arguments().size()).toList();
      renumbered.add(new Assertion.Call(call.function(), arguments, place(call.span())));
    }
    sides.replaceAll(side -> new Assertion.Side(forms.next(), side.span(), side.element()));
    return new Assertion(
        text(statement),
        variables,
        graph,
        renumbered,
        sides,
        premise.orElseThrow(Mistake::reported),
        statement.premise().map(written -> place(written.span())),
        conclusion);
  }

  /** Records a side's elements, and gives the variables that stand for them in the conditions. */
  private Value side(Expr side) {
    Value value = scope.value(side);
    ValueShape shape = value.shape();
    scope.file().expansion().spend((long) Expansion.OBJECT * shape.size(), side.span());
    int first = sides.size();
    for (int i = 0; i < shape.size(); i++) {
      String element = shape.names().isEmpty() ? String.valueOf(i) : shape.names().get(i);
      sides.add(
          new Assertion.Side(
              value.at(i),
              place(side.span()),
              Optional.of(element).filter(name -> !shape.isScalar())));
    }
    return Value.of(shape, i -> Affine.ofVariable(first + i));
  }

  /** The graph of the calls' arguments and then the sides, without the inputs that are not used. */
  private Graph graph() {
    List<Affine> forms =
        Stream.concat(
                calls.list().stream().flatMap(call -> call.arguments().stream()),
                sides.stream().map(Assertion.Side::value))
            .toList();
    GraphBuilder compact = new GraphBuilder(calls.inputs());
    return compact.graph(compact.apply(scope.graph().whole(forms), compact.inputs()));
  }

  private Span place(Span span) {
    return scope.file().place(span);
  }

  private static String text(Assert statement) {
    String written = statement.span().text().substring("assert".length());
    String line =
        TEXT_OR_COMMENT
            .matcher(written)
            .replaceAll(found -> found.group(1) == null ? " " : "$1")
            .replaceAll("(?U)\\s+", " ")
            .strip();
    return line.codePointCount(0, line.length()) <= SHOWN_CHARS
        ? line
        : line.substring(0, line.offsetByCodePoints(0, SHOWN_CHARS))
            + " ... (the rest is in the source, from line "
            + statement.span().line()
            + ")";
  }
}
