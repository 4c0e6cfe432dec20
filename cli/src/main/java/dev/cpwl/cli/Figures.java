package dev.cpwl.cli;

import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.apache.commons.numbers.fraction.BigFraction;

/** Numbers as the command prints them. */
final class Figures {
  private static final MathContext ROUNDED_UP = new MathContext(3, RoundingMode.UP);
  private static final MathContext PLAIN_DIGITS = new MathContext(15);
  private static final MathContext DOUBLE_DIGITS = new MathContext(17);

  private Figures() {}

  static String grouped(long number) {
    return grouped(BigInteger.valueOf(number));
  }

  /** With commas between thousands or, where that is too long to read, rounded up. */
  static String grouped(BigInteger number) {
    return number.compareTo(BigInteger.TEN.pow(15)) < 0
        ? String.format(Locale.ROOT, "%,d", number)
        : Numbers.format(new BigDecimal(number, ROUNDED_UP));
  }

  /** An error bound, rounded up to three digits. */
  static String bound(double bound) {
    return rounded(bound, ROUNDED_UP);
  }

  /** A double without its last bits: 1.7, rounded up to a double, is 1.7000000000000002. */
  static String plain(double value) {
    return rounded(value, PLAIN_DIGITS);
  }

  private static String rounded(double value, MathContext digits) {
    return Double.isFinite(value)
        ? Numbers.format(new BigDecimal(value, PLAIN_DIGITS).round(digits))
        : Numbers.format(value);
  }

  /** A decimal that other programs can read: exact up to 17 digits, and rounded beyond. */
  static String decimal(BigFraction value) {
    return Numbers.format(
        new BigDecimal(value.getNumerator())
            .divide(new BigDecimal(value.getDenominator()), DOUBLE_DIGITS));
  }
}
