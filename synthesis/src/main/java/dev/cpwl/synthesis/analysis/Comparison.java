package dev.cpwl.synthesis.analysis;

import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.synthesis.Synthesis;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * How two functions differ, decided exactly. The difference of two piecewise-linear functions is
 * affine on each cell of their overlay, so its absolute value is greatest at a vertex of a cell, or
 * grows along a ray of one.
 *
 * @param largest over all outputs and the whole common domain; empty if there is none
 * @param outlier present if the domains differ
 */
public record Comparison(Optional<Difference> largest, Optional<Outlier> outlier) {
  /**
   * How far apart the functions are in one output.
   *
   * @param size the absolute difference at the point
   * @param direction present if the difference grows without limit from the point this way
   */
  public record Difference(
      int output,
      List<BigFraction> point,
      BigFraction size,
      Optional<List<BigFraction>> direction) {
    static final Comparator<Difference> ORDER =
        Comparator.<Difference, Boolean>comparing(difference -> difference.direction.isPresent())
            .thenComparing(Difference::size);

    public Difference {
      point = List.copyOf(point);
    }
  }

  /** A point in just one of the domains: the first function's, or the second's. */
  public record Outlier(List<BigFraction> point, boolean inFirst) {
    public Outlier {
      point = List.copyOf(point);
    }
  }

  /** Whether the values are nowhere further apart than a tolerance, where both are defined. */
  public boolean agreesWithin(BigFraction tolerance) {
    return largest.stream()
        .allMatch(worst -> worst.direction.isEmpty() && worst.size.compareTo(tolerance) <= 0);
  }

  /**
   * Compares two functions, within the limits of the first one's settings.
   *
   * @throws CpwlException if their shapes differ, or they have too many pieces to decide
   */
  public static Comparison of(Synthesis first, Synthesis second) {
    requireSame("inputs", first.signature(), second.signature(), Signature::inputs);
    requireSame("outputs", first.signature(), second.signature(), Signature::outputs);
    Budget budget = first.settings().budget();
    Optional<Outlier> outlier =
        outside(first, second, budget)
            .map(point -> new Outlier(point, true))
            .or(() -> outside(second, first, budget).map(point -> new Outlier(point, false)));
    return new Comparison(largest(first, second, outlier.isPresent(), budget), outlier);
  }

  /**
   * A point of one function's cases that is outside the other's domain. Rims and cracks alone make
   * no difference, as they depend on how the cases were rounded.
   */
  private static Optional<List<BigFraction>> outside(
      Synthesis own, Synthesis other, Budget budget) {
    return DomainPoints.outside(own.domain(), other.domain(), budget)
        .flatMap(
            point ->
                own.domain().regions().isEmpty()
                    ? Optional.of(point)
                    : DomainPoints.outside(own.caseDomain(), other.domain(), budget));
  }

  private static Optional<Difference> largest(
      Synthesis first, Synthesis second, boolean domainsDiffer, Budget budget) {
    JointGraph joint = new JointGraph(first.definition(), second.definition());
    if (joint.cancels()
        || (isExact(first)
            && isExact(second)
            && JointGraph.same(first.circuit(), second.circuit()))) {
      return DomainPoints.common(first.domain(), second.domain(), budget)
          .map(point -> new Difference(0, point, BigFraction.ZERO, Optional.empty()));
    }
    if (TableDifference.suit(first) && TableDifference.suit(second)) {
      return TableDifference.largest(first, second, budget);
    }
    if (first.regions().isPresent() && second.regions().isPresent()) {
      return new Overlay(first, second, domainsDiffer, budget).largest();
    }
    return joint.largest(first.settings().maxPieces(), budget);
  }

  /** Whether a function's circuit is the function itself. */
  static boolean isExact(Synthesis function) {
    return function.errorBound() == 0;
  }

  private static void requireSame(
      String what, Signature first, Signature second, ToIntFunction<Signature> count) {
    if (count.applyAsInt(first) != count.applyAsInt(second)) {
      throw new CpwlException(
          Diagnostic.error(
                  Code.INCOMPARABLE,
                  second.span(),
                  "the functions have different numbers of "
                      + what
                      + ": "
                      + count.applyAsInt(first)
                      + " and "
                      + count.applyAsInt(second))
              .withNote("the first is '" + first.name() + "' at " + first.span()));
    }
  }
}
