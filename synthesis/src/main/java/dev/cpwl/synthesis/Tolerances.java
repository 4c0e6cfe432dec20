package dev.cpwl.synthesis;

import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.pieces.Refusal;
import org.apache.commons.numbers.fraction.BigFraction;

/** Finds the tolerance that rounded data needs, by trying powers of ten. */
final class Tolerances {
  /** The first try: well above the rounding of doubles in a solver, for values near 1. */
  private static final BigFraction FIRST = BigFraction.of(1, 1_000_000_000);

  /** More pieces than this are not tried with no tolerance: on noisy data every tie is slow. */
  private static final int EXACT_PIECES = 500;

  private static final int TRIES = 12;

  private Tolerances() {}

  /**
   * The first tolerance tried that the function compiles with.
   *
   * @throws Refusal if no tolerance helps
   */
  static BigFraction needed(Definition definition, Settings settings) {
    int cases =
        definition.graph().branchings().stream()
            .mapToInt(branching -> branching.arms().size())
            .sum();
    BigFraction tolerance = FIRST;
    for (int tries = 1; ; tries++) {
      try {
        Design design = design(definition, tolerance, settings);
        return tries == 1 && cases <= EXACT_PIECES && isExact(definition, design, settings)
            ? BigFraction.ZERO
            : tolerance;
      } catch (Refusal refusal) {
        if (tries == TRIES
            || refusal.jumps().isEmpty()
            || refusal.jumps().stream().anyMatch(jump -> jump.size().isEmpty())) {
          throw refusal;
        }
        BigFraction largest =
            refusal.jumps().stream()
                .flatMap(jump -> jump.size().stream())
                .reduce(tolerance, Numbers::max);
        do {
          tolerance = tolerance.multiply(10);
        } while (tolerance.compareTo(largest) < 0);
      }
    }
  }

  /** Whether no tolerance is needed, not even to close a crack. */
  private static boolean isExact(Definition definition, Design tolerant, Settings settings) {
    try {
      design(definition, BigFraction.ZERO, settings);
      return tolerant.lattices().stream().noneMatch(lattices -> lattices.partition().hasCrack());
    } catch (Refusal e) {
      return false;
    }
  }

  private static Design design(Definition definition, BigFraction tolerance, Settings settings) {
    return new Designer(
            new Definition(
                definition.signature(),
                definition.graph(),
                definition.walls(),
                definition.domainSpan(),
                tolerance),
            settings)
        .design();
  }
}
