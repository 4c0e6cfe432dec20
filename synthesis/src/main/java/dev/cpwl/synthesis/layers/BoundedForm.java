package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The value of a gate or an operand, as an affine form of a {@link ReluGraph}'s signals, with
 * bounds.
 *
 * @param form the value in terms of inputs, leaves, links and neurons
 * @param name the same value in terms of the derivation's steps, from which the checker can derive
 *     the range
 * @param range bounds that follow from the name; they may be tighter than the form's terms give
 * @param depth the last layer that holds a signal which the form reads
 * @param typical an estimate of the value at the point of the box that is nearest to the origin
 */
record BoundedForm(Affine form, Affine name, DoubleInterval range, int depth, double typical) {
  static BoundedForm constant(BigFraction value) {
    return new BoundedForm(
        Affine.of(value), Affine.of(value), DoubleInterval.of(value), 0, value.doubleValue());
  }

  BoundedForm negate() {
    return new BoundedForm(form.negate(), name.negate(), range.negate(), depth, -typical);
  }

  BoundedForm plus(BigFraction offset) {
    DoubleInterval shift = DoubleInterval.of(offset);
    Affine shifted = form.plus(offset);
    return new BoundedForm(
        shifted,
        name.equals(form) ? shifted : name.plus(offset),
        range.plus(shift),
        depth,
        typical + shift.low());
  }

  BoundedForm named(Affine other) {
    return new BoundedForm(form, other, range, depth, typical);
  }
}
