package dev.cpwl.model.ir;

import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The properties of one output over the domain.
 *
 * @param minimum empty if the output has no lower bound
 * @param maximum empty if it has no upper bound
 * @param slopes empty if the pieces were not listed
 */
public record Traits(
    Optional<Reached> minimum, Optional<Reached> maximum, Optional<Slopes> slopes) {
  /**
   * The most extreme value that was found, and a point where it is taken.
   *
   * @param bound no value is beyond it; empty if that is not known of any number
   */
  public record Reached(BigFraction value, List<BigFraction> point, Optional<BigFraction> bound) {
    private static final int BOUND_DIGITS = 6;

    public Reached {
      point = List.copyOf(point);
    }

    /** Whether the value is proved to be the extreme. */
    public boolean isExact() {
      return bound.equals(Optional.of(value));
    }

    /** The bound, rounded away from the value to a few digits. */
    public Optional<BigFraction> shortBound() {
      return bound.map(
          end ->
              Numbers.round(
                  end,
                  BOUND_DIGITS,
                  end.compareTo(value) > 0 ? RoundingMode.CEILING : RoundingMode.FLOOR));
    }

    /** In words, where the extreme lies if it is not exact. */
    public String describeBound() {
      return "the best found; "
          + shortBound()
              .map(end -> "none is beyond " + Numbers.format(end))
              .orElse("no bound is proved");
    }
  }

  /** Whether both extremes are known exactly, or known not to exist. */
  public boolean hasExactRange() {
    return minimum.stream().allMatch(Reached::isExact)
        && maximum.stream().allMatch(Reached::isExact);
  }
}
