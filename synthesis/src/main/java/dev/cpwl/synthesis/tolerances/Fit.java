package dev.cpwl.synthesis.tolerances;

import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** The result of the search for a tolerance. */
public sealed interface Fit {
  /** The length of the shortest range of an output, to which the tolerance is compared. */
  double range();

  /**
   * A tolerance and crack widths with which the function compiles.
   *
   * @param cracks a width for each input; empty if the tolerance will do for all
   */
  record Found(BigFraction tolerance, Optional<List<BigFraction>> cracks, double range)
      implements Fit {}

  /**
   * A jump is larger than any tolerance that may be given.
   *
   * @param size empty if the jump grows without limit
   */
  record Jumps(int output, Optional<BigFraction> size, List<BigFraction> point, double range)
      implements Fit {}
}
