package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The multiples of a power of ten, to which numbers are rounded so that they are short to write.
 */
record DecimalStep(int exponent) {
  /** The largest power of ten that is at most a positive number. */
  static DecimalStep atMost(double size) {
    BigDecimal digits = new BigDecimal(Math.min(size, Double.MAX_VALUE), new MathContext(6));
    return new DecimalStep(digits.precision() - digits.scale() - 1);
  }

  double size() {
    return BigDecimal.ONE.scaleByPowerOfTen(exponent).doubleValue();
  }

  DecimalStep finer() {
    return new DecimalStep(exponent - 1);
  }

  BigFraction round(BigFraction value) {
    return round(value, RoundingMode.HALF_EVEN);
  }

  BigFraction round(BigFraction value, RoundingMode mode) {
    return Numbers.of(
        new BigDecimal(value.getNumerator())
            .divide(new BigDecimal(value.getDenominator()), -exponent, mode));
  }

  /** The nearest multiple in an interval or, if it holds none, the nearest number in it. */
  BigFraction roundWithin(BigFraction value, Interval range) {
    BigFraction rounded = round(value);
    if (clamp(rounded, range).equals(rounded)) {
      return rounded;
    }
    return clamp(rounded, inside(range));
  }

  /** An interval with its ends rounded inwards; the same interval if it holds no multiple. */
  Interval inside(Interval range) {
    Interval inner =
        new Interval(
            range.low().map(low -> round(low, RoundingMode.CEILING)),
            range.high().map(high -> round(high, RoundingMode.FLOOR)));
    return inner.isBounded() && inner.low().orElseThrow().compareTo(inner.high().orElseThrow()) > 0
        ? range
        : inner;
  }

  static BigFraction clamp(BigFraction value, Interval range) {
    BigFraction raised = range.low().map(low -> Numbers.max(low, value)).orElse(value);
    return range.high().map(high -> Numbers.min(high, raised)).orElse(raised);
  }
}
