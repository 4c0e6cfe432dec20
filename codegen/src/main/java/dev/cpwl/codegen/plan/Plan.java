package dev.cpwl.codegen.plan;

import dev.cpwl.model.ir.Precision;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Straight-line floating-point code. Values below {@code inputs} are the inputs, and value {@code
 * inputs + i} is step {@code i}, which reads only lower values. No step is dead, and each output is
 * a step of its own.
 *
 * @param names what the source calls some of the values
 */
public record Plan(
    Precision precision,
    int inputs,
    List<Step> steps,
    List<Integer> outputs,
    Map<Integer, String> names) {
  public Plan {
    steps = List.copyOf(steps);
    outputs = List.copyOf(outputs);
    names = Map.copyOf(names);
  }

  /** The same with other names. */
  Plan named(Map<Integer, String> others) {
    return new Plan(precision, inputs, steps, outputs, others);
  }

  /** The number of values. */
  public int size() {
    return inputs + steps.size();
  }

  /** The step that gives a value other than an input. */
  public Step step(int value) {
    return steps.get(value - inputs);
  }

  public boolean isConstant(int value) {
    return value >= inputs && step(value) instanceof Step.Sum sum && sum.terms().isEmpty();
  }

  /** The number of times that any step reads any value: the measure of a plan's size. */
  public long operands() {
    return steps.stream().mapToLong(step -> step.operands().size()).sum();
  }

  /** How often each value is read, by a step or as an output. */
  public int[] uses() {
    int[] uses = new int[size()];
    steps.forEach(step -> step.operands().forEach(operand -> uses[operand]++));
    outputs.forEach(output -> uses[output]++);
    return uses;
  }

  /** A value, and all that it is computed from. */
  BitSet needed(int value) {
    BitSet needed = new BitSet();
    needed.set(value);
    for (int at = value; at >= inputs; at = needed.previousSetBit(at - 1)) {
      step(at).operands().forEach(needed::set);
    }
    return needed;
  }

  /** The plan of one output alone, which gives the same bits. */
  public Plan only(int output) {
    return new PlanBuilder(this).build(List.of(outputs.get(output)));
  }

  /** The tables that the steps search, each once. */
  public List<Segments> tables() {
    return steps.stream()
        .flatMap(step -> step instanceof Step.Lookup l ? Stream.of(l.segments()) : Stream.empty())
        .distinct()
        .toList();
  }

  /** The grids that the steps search, each once. */
  public List<GridValues> grids() {
    return steps.stream()
        .flatMap(
            step -> step instanceof Step.Interpolation i ? Stream.of(i.grid()) : Stream.empty())
        .distinct()
        .toList();
  }

  /** Whether any step searches. */
  public boolean searches() {
    return !tables().isEmpty() || !grids().isEmpty();
  }

  /**
   * The plan that results from passing each step, in some order of evaluation, through a rule that
   * adds its replacement to a builder and gives that value.
   */
  Plan rewrite(IntStream order, BiFunction<PlanBuilder, Step, Integer> rule) {
    PlanBuilder builder = new PlanBuilder(precision, inputs);
    int[] renamed = IntStream.range(0, size()).toArray();
    order.forEachOrdered(
        value -> renamed[value] = rule.apply(builder, step(value).map(old -> renamed[old])));
    new TreeMap<>(names).forEach((value, name) -> builder.name(renamed[value], name));
    return builder.build(outputs.stream().map(output -> renamed[output]).toList());
  }
}
