package dev.cpwl.synthesis.tree;

import dev.cpwl.check.trees.Growth;
import java.util.stream.DoubleStream;

/**
 * How far a leaf may be from a fragment's affine map, at each growth. They do not decrease.
 *
 * @param usual the limit with rounding before any failure or leniency loosens it
 */
record ErrorLimits(double none, double rounding, double cracks, double usual) {
  /** A bound below this share of the tolerance is worth no more work either. */
  private static final double NEGLIGIBLE = 0x1p-10;

  double negligible() {
    return NEGLIGIBLE * none;
  }

  /** The bounds to try in turn where each try is a linear program. The limit is the last. */
  double[] boundsUpTo(double limit) {
    return DoubleStream.of(none > 0 ? negligible() : usual / 8, usual, limit)
        .filter(bound -> bound <= limit)
        .distinct()
        .toArray();
  }

  double at(Growth growth) {
    return switch (growth) {
      case NONE -> none;
      case ROUNDING -> rounding;
      case CRACKS -> cracks;
    };
  }
}
