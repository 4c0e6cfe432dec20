package dev.cpwl.tests.differential;

import dev.cpwl.model.ir.Numbers;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What the guarantee says of one point.
 *
 * @param values the result must be within the reported bound of one of these, if there are any
 * @param crack present for a point that no case holds, whose values are those of the cases nearby
 *     at their nearest points: how much the steepest case changes over one crack width, plus any
 *     jump to a case that is just over one width away
 */
record Promise(Place place, List<List<BigFraction>> values, Optional<BigFraction> crack) {
  static final Promise NONE = new Promise(Place.FRINGE, List.of());
  static final Promise GRAZING = new Promise(Place.GRAZING, List.of());
  static final Promise OUTSIDE = new Promise(Place.OUTSIDE, List.of());
  static final Promise GAP = new Promise(Place.GAP, List.of());

  /** A distance that no allowance for rounding reaches, in a problem's coordinates. */
  private static final BigFraction CLEAR = BigFraction.of(1, 1000);

  /** One that the rounding of a single affine form does not reach. */
  private static final BigFraction HAIR = BigFraction.of(1, 1_000_000_000);

  Promise(Place place, List<List<BigFraction>> values) {
    this(place, values, Optional.empty());
  }

  /** Where a point lies. */
  enum Place {
    /** In a case or in a crack. */
    INSIDE,
    /** So near the edge that {@code inDomain} decides. If it says yes, the values must be right. */
    FRINGE,
    /** Outside by so little that exact evaluation may admit it too, as the rounding of doubles. */
    GRAZING,
    OUTSIDE,
    /** In the domain and further from every case than the crack width: it must be refused. */
    GAP;

    boolean isAtEdge() {
      return this == FRINGE || this == GRAZING;
    }
  }

  /** For a point outside the domain, given whether it is farther out than some distance. */
  static Promise outside(Predicate<BigFraction> isBeyond) {
    return isBeyond.test(CLEAR) ? OUTSIDE : isBeyond.test(HAIR) ? NONE : GRAZING;
  }

  static Promise of(List<BigFraction> outputs) {
    return new Promise(Place.INSIDE, List.of(outputs));
  }

  /** The least error that a result can be said to have, taking its worst output. */
  BigFraction errorOf(List<BigFraction> result) {
    return values.stream()
        .map(
            value ->
                IntStream.range(0, value.size())
                    .mapToObj(i -> value.get(i).subtract(result.get(i)).abs())
                    .reduce(BigFraction.ZERO, Numbers::max))
        .reduce(Numbers::min)
        .orElse(BigFraction.ZERO);
  }
}
