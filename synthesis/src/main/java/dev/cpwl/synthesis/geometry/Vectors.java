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
    Arrays.fill(unit, BigInteger.ZERO);
    unit[index] = BigInteger.ONE;
    return unit;
  }

  static BigInteger dot(Row row, BigInteger[] vector) {
    BigInteger sum = BigInteger.ZERO;
    for (int i = 0; i < vector.length; i++) {
      if (row.entry(i).signum() != 0) {
        sum = sum.add(row.entry(i).multiply(vector[i]));
      }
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

  /**
   * The vector over the largest divisor of a positive factor that divides all its entries. The
   * factor itself is expected to. A product costs a tenth of a quotient, so each entry is
   * multiplied by the factor's reciprocal (Barrett, 1986), and checked by multiplying back.
   */
  static BigInteger[] cancel(BigInteger[] a, BigInteger factor) {
    if (factor.equals(BigInteger.ONE)) {
      return a;
    }
    int bits = 0;
    for (BigInteger entry : a) {
      bits = Math.max(bits, entry.bitLength() + 1);
    }
    // It is too large by at most 1, which adds less than 1 to any quotient.
    BigInteger reciprocal = BigInteger.ONE.shiftLeft(bits).divide(factor).add(BigInteger.ONE);
    BigInteger[] quotient = new BigInteger[a.length];
    for (int i = 0; i < a.length; i++) {
      BigInteger size = a[i].abs().multiply(reciprocal).shiftRight(bits);
      quotient[i] = a[i].signum() < 0 ? size.negate() : size;
      if (!quotient[i].multiply(factor).equals(a[i])) {
        return cancel(a, gcd(factor, a[i]));
      }
    }
    return quotient;
  }

  /**
   * Gauss-Jordan elimination without fractions (Bareiss, 1968), in place, with pivots in the first
   * so many columns. The rows end as a positive multiple of their reduced echelon form, and that
   * multiple is returned.
   */
  static BigInteger eliminate(BigInteger[][] rows, int columns) {
    BigInteger scale = BigInteger.ONE;
    for (int column = 0, done = 0; column < columns && done < rows.length; column++) {
      int found = done;
      while (found < rows.length && rows[found][column].signum() == 0) {
        found++;
      }
      if (found < rows.length) {
        BigInteger[] pivot = rows[found][column].signum() < 0 ? negate(rows[found]) : rows[found];
        rows[found] = rows[done];
        rows[done++] = pivot;
        for (BigInteger[] row : rows) {
          Budget.UNLIMITED.check();
          BigInteger factor = row[column];
          for (int i = 0; i < row.length && row != pivot; i++) {
            BigInteger cross =
                i == column
                    ? BigInteger.ZERO
                    : row[i].multiply(pivot[column]).subtract(factor.multiply(pivot[i]));
            row[i] = done == 1 || cross.signum() == 0 ? cross : cross.divide(scale);
          }
        }
        scale = pivot[column];
      }
    }
    return scale;
  }

  /** The shortest integer vector in the same direction. */
  static BigInteger[] primitive(BigInteger[] a) {
    // Two entries nearly always give the divisor.
    BigInteger factor = BigInteger.ZERO;
    for (int i = 0, used = 0; i < a.length && used < 2; i++) {
      factor = gcd(factor, a[i]);
      used += a[i].signum() == 0 ? 0 : 1;
    }
    return factor.signum() == 0 ? a : cancel(a, factor);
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
