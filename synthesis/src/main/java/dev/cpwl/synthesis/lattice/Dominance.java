package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.ir.Extremum.Kind;

/**
 * The side of the target on which a form stays, all over a piece. A form that equals the target
 * there is on both sides.
 */
enum Dominance {
  ABOVE,
  BELOW;

  Dominance opposite() {
    return this == ABOVE ? BELOW : ABOVE;
  }

  /**
   * The gate that keeps this dominance if all its operands have it, and the opposite one if any
   * has: a min for ABOVE.
   */
  Kind gate() {
    return this == ABOVE ? Kind.MIN : Kind.MAX;
  }
}
