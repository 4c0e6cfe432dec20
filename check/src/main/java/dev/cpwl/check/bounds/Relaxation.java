package dev.cpwl.check.bounds;

import java.util.List;

/**
 * A unit's value on a branch, held between lines in one form of earlier signals. The lines are
 * exact but for one rounding of each of their numbers.
 */
public final class Relaxation {
  /** A slope and an intercept. */
  public record Line(double slope, double intercept) {
    static final Line IDENTITY = new Line(1, 0);

    public double estimateAt(double x) {
      return slope * x + intercept;
    }
  }

  final SparseForm argument;
  final Line lower;
  final Line upper;

  /** Whether the value is the lower line itself. */
  final boolean isAffine;

  /**
   * A second bound for each side, which may be the first again. Any blend of the two is a bound.
   */
  private final Line otherLower;

  private final Line otherUpper;

  private Relaxation(SparseForm argument, List<Line> lower, List<Line> upper, boolean isAffine) {
    this.argument = argument;
    this.lower = lower.get(0);
    this.upper = upper.get(0);
    this.otherLower = lower.get(lower.size() - 1);
    this.otherUpper = upper.get(upper.size() - 1);
    this.isAffine = isAffine;
  }

  /** For a value that is a line in the argument. */
  static Relaxation affine(SparseForm argument, Line line) {
    return new Relaxation(argument, List.of(line), List.of(line), true);
  }

  /** For a value with one or two lines on each side, of which the first is used by default. */
  static Relaxation between(SparseForm argument, List<Line> lower, List<Line> upper) {
    return new Relaxation(argument, lower, upper, false);
  }

  /** For a unit of which only an interval is known. */
  static Relaxation level(SparseForm argument, Unit unit, Enclosure known) {
    return between(
        argument,
        List.of(new Line(0, -unit.ceiling(known, -1))),
        List.of(new Line(0, unit.ceiling(known, 1))));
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
