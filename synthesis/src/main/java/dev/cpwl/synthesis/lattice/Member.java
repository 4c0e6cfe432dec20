package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Affine;

/** An affine form that a lattice may hold, and the pieces where it is above or below the target. */
final class Member {
  private final Affine form;
  private final long[] above;
  private final long[] below;

  /** A member that is on no side of any piece, until its maker sets its bits. */
  Member(Affine form, int pieces) {
    this.form = form;
    this.above = new long[PieceSet.words(pieces)];
    this.below = new long[PieceSet.words(pieces)];
  }

  Affine form() {
    return form;
  }

  /** A bit for each piece where it is on a side, as {@link PieceSet} reads them. */
  long[] on(Dominance side) {
    return side == Dominance.ABOVE ? above : below;
  }

  boolean isOn(Dominance side, int piece) {
    return (on(side)[piece / Long.SIZE] >>> piece & 1) != 0;
  }

  void putOn(Dominance side, int piece) {
    on(side)[piece / Long.SIZE] |= 1L << piece;
  }
}
