package dev.cpwl.codegen.plan;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A plan grouped into statements. Constants, and steps that only one other step reads, are written
 * inside their reader's expression while it stays within a budget.
 */
public final class Statements {
  /** An expression of this weight still reads as one line of source, or two. */
  private static final int LINE = 8;

  /** C2 vectorises a loop only if it may unroll it, which it does for a body of this weight. */
  private static final int LOOP_BODY = 10;

  private final Plan plan;
  private final BitSet inner = new BitSet();

  private Statements(Plan plan, int budget) {
    this.plan = plan;
    int[] uses = plan.uses();
    int[] weight = new int[plan.size()];
    for (int value = plan.inputs(); value < plan.size(); value++) {
      inner.set(value, plan.isConstant(value));
      weight[value] = weightOf(plan.step(value));
      for (int operand : plan.step(value).operands()) {
        // An output counts as a use, so it is never inner.
        if (operand >= plan.inputs()
            && uses[operand] == 1
            && weight[value] + weight[operand] <= budget) {
          inner.set(operand);
          weight[value] += weight[operand];
        }
      }
    }
  }

  /** Statements for one point at a time. */
  static Statements lines(Plan plan) {
    return new Statements(Narrowing.of(plan, 64, 4), LINE);
  }

  /** Statements that are each the body of a loop over many points. */
  static Statements loops(Plan plan) {
    return new Statements(Narrowing.of(plan, LOOP_BODY / 2, 2), LOOP_BODY);
  }

  private static int weightOf(Step step) {
    if (step instanceof Step.Sum sum) {
      return sum.terms().stream().mapToInt(term -> term.isUnit() ? 1 : 2).sum();
    }
    return step.operands().size();
  }

  public Plan plan() {
    return plan;
  }

  /** The values that have a statement, in order. */
  public List<Integer> roots() {
    return IntStream.range(plan.inputs(), plan.size()).filter(v -> !inner.get(v)).boxed().toList();
  }

  /** Whether a value is written out where it is read. */
  public boolean isInner(int value) {
    return inner.get(value);
  }

  /** The inputs and earlier statements that a statement reads, each once. */
  public List<Integer> reads(int root) {
    return leaves(root).distinct().toList();
  }

  private Stream<Integer> leaves(int value) {
    return plan.step(value).operands().stream()
        .flatMap(operand -> isInner(operand) ? leaves(operand) : Stream.of(operand));
  }

  /** The steps that make up a statement. */
  Stream<Step> steps(int root) {
    Step step = plan.step(root);
    return Stream.concat(
        Stream.of(step), step.operands().stream().filter(this::isInner).flatMap(this::steps));
  }

  /** A place for every input and statement. */
  public Slots slots() {
    return new Slots(plan, roots(), this::reads);
  }
}
