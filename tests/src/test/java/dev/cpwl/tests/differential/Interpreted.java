package dev.cpwl.tests.differential;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interpreter;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Promises from the exact interpreter, which reads a program as it was written. */
final class Interpreted {
  /**
   * How far outside a half-space, as a share of its form's terms, no allowance for rounding
   * reaches.
   */
  private static final double CLEAR = 1e-6;

  /** A step too short to cross a hyperplane that it does not start on. */
  private static final BigFraction HAIR = BigFraction.of(10).pow(-90);

  /** A total function has a value in a crack, but the interpreter cannot say which. */
  private static final Promise UNKNOWN = new Promise(Promise.Place.INSIDE, List.of());

  private final Definition function;

  private Interpreted(Definition function) {
    this.function = function;
  }

  static Sample sample(
      String text, Verdict verdict, List<List<BigFraction>> points, double magnitude) {
    Definition function = new CpwlCompiler().parse(text).definition(Optional.empty());
    return new Sample(
        text, verdict, function.tolerance(), points, new Interpreted(function)::at, magnitude);
  }

  private Promise at(List<BigFraction> point) {
    if (function.halfSpaces().stream()
        .anyMatch(halfSpace -> halfSpace.evaluate(point::get).signum() > 0)) {
      return function.halfSpaces().stream().anyMatch(halfSpace -> isClearOf(halfSpace, point))
          ? Promise.OUTSIDE
          : Promise.GRAZING;
    }
    return Interpreter.evaluate(function.graph(), point)
        .or(() -> function.tolerance().signum() == 0 ? limitAt(point) : Optional.empty())
        .map(Promise::of)
        .orElse(function.graph().partial().isEmpty() ? UNKNOWN : Promise.NONE);
  }

  private static boolean isClearOf(Affine halfSpace, List<BigFraction> point) {
    double terms =
        halfSpace
            .variables()
            .mapToDouble(i -> Math.abs(halfSpace.weightOf(i).multiply(point.get(i)).doubleValue()))
            .sum();
    return halfSpace.evaluate(point::get).doubleValue() > CLEAR * terms;
  }

  /** The value with which continuity fills a boundary: the function is straight along a hair. */
  private Optional<List<BigFraction>> limitAt(List<BigFraction> point) {
    Optional<List<BigFraction>> near = beside(point, HAIR);
    return beside(point, HAIR.multiply(2))
        .flatMap(
            far ->
                near.map(
                    values ->
                        IntStream.range(0, far.size())
                            .mapToObj(i -> values.get(i).multiply(2).subtract(far.get(i)))
                            .toList()));
  }

  private Optional<List<BigFraction>> beside(List<BigFraction> point, BigFraction step) {
    return Interpreter.evaluate(
        function.graph(),
        IntStream.range(0, point.size())
            .mapToObj(i -> point.get(i).add(step.divide(101L * i + 1)))
            .toList());
  }
}
