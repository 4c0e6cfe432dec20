package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Lets;
import dev.cpwl.model.ir.Precision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds the source's {@link Lets} that are the part of an input in a bracket. The circuit of a
 * function of one input is a curve, and has none of the source's gates, but a {@link ClampSum}
 * works those parts out again.
 */
final class LetClamps {
  private final Map<Integer, Clamp> clamps = new HashMap<>();

  /** The value {@code clamp(input, range) + offset}. */
  private record Clamp(int input, Interval range, BigFraction offset) {
    Clamp plus(BigFraction more) {
      return new Clamp(input, range, offset.add(more));
    }

    /** Its max or min with a constant. */
    Clamp bounded(Extremum.Kind kind, BigFraction limit) {
      Interval end = Interval.of(limit.subtract(offset), limit.subtract(offset));
      return new Clamp(input, kind == Extremum.Kind.MAX ? range.max(end) : range.min(end), offset);
    }

    /** A plan's numbers are rounded, so clamps are compared as the plan would have them. */
    List<Object> rounded(Precision precision) {
      DoubleUnaryOperator narrow = x -> precision == Precision.FLOAT ? (float) x : x;
      return List.of(
          input,
          range.low().map(end -> narrow.applyAsDouble(end.doubleValue())),
          range.high().map(end -> narrow.applyAsDouble(end.doubleValue())),
          narrow.applyAsDouble(offset.doubleValue()));
    }
  }

  private LetClamps(int inputs) {
    for (int input = 0; input < inputs; input++) {
      clamps.put(input, new Clamp(input, Interval.ALL, BigFraction.ZERO));
    }
  }

  /** The name of each step of a plan that is such a let. */
  static Map<Integer, String> of(Lets lets, Plan plan) {
    Graph graph = lets.graph();
    LetClamps source = new LetClamps(graph.inputs());
    for (int signal = graph.inputs(); signal < graph.signals(); signal++) {
      if (graph.node(signal) instanceof Extremum gate) {
        source.add(signal, gate.kind(), gate.operands());
      }
    }
    Map<List<Object>, String> written = new HashMap<>();
    for (Lets.Value let : lets.values()) {
      source
          .of(let.form())
          .ifPresent(clamp -> written.putIfAbsent(clamp.rounded(plan.precision()), let.name()));
    }
    LetClamps steps = new LetClamps(plan.inputs());
    Map<Integer, String> names = new HashMap<>();
    for (int value = plan.inputs(); value < plan.size(); value++) {
      steps.add(value, plan);
      Clamp clamp = steps.clamps.get(value);
      if (clamp != null) {
        names.computeIfAbsent(value, key -> written.get(clamp.rounded(plan.precision())));
      }
    }
    return names;
  }

  private void add(int value, Plan plan) {
    if (plan.step(value) instanceof Step.Extreme step) {
      List<Affine> operands =
          step.operands().stream()
              .map(
                  v ->
                      plan.isConstant(v) ? Affine.of(constant(plan.step(v))) : Affine.ofVariable(v))
              .toList();
      add(value, step.kind(), operands);
    } else if (plan.step(value) instanceof Step.Sum sum
        && sum.terms().size() == 1
        && sum.terms().get(0).weight() == 1) {
      of(Affine.ofVariable(sum.terms().get(0).value()).plus(constant(sum)))
          .ifPresent(clamp -> clamps.put(value, clamp));
    }
  }

  private static BigFraction constant(Step sum) {
    return BigFraction.from(((Step.Sum) sum).constant());
  }

  private void add(int value, Extremum.Kind kind, List<Affine> operands) {
    for (int side = 0; side < 2 && operands.size() == 2; side++) {
      Affine limit = operands.get(1 - side);
      of(operands.get(side))
          .filter(clamp -> limit.isConstant())
          .ifPresent(clamp -> clamps.put(value, clamp.bounded(kind, limit.constant())));
    }
  }

  private Optional<Clamp> of(Affine form) {
    return form.size() == 1 && form.weight(0).equals(BigFraction.ONE)
        ? Optional.ofNullable(clamps.get(form.variable(0)))
            .map(clamp -> clamp.plus(form.constant()))
        : Optional.empty();
  }
}
