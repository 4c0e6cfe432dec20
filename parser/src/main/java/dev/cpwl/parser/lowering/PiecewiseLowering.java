package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.syntax.Expr;
import java.util.List;
import java.util.Optional;

/** Lowers a {@code piecewise} to a branching, and a pick for each element of its result. */
final class PiecewiseLowering {
  private final LocalScope scope;

  PiecewiseLowering(LocalScope scope) {
    this.scope = scope;
  }

  Value lower(Expr.Piecewise piecewise) {
    int defined = piecewise.cases().size() - 1;
    Expr.Case last = piecewise.cases().get(defined);
    if (last.condition().isPresent() || !(last.value() instanceof Expr.Undefined)) {
      return lower(piecewise, defined + 1, Branching.Kind.CASES, piecewise.span());
    }
    if (defined == 0) {
      throw Mistake.of(
          Code.BAD_DOMAIN,
          last.span(),
          "the function is defined nowhere",
          "add a case before this");
    }
    boolean passedOn = scope.caller().map(Caller::passesInputsOn).orElse(true);
    return lower(
        piecewise,
        defined,
        passedOn ? Branching.Kind.PARTIAL : Branching.Kind.CALLEE_DOMAIN,
        scope.caller().map(Caller::call).orElse(piecewise.span()));
  }

  private Value lower(Expr.Piecewise piecewise, int count, Branching.Kind kind, Span span) {
    List<Expr.Case> cases = piecewise.cases().subList(0, count);
    Expr.Case last = piecewise.cases().get(piecewise.cases().size() - 1);
    List<Lowered> lowered = scope.each(cases, arm -> lower(arm, arm.span().equals(last.span())));
    List<Value> values = lowered.stream().map(Lowered::value).toList();
    ValueShape shape = Algebra.common(values, i -> cases.get(i).value().span());
    scope.file().expansion().spend((count + 2L * Expansion.OBJECT) * (shape.size() + 2L), span);
    List<Branching.Arm> arms = lowered.stream().map(Lowered::arm).toList();
    Branching branching = new Branching(kind, arms, scope.file().place(span), scope.call());
    List<List<Affine>> spread =
        values.stream().map(value -> Value.of(shape, value::at).elements()).toList();
    return new Value(shape, scope.graph().picks(branching, spread));
  }

  private Lowered lower(Expr.Case arm, boolean last) {
    if (arm.value() instanceof Expr.Test && !(arm.condition().orElse(null) instanceof Expr.Test)) {
      throw Mistake.of(
          Code.MISPLACED,
          arm.span(),
          "a case has its condition first, and then its value",
          "write it as in: x < 0 -> 0;");
    }
    Optional<Condition> condition = scope.attempt(() -> condition(arm, last));
    Value value = scope.value(arm.value());
    return new Lowered(
        new Branching.Arm(condition.orElseThrow(Mistake::reported), scope.file().place(arm.span())),
        value);
  }

  private Condition condition(Expr.Case arm, boolean last) {
    if (arm.condition().isEmpty() && !last) {
      throw Mistake.of(
          Code.MISPLACED,
          arm.span(),
          "'otherwise' must be the last case",
          "move it below the others: the first case that holds wins");
    }
    return arm.condition().map(new Conditions(scope)::lower).orElse(Condition.ALWAYS);
  }

  private record Lowered(Branching.Arm arm, Value value) {}
}
