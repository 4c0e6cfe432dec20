package dev.cpwl.check;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Short ways to write forms and certificates by hand, and exact points to test a result at. */
public final class Forms {
  private Forms() {}

  public static List<BigFraction> numbers(double... values) {
    return Arrays.stream(values).mapToObj(BigFraction::from).toList();
  }

  public static Interval interval(double low, double high) {
    return Interval.of(BigFraction.from(low), BigFraction.from(high));
  }

  /** The weights, and then the constant. */
  public static Affine form(double... entries) {
    List<BigFraction> all = numbers(entries);
    return Affine.of(all.subList(0, all.size() - 1), all.get(all.size() - 1));
  }

  /** The weights, and then the constant. */
  public static Row row(double... entries) {
    return Row.of(form(entries), entries.length - 1);
  }

  /** Where the row with these entries is at most 0. */
  public static HalfSpace atMostZero(double... entries) {
    return HalfSpace.of(row(entries));
  }

  /** Exact multipliers for a cell's first half-spaces. The scale is 0 for a contradiction. */
  public static Farkas exact(long scale, long... multipliers) {
    return new Farkas.Exact(
        BigInteger.valueOf(scale),
        IntStream.range(0, multipliers.length).boxed().toList(),
        Arrays.stream(multipliers).mapToObj(BigInteger::valueOf).toList());
  }

  /** Multipliers in doubles for a bound, one for each of a cell's first half-spaces. */
  public static Farkas.Rounded rounded(double... multipliers) {
    return new Farkas.Rounded(false, IntStream.range(0, multipliers.length).toArray(), multipliers);
  }

  /** The points whose coordinates are all multiples of 1/2 between two integers. */
  public static List<List<BigFraction>> grid(int dimension, int low, int high) {
    if (dimension == 0) {
      return List.of(List.of());
    }
    return grid(dimension - 1, low, high).stream()
        .flatMap(
            start ->
                IntStream.rangeClosed(2 * low, 2 * high)
                    .mapToObj(
                        n ->
                            Stream.concat(start.stream(), Stream.of(BigFraction.of(n, 2)))
                                .toList()))
        .toList();
  }

  /** Whether a point is in all of some half-spaces, by exact evaluation. */
  public static boolean contains(List<HalfSpace> halfSpaces, List<BigFraction> point) {
    return halfSpaces.stream()
        .allMatch(side -> side.toAffine().evaluate(point::get).signum() < (side.strict() ? 0 : 1));
  }

  /** Asserts that a check throws a rejection whose message contains a reason. */
  public static void assertRejected(String reason, Runnable check) {
    assertThatThrownBy(check::run).isInstanceOf(Rejection.class).hasMessageContaining(reason);
  }
}
