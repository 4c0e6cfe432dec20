package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/** The closed set of numbers between two ends; an empty end is unbounded. */
public record Interval(Optional<BigFraction> low, Optional<BigFraction> high) {
  public static final Interval ALL = new Interval(Optional.empty(), Optional.empty());

  public static Interval of(BigFraction low, BigFraction high) {
    return new Interval(Optional.of(low), Optional.of(high));
  }

  /** An interval that holds every value of a form, given one for each of its variables. */
  public static Interval of(Affine form, IntFunction<Interval> variables) {
    Interval sum = of(form.constant(), form.constant());
    for (int term = 0; term < form.size() && !sum.equals(ALL); term++) {
      sum = sum.plus(variables.apply(form.variable(term)).times(form.weight(term)));
    }
    return sum;
  }

  public boolean isBounded() {
    return low.isPresent() && high.isPresent();
  }

  public Interval plus(Interval other) {
    return new Interval(
        low.flatMap(a -> other.low.map(a::add)), high.flatMap(a -> other.high.map(a::add)));
  }

  public Interval times(BigFraction factor) {
    if (factor.signum() == 0) {
      return of(factor, factor);
    }
    Optional<BigFraction> a = low.map(factor::multiply);
    Optional<BigFraction> b = high.map(factor::multiply);
    return factor.signum() > 0 ? new Interval(a, b) : new Interval(b, a);
  }

  /** The least interval that holds both. */
  public Interval hull(Interval other) {
    return new Interval(
        low.flatMap(a -> other.low.map(b -> Numbers.min(a, b))),
        high.flatMap(a -> other.high.map(b -> Numbers.max(a, b))));
  }
}
