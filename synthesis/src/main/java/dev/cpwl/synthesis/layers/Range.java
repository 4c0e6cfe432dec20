package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Bounds on a value, in doubles that are rounded outwards. An end may be infinite. An end of 0
 * stays 0 through sums and products, so that a sum of neurons keeps its sign.
 */
record Range(double low, double high) {
  static Range of(BigFraction value) {
    double nearest = value.doubleValue();
    return value.signum() == 0
        ? new Range(0, 0)
        : new Range(Math.nextDown(nearest), Math.nextUp(nearest));
  }

  static Range of(Interval interval) {
    return new Range(
        interval.low().map(Numbers::roundDown).orElse(Double.NEGATIVE_INFINITY),
        interval.high().map(Numbers::roundUp).orElse(Double.POSITIVE_INFINITY));
  }

  /** Bounds on a form, given bounds on its variables. */
  static Range of(Affine form, IntFunction<Range> variables) {
    Range sum = of(form.constant());
    for (int term = 0; term < form.size(); term++) {
      sum = sum.plus(variables.apply(form.variable(term)).times(form.weight(term)));
    }
    return sum;
  }

  Range plus(Range other) {
    return new Range(sumBelow(low, other.low), -sumBelow(-high, -other.high));
  }

  Range negate() {
    return new Range(-high, -low);
  }

  Range times(BigFraction factor) {
    Range signed = factor.signum() < 0 ? negate() : this;
    if (Direction.isUnit(factor)) {
      return signed;
    }
    Range size = factor.signum() < 0 ? of(factor).negate() : of(factor);
    return new Range(size.productBelow(signed.low), -size.productBelow(-signed.high));
  }

  /** Bounds on the larger of two values. */
  Range max(Range other) {
    return new Range(Math.max(low, other.low), Math.max(high, other.high));
  }

  /** The tighter of two bounds on one value. */
  Range meet(Range other) {
    return new Range(Math.max(low, other.low), Math.min(high, other.high));
  }

  Range hull(Range other) {
    return new Range(Math.min(low, other.low), Math.max(high, other.high));
  }

  Interval interval() {
    return new Interval(end(low), end(high));
  }

  private static Optional<BigFraction> end(double end) {
    return Double.isFinite(end) ? Optional.of(BigFraction.from(end)) : Optional.empty();
  }

  Range relu() {
    return max(new Range(0, 0));
  }

  // A sum of doubles that rounds to 0 is exactly 0.
  private static double sumBelow(double a, double b) {
    double sum = a + b;
    return a == 0 || b == 0 || sum == 0 ? sum : Math.nextDown(sum);
  }

  /** A lower bound on {@code end} times a positive number that lies in this range. */
  private double productBelow(double end) {
    if (end < 0) {
      return Math.nextDown(end * high);
    }
    return end == 0 ? 0 : Math.max(0, Math.nextDown(end * low));
  }
}
