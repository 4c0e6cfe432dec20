package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Farkas;
import java.util.stream.IntStream;

/** Dual multipliers, each at least 0, for a few of some scaled rows. */
final class Duals {
  /** A multiplier below this share of the largest is taken for the rounding of 0. */
  private static final double NEGLIGIBLE = 0x1p-40;

  final int[] indices;
  private final double[] multipliers;

  Duals(int[] indices, double[] multipliers) {
    this.indices = indices;
    this.multipliers = multipliers;
  }

  /** The same for the rows as they were given, in the checker's form. */
  Farkas.Rounded certificate(ScaledRows rows, boolean contradiction) {
    double[] unscaled = new double[indices.length];
    for (int j = 0; j < indices.length; j++) {
      double y = rows.unscaled(indices[j], multipliers[j]);
      unscaled[j] = y > 0 && y <= Double.MAX_VALUE ? y : 0;
    }
    return new Farkas.Rounded(contradiction, indices, unscaled);
  }

  /** The indices of the rows whose multipliers are not negligible, rising. */
  int[] support() {
    double largest = 0;
    for (double y : multipliers) {
      largest = Math.max(largest, y);
    }
    double least = NEGLIGIBLE * largest;
    return IntStream.range(0, indices.length)
        .filter(j -> multipliers[j] > least)
        .map(j -> indices[j])
        .sorted()
        .toArray();
  }
}
