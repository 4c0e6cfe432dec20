package dev.cpwl.synthesis.analysis;

import dev.cpwl.model.ir.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The highest point that a search has found, and how much higher any other can be.
 *
 * @param output the one that has the value
 * @param direction present if the value grows without limit from the point this way
 * @param bound no point has more; empty if that is not known of any number
 */
public record Peak(
    int output,
    List<BigFraction> point,
    BigFraction value,
    Optional<List<BigFraction>> direction,
    Optional<BigFraction> bound) {
  static final Comparator<Peak> HEIGHT =
      Comparator.<Peak, Boolean>comparing(peak -> peak.direction.isPresent())
          .thenComparing(Peak::value);

  public Peak {
    point = List.copyOf(point);
  }

  /** A point of a ray along which a height grows at a constant rate, where that is positive. */
  static Peak onRay(
      int output,
      List<BigFraction> start,
      List<BigFraction> direction,
      Function<List<BigFraction>, BigFraction> height) {
    Function<BigFraction, List<BigFraction>> along =
        distance ->
            IntStream.range(0, start.size())
                .mapToObj(i -> start.get(i).add(direction.get(i).multiply(distance)))
                .toList();
    BigFraction value = height.apply(start);
    BigFraction rate = height.apply(along.apply(BigFraction.ONE)).subtract(value);
    List<BigFraction> point =
        value.signum() > 0 ? start : along.apply(BigFraction.ONE.subtract(value.divide(rate)));
    BigFraction longest =
        direction.stream().map(BigFraction::abs).reduce(Numbers::max).orElseThrow();
    List<BigFraction> unit = direction.stream().map(step -> step.divide(longest)).toList();
    return new Peak(output, point, height.apply(point), Optional.of(unit), Optional.empty());
  }

  /** Whether the value is the maximum, or there is none. */
  public boolean isSettled() {
    return isAtMost(value) || direction.isPresent();
  }

  /** Whether it is proved that no point is above a level. */
  public boolean isAtMost(BigFraction level) {
    return bound.filter(most -> most.compareTo(level) <= 0).isPresent();
  }

  /** Whether a point above a level is known. */
  public boolean exceeds(BigFraction level) {
    return direction.isPresent() || value.compareTo(level) > 0;
  }

  Peak withBound(Optional<BigFraction> most) {
    return new Peak(output, point, value, direction, most);
  }
}
