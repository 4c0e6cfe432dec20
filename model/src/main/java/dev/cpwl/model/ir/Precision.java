package dev.cpwl.model.ir;

import java.math.RoundingMode;
import java.util.Locale;
import org.apache.commons.numbers.fraction.BigFraction;

/** A floating-point type. Its numbers are held as doubles, which hold every float exactly. */
public enum Precision {
  DOUBLE(53),
  FLOAT(24);

  private final int bits;

  Precision(int bits) {
    this.bits = bits;
  }

  /**
   * The nearest number of this type. A double has over twice a float's bits, so rounding the double
   * sum or product of two floats gives their float sum or product.
   */
  public double round(double value) {
    return this == DOUBLE ? value : (float) value;
  }

  /**
   * The nearest number of this type.
   *
   * @throws Overflow if there is none
   */
  public double round(BigFraction value) {
    double nearest = this == DOUBLE ? value.doubleValue() : value.floatValue();
    if (Double.isInfinite(nearest)) {
      throw new Overflow(value);
    }
    return nearest + 0.0;
  }

  /** The least number of this type that is not below a value. */
  public double roundUp(BigFraction value) {
    double nearest = round(value);
    return BigFraction.from(nearest).compareTo(value) >= 0 ? nearest : next(nearest);
  }

  /** The number of this type just above one. */
  public double next(double value) {
    return this == DOUBLE ? Math.nextUp(value) : Math.nextUp((float) value);
  }

  /** The number of this type just below one. */
  public double previous(double value) {
    return -next(-value);
  }

  /**
   * The first 32 bits of a number of this type. For positive numbers, they are monotone in the
   * number.
   */
  public int leadingBits(double value) {
    return this == DOUBLE
        ? (int) (Double.doubleToRawLongBits(value) >> Integer.SIZE)
        : Float.floatToRawIntBits((float) value);
  }

  /** The bytes that a number takes. */
  public int bytes() {
    return this == DOUBLE ? Double.BYTES : Float.BYTES;
  }

  /** The type's name in Java and in C. */
  public String keyword() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The largest finite number. */
  public double max() {
    return this == DOUBLE ? Double.MAX_VALUE : Float.MAX_VALUE;
  }

  /** The most that rounding changes a normal number, relative to its size. */
  public double unit() {
    return Math.scalb(1.0, -bits);
  }

  /**
   * How far rounding can move an affine form of n rounded inputs, as a share of the sizes of its
   * terms. A term is rounded n + 3 times, and the rest covers the errors of second order.
   */
  public double allowance(int n) {
    return round((n + 5) * unit() * (1 + 4 * n * unit()));
  }

  /** The most that rounding can have changed a number whose result is no larger than this one. */
  public double error(double size) {
    return this == DOUBLE
        ? Math.max(Math.ulp(size) / 2, Double.MIN_VALUE)
        : Math.ulp((float) size) / 2.0;
  }

  /**
   * The factor by which terms may exceed their sum without a warning. That much cancellation loses
   * a quarter of the bits.
   */
  public double harmlessLoss() {
    return Math.scalb(1.0, bits / 4);
  }

  /** A number that the code would need is beyond the type's range. */
  public static final class Overflow extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Overflow(BigFraction value) {
      super(Numbers.format(Numbers.round(value, 3, RoundingMode.HALF_EVEN)));
    }
  }
}
