package dev.cpwl.model.ir;

import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The exact properties of one output over the domain.
 *
 * @param minimum empty if the output has no lower bound
 * @param maximum empty if it has no upper bound
 * @param slopes per input, the least and greatest slope of any piece
 * @param lipschitz the largest Euclidean norm of any piece's gradient, rounded up
 * @param convex whether the output is the max of its laws, within the tolerance
 * @param concave whether it is their min
 */
public record Traits(
    Optional<Reached> minimum,
    Optional<Reached> maximum,
    List<Interval> slopes,
    double lipschitz,
    boolean convex,
    boolean concave) {
  public Traits {
    slopes = List.copyOf(slopes);
  }

  /** A value, and a point where it is taken. */
  public record Reached(BigFraction value, List<BigFraction> point) {
    public Reached {
      point = List.copyOf(point);
    }
  }
}
