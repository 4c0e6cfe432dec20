package dev.cpwl.check.bounds;

import dev.cpwl.model.Affine;

/** A form of the signals that a unit reads or a condition compares. A branch keeps bounds on it. */
final class Operand {
  final int id;
  final Affine form;
  final SparseForm image;
  final Breakpoints breakpoints;

  Operand(int id, Affine form, Breakpoints breakpoints) {
    this.id = id;
    this.form = form;
    this.image = SparseForm.of(form);
    this.breakpoints = breakpoints;
  }

  /** Whether it reads one input and nothing else. */
  boolean isAlongAxis(int inputs) {
    return form.size() == 1 && form.variable(0) < inputs;
  }
}
