package dev.cpwl.synthesis.verification;

import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What is known of the greatest value of an objective on a domain.
 *
 * @param best the best point that was found, evaluated exactly
 * @param direction if there is no maximum, one in which the objective grows for ever from that
 *     point
 * @param bound an upper bound that the checker has accepted, if there is one
 */
public record Maximum(
    Status status,
    Optional<Attained> best,
    Optional<List<BigFraction>> direction,
    Optional<BigFraction> bound) {
  /** How the search ended. */
  public enum Status {
    /**
     * The bound is within the gap of the best value. Where an open domain or a jump keeps the
     * supremum from being attained, it is within the gap of that instead.
     */
    PROVED,
    /** The objective grows without limit. */
    UNBOUNDED,
    /** The domain has no point. */
    EMPTY,
    /** A limit or an interrupt came first. */
    STOPPED
  }

  /** A point, and the objective's value there. */
  public record Attained(List<BigFraction> point, BigFraction value) {
    public Attained {
      point = List.copyOf(point);
    }
  }
}
