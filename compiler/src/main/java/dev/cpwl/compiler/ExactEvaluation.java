package dev.cpwl.compiler;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.ProgramPart;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.synthesis.Synthesis;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Evaluates a function's proved circuit at one point, in fractions. */
final class ExactEvaluation {
  private final Synthesis function;
  private final Options options;

  ExactEvaluation(Synthesis function, Options options) {
    this.function = function;
    this.options = options;
  }

  /** The note, in a warning about points outside the domain, that says what their results are. */
  static String consequence(Outside outside) {
    return switch (outside) {
      case EXTRAPOLATE -> "results there are extrapolated, and nothing is proved of them";
      case CLAMP -> "results there are extrapolated, then kept within each output's range";
      case NAN -> "results there are NaN; --outside clamp or extrapolate gives a number";
    };
  }

  Optional<List<BigFraction>> at(List<BigFraction> point) {
    if (function.domain().condition().holds(test -> admits(test.form(), point))) {
      return Optional.of(values(point));
    }
    Signature signature = function.signature();
    String message =
        signature.describe(point) + " is outside the domain of '" + signature.name() + "'";
    options.warn(
        List.of(
            Diagnostic.warning(Code.OUTSIDE_DOMAIN, signature.span(), message)
                .withNote(consequence(options.outside))));
    return switch (options.outside) {
      case EXTRAPOLATE -> Optional.of(values(point));
      case CLAMP -> Optional.of(clamped(values(point)));
      case NAN -> Optional.empty();
    };
  }

  /**
   * Whether the generated code takes a point to be in a half-space. It rounds a bound on one input,
   * and allows any other half-space the rounding of its sum.
   */
  private static boolean admits(Affine halfSpace, List<BigFraction> point) {
    BigFraction height = halfSpace.evaluate(point::get);
    if (height.signum() <= 0 || halfSpace.isConstant()) {
      return height.signum() <= 0;
    }
    if (halfSpace.size() == 1) {
      double bound = halfSpace.constant().divide(halfSpace.weight(0)).negate().doubleValue();
      return Double.isFinite(bound) && point.get(halfSpace.variable(0)).doubleValue() == bound;
    }
    BigFraction size =
        IntStream.range(0, halfSpace.size())
            .mapToObj(
                term -> halfSpace.weight(term).multiply(point.get(halfSpace.variable(term))).abs())
            .reduce(halfSpace.constant().abs(), BigFraction::add);
    return height.compareTo(
            size.multiply(BigFraction.from(Precision.DOUBLE.allowance(point.size()))))
        <= 0;
  }

  private List<BigFraction> values(List<BigFraction> point) {
    return function.circuit().evaluate(point);
  }

  private List<BigFraction> clamped(List<BigFraction> values) {
    List<Interval> ranges =
        function.prove(Set.of(ProgramPart.RANGES)).program().ranges().orElseThrow();
    return IntStream.range(0, values.size())
        .mapToObj(i -> clamp(values.get(i), ranges.get(i)))
        .toList();
  }

  private static BigFraction clamp(BigFraction value, Interval range) {
    BigFraction raised = Numbers.max(value, range.low().orElse(value));
    return Numbers.min(raised, range.high().orElse(raised));
  }
}
