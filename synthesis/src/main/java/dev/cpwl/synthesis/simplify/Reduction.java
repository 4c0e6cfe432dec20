package dev.cpwl.synthesis.simplify;

import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** One way to make a given function smaller. */
@FunctionalInterface
public interface Reduction {
  /** A proposal that aims at an error for each output, or empty if it finds nothing to drop. */
  Optional<Proposal> propose(List<BigFraction> allowed);
}
