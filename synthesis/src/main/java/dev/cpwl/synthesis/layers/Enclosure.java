package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An {@link Interval} in doubles that are rounded outwards, for the search, where fractions would
 * be too slow. An end may be infinite. An end of 0 stays 0 through sums and products, so that a sum
 * of neurons keeps its sign.
 */
record Enclosure(double low, double high) {
  static final Enclosure ALL = new Enclosure(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  static Enclosure of(BigFraction value) {
    double nearest = value.doubleValue();
    return value.signum() == 0
        ? new Enclosure(0, 0)
        : new Enclosure(Math.nextDown(nearest), Math.nextUp(nearest));
  }

  static Enclosure of(Interval interval) {
    Budget.UNLIMITED.check();
    return new Enclosure(interval.lowAsDouble(), interval.highAsDouble());
  }

  /** Bounds on a form, given bounds on its variables. */
  static Enclosure of(Affine form, IntFunction<Enclosure> variables) {
    Enclosure sum = of(form.constant());
    for (int term = 0; term < form.size(); term++) {
      sum = sum.plus(variables.apply(form.variable(term)).times(form.weight(term)));
    }
    return sum;
  }

  /** Whether an end is so large that it says nothing of the typical values. */
  boolean isVast() {
    return Math.max(-low, high) > 0x1p53;
  }

  Enclosure plus(Enclosure other) {
    return new Enclosure(sumBelow(low, other.low), -sumBelow(-high, -other.high));
  }

  Enclosure negate() {
    return new Enclosure(-high, -low);
  }

  Enclosure times(BigFraction factor) {
    Enclosure signed = factor.signum() < 0 ? negate() : this;
    if (equals(ALL) || Direction.isUnit(factor)) {
      return signed;
    }
    Enclosure size = factor.signum() < 0 ? of(factor).negate() : of(factor);
    return new Enclosure(size.productBelow(signed.low), -size.productBelow(-signed.high));
  }

  /** Bounds on the larger of two values. */
  Enclosure max(Enclosure other) {
    return new Enclosure(Math.max(low, other.low), Math.max(high, other.high));
  }

  /** The tighter of two bounds on one value. */
  Enclosure meet(Enclosure other) {
    return new Enclosure(Math.max(low, other.low), Math.min(high, other.high));
  }

  Interval interval() {
    return new Interval(end(low), end(high));
  }

  private static Optional<BigFraction> end(double end) {
    return Double.isFinite(end) ? Optional.of(BigFraction.from(end)) : Optional.empty();
  }

  Enclosure relu() {
    return max(new Enclosure(0, 0));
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
