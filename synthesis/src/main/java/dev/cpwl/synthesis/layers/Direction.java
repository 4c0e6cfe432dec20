package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * The linear part of a form, up to a factor other than 0: a key that brings parallel forms
 * together. Hashing costs at most one division, and only forms that hash alike are compared.
 */
final class Direction {
  private final Affine form;
  private final int hash;

  /** The direction of a form that is not constant. */
  Direction(Affine form) {
    this.form = form;
    BigFraction first = form.weight(0);
    int mixed = form.size() == 1 ? 0 : ratio(form.weight(form.size() - 1), first).hashCode();
    for (int term = 0; term < form.size(); term++) {
      int sign = form.weight(term).signum() * first.signum();
      mixed = 1_000_003 * mixed + 2 * form.variable(term) + (sign > 0 ? 0 : 1);
    }
    this.hash = mixed;
  }

  /** The factor by which one form's linear part is a multiple of a parallel form's. */
  static BigFraction scale(Affine form, Affine parallel) {
    return ratio(form.weight(0), parallel.weight(0));
  }

  /** A quotient, without the gcd for the divisors 1 and -1 that most weights here are. */
  static BigFraction ratio(BigFraction dividend, BigFraction divisor) {
    if (dividend.equals(divisor)) {
      return BigFraction.ONE;
    }
    if (isUnit(divisor)) {
      return divisor.signum() > 0 ? dividend : dividend.negate();
    }
    return dividend.divide(divisor);
  }

  static boolean isUnit(BigFraction value) {
    return value.getNumerator().abs().equals(value.getDenominator().abs());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Direction that) || form.size() != that.form.size()) {
      return false;
    }
    BigFraction scale = scale(form, that.form);
    for (int term = 0; term < form.size(); term++) {
      if (form.variable(term) != that.form.variable(term)
          || !ratio(form.weight(term), scale).equals(that.form.weight(term))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
