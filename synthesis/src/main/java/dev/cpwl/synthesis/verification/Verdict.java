package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Refutation;
import dev.cpwl.model.ir.Implication;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** What came of the attempt to prove an {@link Implication}. */
public sealed interface Verdict {
  /** It has no counterexample, and some point meets its premise. */
  record Holds(Refutation proof) implements Verdict {}

  /** No point meets its premise. */
  record Vacuous(Refutation proof) implements Verdict {}

  /** A point at which exact evaluation finds the premise true and the conclusion not. */
  record Counterexample(List<BigFraction> point) implements Verdict {
    public Counterexample {
      point = List.copyOf(point);
    }
  }

  /**
   * A limit or an interrupt ended the search.
   *
   * @param branches how many were bounded
   * @param settled the share of the search's tree that is closed, from 0 to 1
   * @param excess an upper bound on how far the conclusion's comparisons can fail; perhaps infinity
   */
  record Undecided(long branches, double settled, double excess) implements Verdict {}
}
