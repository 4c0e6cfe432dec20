package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A value on its way into neurons.
 *
 * @param form the value in terms of inputs, leaves, links and neurons
 * @param name the same value as the checker is to bound it, which may read steps of any kind
 * @param range bounds that the name bears out; they may be tighter than the form's terms show
 * @param depth the last layer that the form must wait for
 * @param usual an estimate of the value at the point of the box that is nearest to the origin
 */
record BoundedForm(Affine form, Affine name, Enclosure range, int depth, double usual) {
  static BoundedForm constant(BigFraction value) {
    return new BoundedForm(
        Affine.of(value), Affine.of(value), Enclosure.of(value), 0, value.doubleValue());
  }

  BoundedForm negate() {
    return new BoundedForm(form.negate(), name.negate(), range.negate(), depth, -usual);
  }

  BoundedForm plus(BigFraction offset) {
    Enclosure shift = Enclosure.of(offset);
    Affine shifted = form.plus(offset);
    return new BoundedForm(
        shifted,
        name.equals(form) ? shifted : name.plus(offset),
        range.plus(shift),
        depth,
        usual + shift.low());
  }

  BoundedForm named(Affine other) {
    return new BoundedForm(form, other, range, depth, usual);
  }
}
