package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An {@link Interval} in doubles that are rounded outwards, for the search, where fractions would
 * be too slow. An end may be infinite. An end of 0 stays 0 through sums and products, so that a sum
 * of neurons keeps its sign.
 */
record DoubleInterval(double low, double high) {
  static final DoubleInterval ALL =
      new DoubleInterval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  static DoubleInterval of(BigFraction value) {
    double nearest = value.doubleValue();
    return value.signum() == 0
        ? new DoubleInterval(0, 0)
        : new DoubleInterval(Math.nextDown(nearest), Math.nextUp(nearest));
  }

  static DoubleInterval of(Interval interval) {
    Budget.UNLIMITED.check();
    return new DoubleInterval(interval.lowAsDouble(), interval.highAsDouble());
  }

  /** Bounds on a form, given bounds on its variables. */
  static DoubleInterval of(Affine form, IntFunction<DoubleInterval> variables) {
    DoubleInterval sum = of(form.constant());
    for (int term = 0; term < form.size(); term++) {
      sum = sum.plus(variables.apply(form.variable(term)).times(form.weight(term)));
    }
    return sum;
  }

  /** Whether an end is so large that it says nothing of the typical values. */
  boolean isVast() {
    return Math.max(-low, high) > 0x1p53;
  }

  DoubleInterval plus(DoubleInterval other) {
    return new DoubleInterval(sumBelow(low, other.low), -sumBelow(-high, -other.high));
  }

  DoubleInterval negate() {
    return new DoubleInterval(-high, -low);
  }

  DoubleInterval times(BigFraction factor) {
    DoubleInterval signed = factor.signum() < 0 ? negate() : this;
    if (equals(ALL) || Direction.isUnit(factor)) {
      return signed;
    }
    DoubleInterval size = factor.signum() < 0 ? of(factor).negate() : of(factor);
    return new DoubleInterval(size.productBelow(signed.low), -size.productBelow(-signed.high));
  }

  /** Bounds on the larger of two values. */
  DoubleInterval max(DoubleInterval other) {
    return new DoubleInterval(Math.max(low, other.low), Math.max(high, other.high));
  }

  /** The tighter of two bounds on one value. */
  DoubleInterval meet(DoubleInterval other) {
    return new DoubleInterval(Math.max(low, other.low), Math.min(high, other.high));
  }

  Interval interval() {
    return Interval.between(low, high);
  }

  DoubleInterval relu() {
    return max(new DoubleInterval(0, 0));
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
