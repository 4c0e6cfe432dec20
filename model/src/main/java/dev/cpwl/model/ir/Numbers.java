package dev.cpwl.model.ir;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.apache.commons.numbers.fraction.BigFraction;

/** Exact numbers to and from decimals, doubles and text. The text is the same on every JDK. */
public final class Numbers {
  /** A fraction with more digits than this is shown as a rounded decimal. */
  private static final int SHOWN_DIGITS = 17;

  private static final int SMALL_FRACTION_BITS = 20;

  private static final MathContext UPWARDS = new MathContext(3, RoundingMode.CEILING);

  private Numbers() {}

  public static BigFraction of(BigDecimal decimal) {
    return decimal.scale() > 0
        ? BigFraction.of(decimal.unscaledValue(), BigInteger.TEN.pow(decimal.scale()))
        : BigFraction.of(decimal.toBigIntegerExact());
  }

  /**
   * A sum. Like {@link #subtract} and {@link #multiply}, it skips the reduction to lowest terms for
   * whole numbers.
   */
  public static BigFraction add(BigFraction a, BigFraction b) {
    return isWhole(a) && isWhole(b) && a.signum() != 0 && b.signum() != 0
        ? BigFraction.of(a.getNumerator().add(b.getNumerator()))
        : a.add(b);
  }

  public static BigFraction subtract(BigFraction a, BigFraction b) {
    if (b.signum() == 0) {
      return a;
    }
    return isWhole(a) && isWhole(b)
        ? BigFraction.of(a.getNumerator().subtract(b.getNumerator()))
        : a.subtract(b);
  }

  public static BigFraction multiply(BigFraction a, BigFraction b) {
    if (isOne(a) || isOne(b)) {
      return isOne(a) ? b : a;
    }
    return isWhole(a) && isWhole(b)
        ? BigFraction.of(a.getNumerator().multiply(b.getNumerator()))
        : a.multiply(b);
  }

  private static boolean isOne(BigFraction number) {
    return isWhole(number) && number.getNumerator().equals(BigInteger.ONE);
  }

  private static boolean isWhole(BigFraction number) {
    return number.getDenominator().equals(BigInteger.ONE);
  }

  /** The least common multiple of the denominators. */
  public static BigInteger commonDenominator(BigFraction[] values) {
    BigInteger common = BigInteger.ONE;
    for (BigFraction value : values) {
      common = lcm(common, value.getDenominator().abs());
    }
    return common;
  }

  /** The least common multiple of two positive numbers. It is quickest if it is the first. */
  public static BigInteger lcm(BigInteger a, BigInteger b) {
    if (a.equals(BigInteger.ONE)) {
      return b;
    }
    if (isShort(a) && isShort(b) && a.longValue() % b.longValue() == 0) {
      return a;
    }
    BigInteger rest = a.mod(b);
    return rest.signum() == 0 ? a : a.multiply(b.divide(b.gcd(rest)));
  }

  /** The quotient of a number and one of its divisors. */
  public static BigInteger quotient(BigInteger number, BigInteger divisor) {
    return number.bitLength() < Long.SIZE - 1 && isShort(divisor)
        ? BigInteger.valueOf(number.longValue() / divisor.longValue())
        : number.divide(divisor);
  }

  /** Some fractions times a common denominator. A numerator that stays the same is not copied. */
  public static BigInteger[] numerators(BigFraction[] values, BigInteger denominator) {
    BigInteger[] numerators = new BigInteger[values.length];
    for (int i = 0; i < values.length; i++) {
      BigInteger own = values[i].getDenominator();
      numerators[i] = values[i].getNumerator();
      if (numerators[i].signum() != 0 && !own.equals(denominator)) {
        numerators[i] = numerators[i].multiply(quotient(denominator, own));
      }
    }
    return numerators;
  }

  /** Whether a number fits a long, in which division is many times as quick. */
  private static boolean isShort(BigInteger number) {
    return number.bitLength() < Long.SIZE;
  }

  public static BigFraction min(BigFraction a, BigFraction b) {
    return a.compareTo(b) <= 0 ? a : b;
  }

  public static BigFraction max(BigFraction a, BigFraction b) {
    return a.compareTo(b) >= 0 ? a : b;
  }

  /** The least double that is not below a number. */
  public static double roundUp(BigFraction value) {
    double nearest = value.doubleValue();
    if (Double.isInfinite(nearest)) {
      return Math.max(nearest, -Double.MAX_VALUE);
    }
    return BigFraction.from(nearest).compareTo(value) < 0 ? Math.nextUp(nearest) : nearest;
  }

  /** The greatest double that is not above a number. */
  public static double roundDown(BigFraction value) {
    return 0 - roundUp(value.negate());
  }

  /** A number rounded to some significant digits. */
  public static BigFraction round(BigFraction value, int digits, RoundingMode mode) {
    return of(decimal(value, new MathContext(digits, mode)));
  }

  /** A number for people: exact as a decimal or small fraction, otherwise to 17 digits. */
  public static String format(BigFraction value) {
    BigDecimal decimal = decimal(value, new MathContext(SHOWN_DIGITS));
    BigInteger numerator = value.getNumerator().abs();
    BigInteger denominator = value.getDenominator().abs();
    if (!of(decimal).equals(value)
        && numerator.max(denominator).bitLength() <= SMALL_FRACTION_BITS) {
      return formatFraction(value);
    }
    return format(decimal);
  }

  /** A number with nothing rounded: as a decimal if it has a short one, otherwise as a fraction. */
  public static String formatExact(BigFraction value) {
    BigDecimal decimal = decimal(value, MathContext.DECIMAL128);
    return of(decimal).equals(value) ? format(decimal) : formatFraction(value);
  }

  private static String formatFraction(BigFraction value) {
    return (value.signum() < 0 ? "-" : "")
        + value.getNumerator().abs()
        + "/"
        + value.getDenominator().abs();
  }

  /**
   * The shortest decimal that reads back as the same double; {@code NaN} and infinities by name.
   */
  public static String format(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal exact = new BigDecimal(value);
    for (int digits = Math.abs(value) < Double.MIN_NORMAL ? 1 : 15; ; digits++) {
      String text = format(exact.round(new MathContext(digits)));
      if (Double.parseDouble(text) == value) {
        return text;
      }
    }
  }

  /** The same for a float. */
  public static String formatFloat(float value) {
    if (!Float.isFinite(value)) {
      return Float.toString(value);
    }
    for (int digits = 1; ; digits++) {
      String text = format(value, digits);
      if (Float.parseFloat(text) == value) {
        return text;
      }
    }
  }

  /** A double to some significant digits; {@code NaN} and infinities by name. */
  public static String format(double value, int digits) {
    return Double.isFinite(value)
        ? format(new BigDecimal(value, new MathContext(digits)))
        : format(value);
  }

  /** A decimal that other programs can read: exact up to 17 digits, and rounded beyond. */
  public static String formatDecimal(BigFraction value) {
    return format(decimal(value, new MathContext(SHOWN_DIGITS)));
  }

  /**
   * An upper bound, rounded up to three digits. The double just above such a decimal stands for it,
   * so that a bound of 1.7 is not shown as 1.71.
   */
  public static String formatBound(double bound) {
    return Double.isFinite(bound) && bound != 0
        ? format(new BigDecimal(Math.nextDown(bound), UPWARDS))
        : format(bound);
  }

  /** A count with commas between thousands. */
  public static String formatCount(long count) {
    return formatCount(BigInteger.valueOf(count));
  }

  /** A count with commas between thousands or, where that is too long to read, rounded up. */
  public static String formatCount(BigInteger count) {
    return count.compareTo(BigInteger.TEN.pow(15)) < 0
        ? String.format(Locale.ROOT, "%,d", count)
        : format(new BigDecimal(count, UPWARDS));
  }

  /** A decimal with all its digits, and an exponent only if it is very large or small. */
  public static String format(BigDecimal value) {
    BigDecimal digits = value.stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    return exponent >= -5 && exponent < 15
        ? digits.toPlainString()
        : digits.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }

  private static BigDecimal decimal(BigFraction value, MathContext context) {
    return new BigDecimal(value.getNumerator())
        .divide(new BigDecimal(value.getDenominator()), context);
  }
}
