package dev.cpwl.check.bounds;

import java.util.List;

/**
 * A unit's value on a branch, held between two lines in one form of earlier signals. The lines are
 * exact but for one rounding of each of their numbers.
 */
public final class Relaxation {
  /** A slope and an intercept. */
  public record Line(double slope, double intercept) {
    public double estimateAt(double x) {
      return slope * x + intercept;
    }
  }

  final SparseForm argument;
  final Line lower;
  final Line upper;

  /**
   * A second bound for each side, which may be the first again. Any blend of the two is a bound.
   */
  final Line otherLower;

  final Line otherUpper;

  /** The ends of an interval that holds the value, or NaN. */
  final double least;

  final double most;

  Relaxation(SparseForm argument, List<Line> lower, List<Line> upper, double least, double most) {
    this.argument = argument;
    this.lower = lower.get(0);
    this.upper = upper.get(0);
    this.otherLower = lower.get(lower.size() - 1);
    this.otherUpper = upper.get(upper.size() - 1);
    this.least = least;
    this.most = most;
  }

  /** For a value that is a line in the argument. */
  static Relaxation affine(SparseForm argument, Line line) {
    return new Relaxation(argument, List.of(line), List.of(line), Double.NaN, Double.NaN);
  }

  /** For a value of which only an interval is known. */
  static Relaxation level(SparseForm argument, double least, double most) {
    return new Relaxation(
        argument, List.of(new Line(0, least)), List.of(new Line(0, most)), least, most);
  }

  @SuppressWarnings("ReferenceEquality") // Only the one factory gives both sides the same line.
  boolean isAffine() {
    return lower == upper;
  }

  public SparseForm argument() {
    return argument;
  }

  /** The line that gives a lower bound on a multiple of the value. */
  public Line line(double weight) {
    return weight > 0 ? lower : upper;
  }

  /** The line that may be blended with {@link #line}. */
  public Line otherLine(double weight) {
    return weight > 0 ? otherLower : otherUpper;
  }
}
