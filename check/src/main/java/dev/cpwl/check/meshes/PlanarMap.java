package dev.cpwl.check.meshes;

import dev.cpwl.model.Affine;
import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An affine map of two inputs, as integers over one positive denominator. Most sums here cancel
 * after a few terms, so a sum is reduced only when it grows long. Reducing every fraction, as
 * {@link Affine} does, would be most of the work.
 */
public record PlanarMap(Line numerator, BigInteger denominator) {
  public static final PlanarMap ZERO = of(Affine.ZERO);

  private static final int LONG_BITS = 512;

  /** The part of a form that is about variables 0 and 1, with its constant. */
  public static PlanarMap of(Affine form) {
    BigFraction a = form.weightOf(0);
    BigFraction b = form.weightOf(1);
    BigFraction c = form.constant();
    BigInteger scale = multiple(multiple(a.getDenominator().abs(), b), c);
    return new PlanarMap(new Line(whole(a, scale), whole(b, scale), whole(c, scale)), scale);
  }

  boolean isZero() {
    return numerator.isConstant() && numerator.c().signum() == 0;
  }

  public PlanarMap negate() {
    return new PlanarMap(numerator.negate(), denominator);
  }

  public PlanarMap times(BigFraction factor) {
    BigInteger size = factor.getNumerator().abs();
    return new PlanarMap(
        numerator.times(factor.signum() < 0 ? size.negate() : size),
        denominator.multiply(factor.getDenominator().abs()));
  }

  public PlanarMap plus(PlanarMap other) {
    if (isZero() || other.isZero()) {
      return isZero() ? other : this;
    }
    if (denominator.equals(other.denominator)) {
      return new PlanarMap(numerator.plus(other.numerator), denominator);
    }
    Line sum = numerator.times(other.denominator).plus(other.numerator.times(denominator));
    BigInteger scale = denominator.multiply(other.denominator);
    if (scale.bitLength() <= LONG_BITS) {
      return new PlanarMap(sum, scale);
    }
    BigInteger common = sum.a().gcd(scale).gcd(sum.b()).gcd(sum.c());
    return new PlanarMap(sum.over(common), scale.divide(common));
  }

  /** A positive multiple of a scale that makes a number whole. */
  private static BigInteger multiple(BigInteger scale, BigFraction number) {
    BigInteger own = number.getDenominator().abs();
    return scale.mod(own).signum() == 0 ? scale : scale.multiply(own);
  }

  private static BigInteger whole(BigFraction number, BigInteger scale) {
    return scale.divide(number.getDenominator()).multiply(number.getNumerator());
  }
}
