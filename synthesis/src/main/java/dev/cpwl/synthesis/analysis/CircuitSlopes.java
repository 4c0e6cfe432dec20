package dev.cpwl.synthesis.analysis;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Bounds the slopes of a circuit by the chain rule in interval arithmetic. A circuit is continuous
 * on the whole space, so these bounds also hold across the gaps in a function's domain. A grid gets
 * no bound.
 */
final class CircuitSlopes {
  private static final MathContext UPWARDS = new MathContext(20, RoundingMode.CEILING);

  private CircuitSlopes() {}

  /** For each output, an interval that holds its slope along an input everywhere. */
  static List<Interval> along(int input, Circuit circuit, Budget budget) {
    return propagate(circuit, form -> exactly(form.weightOf(input)), budget);
  }

  /** For each output, a Lipschitz constant in the Euclidean norm, which may be infinite. */
  static List<Double> lipschitz(Circuit circuit, Budget budget) {
    Function<Affine, Interval> inAnyDirection =
        form -> {
          double norm = gradientNorm(form, circuit.inputs());
          return Double.isFinite(norm)
              ? Interval.of(BigFraction.from(-norm), BigFraction.from(norm))
              : Interval.ALL;
        };
    return propagate(circuit, inAnyDirection, budget).stream()
        .map(slopes -> Math.max(-slopes.lowAsDouble(), slopes.highAsDouble()))
        .toList();
  }

  /** The Euclidean norm of the weights that a form gives to the inputs, rounded up. */
  static double gradientNorm(Affine form, int inputs) {
    BigFraction square =
        IntStream.range(0, form.size())
            .filter(term -> form.variable(term) < inputs)
            .mapToObj(term -> form.weight(term).pow(2))
            .reduce(BigFraction.ZERO, Numbers::add);
    BigDecimal above =
        new BigDecimal(square.getNumerator())
            .divide(new BigDecimal(square.getDenominator()), UPWARDS);
    return Numbers.roundUp(Numbers.of(above.sqrt(UPWARDS)));
  }

  /** The outputs' slopes, given the slope that a form has from its inputs alone. */
  private static List<Interval> propagate(
      Circuit circuit, Function<Affine, Interval> ofInputs, Budget budget) {
    int inputs = circuit.inputs();
    List<Interval> gates = new ArrayList<>();
    Function<Affine, Interval> slopeOf =
        form -> {
          budget.check();
          return IntStream.range(0, form.size())
              .filter(term -> form.variable(term) >= inputs)
              .mapToObj(term -> gates.get(form.variable(term) - inputs).times(form.weight(term)))
              .reduce(ofInputs.apply(form), Interval::plus);
        };
    circuit.gates().forEach(gate -> gates.add(through(gate, slopeOf).rounded()));
    return circuit.outputs().stream().map(slopeOf).toList();
  }

  private static Interval through(Gate gate, Function<Affine, Interval> slopeOf) {
    if (gate instanceof Curve curve) {
      Interval inner = slopeOf.apply(curve.argument());
      return IntStream.rangeClosed(0, curve.line().size())
          .mapToObj(segment -> inner.times(curve.line().slope(segment)))
          .reduce(Interval::hull)
          .orElseThrow();
    }
    return gate instanceof Extremum
        ? gate.operands().stream().map(slopeOf).reduce(Interval::hull).orElseThrow()
        : Interval.ALL;
  }

  private static Interval exactly(BigFraction value) {
    return Interval.of(value, value);
  }
}
