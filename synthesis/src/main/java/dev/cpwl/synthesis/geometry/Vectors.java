package dev.cpwl.synthesis.geometry;

import java.math.BigInteger;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/** Arithmetic on integer vectors, and their images in doubles. */
final class Vectors {
  /** Images stay within 2^±500, so that no product of two overflows or underflows. */
  private static final int MAX_EXPONENT = 500;

  private static final int KEPT_BITS = 128;

  private Vectors() {}

  static BigInteger[] unit(int length, int index) {
    BigInteger[] unit = new BigInteger[length];
    Arrays.setAll(unit, i -> i == index ? BigInteger.ONE : BigInteger.ZERO);
    return unit;
  }

  static BigInteger dot(BigInteger[] a, BigInteger[] b) {
    BigInteger sum = BigInteger.ZERO;
    for (int i = 0; i < a.length; i++) {
      sum = sum.add(a[i].multiply(b[i]));
    }
    return sum;
  }

  /** {@code s * a + t * b}. */
  static BigInteger[] combine(BigInteger s, BigInteger[] a, BigInteger t, BigInteger[] b) {
    BigInteger[] sum = new BigInteger[a.length];
    Arrays.setAll(sum, i -> s.multiply(a[i]).add(t.multiply(b[i])));
    return sum;
  }

  static BigInteger[] negate(BigInteger[] a) {
    BigInteger[] negated = new BigInteger[a.length];
    Arrays.setAll(negated, i -> a[i].negate());
    return negated;
  }

  /** The vector over a positive divisor of all its entries. */
  static BigInteger[] divide(BigInteger[] a, BigInteger divisor) {
    if (divisor.equals(BigInteger.ONE)) {
      return a;
    }
    BigInteger[] quotient = new BigInteger[a.length];
    Arrays.setAll(quotient, i -> a[i].divide(divisor));
    return quotient;
  }

  /** The shortest integer vector in the same direction. */
  static BigInteger[] primitive(BigInteger[] a) {
    BigInteger divisor = BigInteger.ZERO;
    for (int i = 0; i < a.length && !divisor.equals(BigInteger.ONE); i++) {
      divisor = a[i].gcd(divisor);
    }
    return divisor.signum() == 0 ? a : divide(a, divisor);
  }

  static BigInteger commonDenominator(BigFraction[] values) {
    BigInteger common = BigInteger.ONE;
    for (BigFraction value : values) {
      BigInteger denominator = value.getDenominator().abs();
      common = common.multiply(denominator.divide(denominator.gcd(common)));
    }
    return common;
  }

  static BigInteger[] numerators(BigFraction[] values, BigInteger denominator) {
    BigInteger[] numerators = new BigInteger[values.length];
    Arrays.setAll(
        numerators,
        i -> values[i].getNumerator().multiply(denominator.divide(values[i].getDenominator())));
    return numerators;
  }

  /**
   * Each entry over the denominator, within 4 parts in 2^53. An entry of extreme size becomes NaN,
   * which fails every comparison and so sends the question to exact arithmetic.
   */
  static double[] image(BigInteger[] a, BigInteger denominator) {
    int lowerShift = Math.max(0, denominator.bitLength() - KEPT_BITS);
    double lower = denominator.shiftRight(lowerShift).doubleValue();
    double[] image = new double[a.length];
    for (int i = 0; i < a.length; i++) {
      int shift = Math.max(0, a[i].bitLength() - KEPT_BITS);
      image[i] = Math.scalb(a[i].shiftRight(shift).doubleValue() / lower, shift - lowerShift);
      if (a[i].signum() != 0 && Math.abs(Math.getExponent(image[i])) > MAX_EXPONENT) {
        image[i] = Double.NaN;
      }
    }
    return image;
  }

  /**
   * The error of a dot product of images, relative to the sum of its terms' sizes. In units of
   * 2^-53: 4 for each image, 2 to subtract and multiply, 1 a term to add, and 4 to apply the bound.
   */
  static double roundoff(int length) {
    return (length + 14) * 0x1p-53;
  }
}
