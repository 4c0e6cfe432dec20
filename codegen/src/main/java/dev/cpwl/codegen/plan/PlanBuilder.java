package dev.cpwl.codegen.plan;

import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Precision;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** Builds a plan in which equal steps are shared and none is dead. */
final class PlanBuilder {
  private final Precision precision;
  private final int inputs;
  private final List<Step> steps = new ArrayList<>();
  private final Map<Step, Integer> values = new HashMap<>();
  private final Map<Integer, String> names = new HashMap<>();

  PlanBuilder(Precision precision, int inputs) {
    this.precision = precision;
    this.inputs = inputs;
  }

  /** A builder that extends a plan. The plan's values keep their indices. */
  PlanBuilder(Plan plan) {
    this(plan.precision(), plan.inputs());
    steps.addAll(plan.steps());
    names.putAll(plan.names());
  }

  Precision precision() {
    return precision;
  }

  /** The value of a step. */
  int add(Step step) {
    if (step instanceof Step.Sum sum && sum.isCopy()) {
      return sum.terms().get(0).value();
    }
    return values.computeIfAbsent(step, this::append);
  }

  /** Names a value, unless it has a name. */
  void name(int value, String name) {
    names.putIfAbsent(value, name);
  }

  /** The value of some terms plus a constant. */
  int sum(List<Step.Term> terms, BigFraction constant) {
    return add(Step.Sum.of(terms, constant, precision));
  }

  int constant(BigFraction value) {
    return sum(List.of(), value);
  }

  /** The value of {@code value - origin}, which is exact for a value near a rounded origin. */
  int offset(int value, BigFraction origin) {
    return sum(List.of(term(BigFraction.ONE, value)), origin.negate());
  }

  Step.Term term(BigFraction weight, int value) {
    return term(weight, value, 0);
  }

  /** The value of {@code height + slope * (value - anchor)}, with the slope nudged. */
  int line(int value, BigFraction anchor, BigFraction height, BigFraction slope, int nudge) {
    return sum(List.of(term(slope, offset(value, anchor), nudge)), height);
  }

  /** A term whose weight is the nearest number, moved by some ulps away from 0. */
  Step.Term term(BigFraction weight, int value, int nudge) {
    return new Step.Term(nudged(precision.round(weight), nudge), value, Math.abs(nudge));
  }

  double nudged(double weight, int nudge) {
    double size = Math.abs(weight);
    for (int step = 0; step < Math.abs(nudge) && size > 0 && size < precision.max(); step++) {
      size = nudge > 0 ? precision.next(size) : precision.previous(size);
    }
    return Math.copySign(size, weight);
  }

  /** The same value, but 0 in place of -0. */
  int unsigned(int value) {
    return add(new Step.Sum(List.of(new Step.Term(1, value)), 0, 0));
  }

  int extreme(Extremum.Kind kind, List<Integer> operands) {
    List<Integer> distinct = operands.stream().distinct().toList();
    return distinct.size() == 1 ? distinct.get(0) : add(new Step.Extreme(kind, distinct));
  }

  /** The plan of the steps that some outputs need. */
  Plan build(List<Integer> results) {
    BitSet live = new BitSet();
    List<Integer> outputs = new ArrayList<>();
    for (int result : results) {
      boolean own = result >= inputs && !live.get(result) && !operandsOf(result).isEmpty();
      int output = own ? result : append(Step.Sum.copyOf(result));
      live.set(output);
      outputs.add(output);
    }
    live.set(0, inputs);
    for (int value = live.length() - 1; value >= inputs; value = live.previousSetBit(value - 1)) {
      operandsOf(value).forEach(live::set);
    }
    int[] kept = live.stream().toArray();
    IntUnaryOperator renumber = value -> Arrays.binarySearch(kept, value);
    return new Plan(
        precision,
        inputs,
        live.stream().skip(inputs).mapToObj(v -> steps.get(v - inputs).map(renumber)).toList(),
        outputs.stream().map(renumber::applyAsInt).toList(),
        names.keySet().stream()
            .filter(live::get)
            .collect(Collectors.toMap(renumber::applyAsInt, names::get)));
  }

  private List<Integer> operandsOf(int value) {
    return steps.get(value - inputs).operands();
  }

  private int append(Step step) {
    steps.add(step);
    return inputs + steps.size() - 1;
  }
}
