package dev.cpwl.model.ir;

import java.util.List;
import java.util.function.DoubleFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The properties of one output that follow from its pieces' slopes, with the words in which they
 * are shown.
 *
 * @param trends one for each input
 * @param convex whether the output is the max of its pieces' affine maps
 * @param concave whether it is their min
 */
public record Slopes(
    List<Trend> trends,
    Lipschitz lipschitz,
    Verdict convex,
    Verdict concave,
    BigFraction tolerance) {
  private static final String WITHIN = " within its tolerance";

  public Slopes {
    trends = List.copyOf(trends);
  }

  /** Whether a property holds, from the strongest answer to the weakest. */
  public enum Verdict {
    EXACTLY,
    WITHIN_TOLERANCE,
    /** Deciding it would have taken too much work. */
    UNDECIDED,
    NO;

    /** The verdict on a property that is missed by some amount. */
    public static Verdict ofExcess(BigFraction excess, BigFraction tolerance) {
      if (excess.signum() <= 0) {
        return EXACTLY;
      }
      return excess.compareTo(tolerance) <= 0 ? WITHIN_TOLERANCE : NO;
    }

    /** Whether the property is proved, at least within the tolerance. */
    public boolean holds() {
      return this == EXACTLY || this == WITHIN_TOLERANCE;
    }

    public Verdict and(Verdict other) {
      return compareTo(other) >= 0 ? this : other;
    }

    public Verdict or(Verdict other) {
      return compareTo(other) <= 0 ? this : other;
    }

    private String qualify(String property) {
      return this == EXACTLY ? property : property + WITHIN;
    }
  }

  /**
   * How the output changes as one input rises. The slopes are those of the pieces. The verdicts are
   * about any two points of the domain that differ only in that input.
   */
  public record Trend(
      BigFraction leastSlope, BigFraction greatestSlope, Verdict neverFalls, Verdict neverRises) {}

  /**
   * A Lipschitz constant in the Euclidean norm. Both numbers are rounded up.
   *
   * @param constant holds between any two points of the domain; infinite if none was found
   * @param steepestPiece the largest norm of a piece's gradient, which no constant is below
   * @param verdict whether the constant is the output's own, or that of a continuous function
   *     within the tolerance of it
   */
  public record Lipschitz(double constant, double steepestPiece, Verdict verdict) {
    /** In words, with the numbers in a given format. */
    public String describe(DoubleFunction<String> format) {
      String steepest = format.apply(steepestPiece);
      if (constant == steepestPiece) {
        return verdict.qualify(steepest);
      }
      String bound =
          Double.isFinite(constant)
              ? verdict.qualify("at most " + Numbers.formatBound(constant))
              : "no bound found";
      return bound + " (" + steepest + " on the steepest piece)";
    }
  }

  /** What the output does as an input rises, in words. */
  public String describeTrend(int input) {
    Trend trend = trends.get(input);
    boolean rises = trend.neverFalls.compareTo(trend.neverRises) < 0;
    Verdict best = trend.neverFalls.or(trend.neverRises);
    if (best.holds() && trend.neverFalls == trend.neverRises) {
      return best.qualify("constant");
    }
    String never = rises ? "never falls" : "never rises";
    return switch (best) {
      case EXACTLY -> never;
      case WITHIN_TOLERANCE ->
          best.qualify(rises ? "rises" : "falls")
              + ": "
              + never
              + " by more than "
              + Numbers.format(tolerance);
      case UNDECIDED -> "not known to be monotone";
      case NO -> "not monotone";
    };
  }

  /** Whether the output is convex or concave, in words. */
  public String describeShape() {
    Verdict best = convex.or(concave);
    if (!best.holds()) {
      return "neither convex nor concave";
    }
    return best.qualify(convex == concave ? "affine" : convex == best ? "convex" : "concave");
  }
}
