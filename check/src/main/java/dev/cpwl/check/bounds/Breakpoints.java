package dev.cpwl.check.bounds;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Rising numbers that cut the line into segments. Segment s lies between breakpoints s - 1 and s. A
 * breakpoint belongs to the segment on its left, unless they are {@code strict}.
 */
final class Breakpoints {
  static final Breakpoints NONE = new Breakpoints(List.of(), false);
  static final Breakpoints AT_MOST_ZERO = new Breakpoints(List.of(BigFraction.ZERO), false);
  static final Breakpoints BELOW_ZERO = new Breakpoints(List.of(BigFraction.ZERO), true);

  final List<BigFraction> values;
  final boolean strict;

  /** A double that is beyond the one nearest to a breakpoint is beyond the breakpoint too. */
  final double[] nearest;

  Breakpoints(List<BigFraction> values, boolean strict) {
    this.values = values;
    this.strict = strict;
    this.nearest = values.stream().mapToDouble(BigFraction::doubleValue).toArray();
  }

  /** The segment that seems to hold a number. */
  int estimateSegment(double x) {
    int found = Arrays.binarySearch(nearest, x + 0.0);
    return found < 0 ? -found - 1 : strict ? found + 1 : found;
  }
}
