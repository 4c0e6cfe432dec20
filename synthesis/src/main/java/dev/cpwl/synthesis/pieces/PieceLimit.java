package dev.cpwl.synthesis.pieces;

/**
 * When to give up listing.
 *
 * @param pieces the most pieces
 * @param steps the most work, counted in cuts and terms so that it is the same on every machine
 */
public record PieceLimit(int pieces, long steps) {
  /** For a listing that must succeed. */
  public static PieceLimit required(int pieces) {
    return new PieceLimit(pieces, 200L * pieces + 1_000_000);
  }

  /** For a listing that is only worth having if it is quick. */
  public static PieceLimit optional(int pieces) {
    return new PieceLimit(pieces, 16L * pieces + 200_000);
  }

  /** The limit was reached, or is all but sure to be. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Exceeded() {
      super(null, null, false, false);
    }
  }
}
