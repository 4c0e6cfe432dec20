package dev.cpwl.synthesis.pieces;

/**
 * When to give up listing.
 *
 * @param pieces the most pieces
 * @param steps the most work, counted in cuts and terms so that it is the same on every machine
 * @param repeats how many times those limits a listing may take in all, if the excess goes into
 *     cells whose affine maps it has met before. Such cells are likely to be merged.
 */
public record PieceLimit(int pieces, long steps, int repeats) {
  private static final int REPEATS = 8;

  /** For a listing that must succeed. */
  public static PieceLimit required(int pieces) {
    return new PieceLimit(pieces, 200L * pieces + 1_000_000, 1);
  }

  /** For a listing that is only worth having if it is quick. */
  public static PieceLimit optional(int pieces) {
    return new PieceLimit(pieces, 16L * pieces + 200_000, REPEATS);
  }

  /** The most cells, repeats included. */
  public long cells() {
    return (long) pieces * repeats;
  }

  /** The limit was reached, or is all but sure to be. */
  public static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Exceeded() {
      super(null, null, false, false);
    }
  }
}
