package dev.cpwl.synthesis.tolerances;

import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/** Rounds nonnegative numbers to powers of ten or to few significant digits. */
final class RoundNumbers {
  private RoundNumbers() {}

  /** The largest number of two digits that is clearly below a number. */
  static double twoDigitsBelow(double number) {
    return shortened(0.9999 * number).round(new MathContext(2, RoundingMode.FLOOR)).doubleValue();
  }

  /** The short decimal that a double stands for. */
  static BigFraction exact(double number) {
    return Numbers.of(shortened(number));
  }

  static BigFraction digitBelow(double number) {
    return Numbers.of(shortened(number).round(new MathContext(1, RoundingMode.FLOOR)));
  }

  static BigFraction digitAbove(double number) {
    return Numbers.of(shortened(number).round(new MathContext(1, RoundingMode.CEILING)));
  }

  static BigFraction powerBelow(double number) {
    BigDecimal digits = shortened(number);
    return digits.signum() == 0
        ? BigFraction.ZERO
        : BigFraction.of(10).pow(digits.precision() - digits.scale() - 1);
  }

  static BigFraction powerAbove(double number) {
    BigFraction below = powerBelow(number);
    return Numbers.of(shortened(number)).equals(below) ? below : below.multiply(10);
  }

  /** Rounds to six digits, so that the double nearest 0.001 counts as a power of ten. */
  private static BigDecimal shortened(double number) {
    return new BigDecimal(Math.min(number, Double.MAX_VALUE), new MathContext(6));
  }
}
