package dev.cpwl.compiler;

import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.synthesis.analysis.Comparison;
import dev.cpwl.synthesis.analysis.Peak;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** How two functions differ over their common domain. Instances are immutable. */
public final class Difference {
  private static final int BOUND_DIGITS = 6;

  private final Comparison comparison;
  private final Signature first;
  private final Signature second;

  /**
   * Where the functions are furthest apart, of the points that were found if the search was not
   * {@link #isExact exact}.
   *
   * @param size the absolute difference in that output, at that point
   * @param direction present if the difference grows without limit from the point this way
   */
  public record Largest(
      int output,
      List<BigFraction> point,
      BigFraction size,
      Optional<List<BigFraction>> direction) {}

  /** A point in just one of the domains: the first function's, or the second's. */
  public record Outlier(List<BigFraction> point, boolean inFirst) {}

  Difference(Comparison comparison, Signature first, Signature second) {
    this.comparison = comparison;
    this.first = first;
    this.second = second;
  }

  /** Empty if the domains have no point in common. */
  public Optional<Largest> largest() {
    return comparison
        .largest()
        .map(worst -> new Largest(worst.output(), worst.point(), worst.value(), worst.direction()));
  }

  /**
   * Whether the {@link #largest} difference is proved to be that. It may not be where the functions
   * have very many pieces, or the time has run out.
   */
  public boolean isExact() {
    return comparison.largest().stream().allMatch(Peak::isSettled);
  }

  /** A number that no difference is above; empty if none is proved. */
  public Optional<BigFraction> bound() {
    return comparison.largest().flatMap(Peak::bound);
  }

  /** Present if the domains differ. */
  public Optional<Outlier> outlier() {
    return comparison.outlier().map(outlier -> new Outlier(outlier.point(), outlier.inFirst()));
  }

  /**
   * Whether the domains meet, and the values there are proved nowhere further apart than a
   * tolerance.
   */
  public boolean isWithin(BigFraction tolerance) {
    return comparison.largest().isPresent() && comparison.agreesWithin(tolerance);
  }

  /** Whether the difference is known to be within a tolerance, or known not to be. */
  boolean isDecided(BigFraction tolerance) {
    return comparison.largest().stream()
        .allMatch(worst -> worst.isAtMost(tolerance) || worst.exceeds(tolerance));
  }

  /** What is known of a largest difference that is not exact. */
  List<String> findings() {
    return List.of(
        "the largest difference found is " + sizeAndPlace(largest().orElseThrow()),
        bound()
            .map(
                most ->
                    "none is above "
                        + Numbers.format(Numbers.round(most, BOUND_DIGITS, RoundingMode.CEILING)))
            .orElse("no bound on it is proved"));
  }

  /** The verdict at a tolerance, in some lines for people. */
  public String describe(BigFraction tolerance) {
    if (largest().isEmpty()) {
      return "different: the domains have no point in common";
    }
    StringJoiner lines = new StringJoiner("\n").add(verdict(largest().get(), tolerance));
    outlier()
        .ifPresent(
            outlier ->
                lines.add(
                    "the domains differ: only the %s function is defined at %s"
                        .formatted(
                            outlier.inFirst() ? "first" : "second",
                            first.describe(outlier.point()))));
    if (areReordered(first.inputNames(), second.inputNames())) {
      lines.add("the inputs are in another order: they were matched by position, not by name");
    }
    if (areReordered(first.resultNames(), second.resultNames())) {
      lines.add("the outputs are in another order: they were matched by position, not by name");
    }
    return lines.toString();
  }

  private static boolean areReordered(List<String> names, List<String> others) {
    return !names.equals(others) && Set.copyOf(names).equals(Set.copyOf(others));
  }

  @Override
  public String toString() {
    return describe(BigFraction.ZERO);
  }

  private String verdict(Largest largest, BigFraction tolerance) {
    boolean equal = isWithin(tolerance);
    if (equal && largest.size().signum() == 0) {
      return "equal";
    }
    String verdict = equal ? "equal within " + Numbers.format(tolerance) : "different";
    if (!isExact()) {
      return (isDecided(tolerance) ? verdict : "not decided")
          + ": "
          + String.join("\n", findings());
    }
    String size = sizeAndPlace(largest);
    if (largest.direction().isPresent()) {
      String direction =
          largest.direction().get().stream().map(Numbers::format).collect(Collectors.joining(", "));
      return "different: the difference is unbounded\nit is "
          + size
          + ", and grows from there in the direction ("
          + direction
          + ")";
    }
    return verdict + ": the largest difference is " + size;
  }

  private String sizeAndPlace(Largest largest) {
    return Numbers.format(largest.size())
        + (first.outputs() > 1 || !first.resultNames().isEmpty()
            ? " in " + first.outputNames().get(largest.output())
            : "")
        + ", at "
        + first.describe(largest.point());
  }
}
