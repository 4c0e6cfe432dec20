package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import java.math.BigInteger;
import java.util.Arrays;

/** Arithmetic on integer vectors, and their images in doubles. */
final class Vectors {
  private Vectors() {}

  static BigInteger[] unit(int length, int index) {
    BigInteger[] unit = new BigInteger[length];
    Arrays.setAll(unit, i -> i == index ? BigInteger.ONE : BigInteger.ZERO);
    return unit;
  }

  static BigInteger dot(BigInteger[] a, BigInteger[] b) {
    Budget.UNLIMITED.check();
    BigInteger sum = BigInteger.ZERO;
    for (int i = 0; i < a.length; i++) {
      sum = sum.add(a[i].multiply(b[i]));
    }
    return sum;
  }

  static BigInteger dot(Row row, BigInteger[] vector) {
    BigInteger sum = BigInteger.ZERO;
    for (int i = 0; i < vector.length; i++) {
      sum = sum.add(row.entry(i).multiply(vector[i]));
    }
    return sum;
  }

  /** {@code s * a + t * b}. */
  static BigInteger[] combine(BigInteger s, BigInteger[] a, BigInteger t, BigInteger[] b) {
    Budget.UNLIMITED.check();
    BigInteger[] sum = new BigInteger[a.length];
    Arrays.setAll(sum, i -> s.multiply(a[i]).add(t.multiply(b[i])));
    return sum;
  }

  static BigInteger[] negate(BigInteger[] a) {
    Budget.UNLIMITED.check();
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
    // The first two entries nearly always give the divisor, so most cost one division.
    BigInteger divisor = BigInteger.ZERO;
    BigInteger[] quotient = new BigInteger[a.length];
    int checked = 0;
    for (int i = 0; i < a.length && !divisor.equals(BigInteger.ONE); i++) {
      BigInteger[] parts = i < 2 || divisor.signum() == 0 ? null : a[i].divideAndRemainder(divisor);
      if (parts != null && parts[1].signum() == 0) {
        quotient[i] = parts[0];
      } else {
        divisor = gcd(divisor, parts == null ? a[i] : parts[1]);
        checked = i + 1;
      }
    }
    if (divisor.compareTo(BigInteger.ONE) <= 0) {
      return a;
    }
    for (int i = 0; i < checked; i++) {
      quotient[i] = a[i].divide(divisor);
    }
    return quotient;
  }

  /**
   * The greatest common divisor by Lehmer's method (1938), which runs Euclid on the leading word
   * and applies some 30 bits of progress at once. The JDK's goes bit by bit.
   */
  static BigInteger gcd(BigInteger first, BigInteger second) {
    BigInteger a = first.abs().max(second.abs());
    BigInteger b = first.abs().min(second.abs());
    while (b.bitLength() >= Long.SIZE) {
      int shift = a.bitLength() - (Long.SIZE - 2);
      long x = a.shiftRight(shift).longValue();
      long y = b.shiftRight(shift).longValue();
      long[] upper = {1, 0};
      long[] lower = {0, 1};
      while (y + lower[0] != 0 && y + lower[1] != 0) {
        long quotient = (x + upper[0]) / (y + lower[0]);
        if (quotient != (x + upper[1]) / (y + lower[1])) {
          break;
        }
        long[] next = upper;
        next[0] -= quotient * lower[0];
        next[1] -= quotient * lower[1];
        upper = lower;
        lower = next;
        long remainder = x - quotient * y;
        x = y;
        y = remainder;
      }
      BigInteger smaller = upper[1] == 0 ? a.mod(b) : mix(lower, a, b);
      a = upper[1] == 0 ? b : mix(upper, a, b);
      b = smaller;
    }
    return a.gcd(b);
  }

  private static BigInteger mix(long[] weights, BigInteger a, BigInteger b) {
    return a.multiply(BigInteger.valueOf(weights[0]))
        .add(b.multiply(BigInteger.valueOf(weights[1])));
  }

  /**
   * The error of a dot product of images, relative to the sum of its terms' sizes. In units of
   * 2^-53: 4 for each image, 2 to subtract and multiply, 1 a term to add, and 4 to apply the bound.
   */
  static double roundoff(int length) {
    return (length + 14) * 0x1p-53;
  }
}
