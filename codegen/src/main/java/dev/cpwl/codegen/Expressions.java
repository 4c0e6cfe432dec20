package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import dev.cpwl.codegen.plan.SegmentPool;
import dev.cpwl.codegen.plan.Statements;
import dev.cpwl.codegen.plan.Step;
import dev.cpwl.model.ir.Extremum;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Spells out the right-hand sides of statements. */
final class Expressions implements Step.Visitor<CodeBlock> {
  private final Draft draft;
  private final Statements statements;
  private final SegmentPool curves;
  private final IntFunction<String> names;

  /** Takes the names of the inputs and statements. */
  Expressions(Draft draft, Statements statements, IntFunction<String> names) {
    this.draft = draft;
    this.statements = statements;
    this.curves = new SegmentPool(statements.plan());
    this.names = names;
  }

  CodeBlock of(int root) {
    return statements.plan().step(root).accept(this);
  }

  private CodeBlock operand(int value) {
    return statements.isInner(value) ? of(value) : CodeBlock.of("$L", names.apply(value));
  }

  @Override
  public CodeBlock sum(Step.Sum step) {
    if (step.terms().isEmpty()) {
      return CodeBlock.of("$L", draft.literal(step.constant()));
    }
    CodeBlock.Builder code = CodeBlock.builder();
    for (Step.Term term : step.terms()) {
      boolean first = code.isEmpty();
      code.add(first ? (term.weight() < 0 ? "-" : "") : sign(term.weight()));
      if (!term.isUnit()) {
        code.add("$L * ", draft.literal(Math.abs(term.weight())));
      }
      boolean nested =
          statements.isInner(term.value())
              && statements.plan().step(term.value()) instanceof Step.Sum
              && !(first && term.weight() == 1);
      code.add(nested ? "($L)" : "$L", operand(term.value()));
    }
    if (step.constant() != 0) {
      code.add(sign(step.constant()) + "$L", draft.literal(Math.abs(step.constant())));
    }
    return code.build();
  }

  private static String sign(double value) {
    return Math.copySign(1, value) < 0 ? "$W- " : "$W+ ";
  }

  @Override
  public CodeBlock extreme(Step.Extreme step) {
    return balanced(step.kind() == Extremum.Kind.MAX ? "max" : "min", step.operands());
  }

  private CodeBlock balanced(String method, List<Integer> operands) {
    if (operands.size() == 1) {
      return operand(operands.get(0));
    }
    int middle = (operands.size() + 1) / 2;
    return CodeBlock.of(
        "$T.$L($L,$W$L)",
        Math.class,
        method,
        balanced(method, operands.subList(0, middle)),
        balanced(method, operands.subList(middle, operands.size())));
  }

  @Override
  public CodeBlock abs(Step.Abs step) {
    return CodeBlock.of("$T.abs($L)", Math.class, operand(step.operand()));
  }

  @Override
  public CodeBlock lookup(Step.Lookup step) {
    return CodeBlock.of(
        "curve($L,$W$L, $L)",
        operand(step.operand()),
        draft.literal(step.segments().buckets().origin()),
        curves.arguments(step.segments()).stream()
            .map(String::valueOf)
            .collect(Collectors.joining(", ")));
  }
}
