package dev.cpwl.check.bounds;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Polyline;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** A polyline with its knots and its segments' lines in doubles. */
final class Segments {
  /** Twice the rounding of two images, a difference, a product and two sums. */
  private static final double ROUNDING = 0x1p-49;

  final Polyline polyline;
  final Breakpoints breakpoints;
  final double[] knots;
  final Relaxation.Line[] lines;

  /** The sign of the change of slope at each knot. */
  final int[] bends;

  Segments(Polyline polyline) {
    this.polyline = polyline;
    breakpoints = new Breakpoints(polyline.xs(), false);
    knots = polyline.xs().stream().mapToDouble(SparseForm::image).toArray();
    lines = new Relaxation.Line[knots.length + 1];
    bends = new int[knots.length];
    BigFraction before = BigFraction.ZERO;
    for (int segment = 0; segment < lines.length; segment++) {
      Budget.UNLIMITED.check();
      Affine line = polyline.affineMap(segment, Affine.ofVariable(0));
      BigFraction slope = line.weightOf(0);
      lines[segment] =
          new Relaxation.Line(SparseForm.image(slope), SparseForm.image(line.constant()));
      if (segment > 0) {
        bends[segment - 1] = slope.subtract(before).signum();
      }
      before = slope;
    }
  }

  static Segments relu() {
    List<BigFraction> origin = List.of(BigFraction.ZERO);
    return new Segments(new Polyline(origin, origin, BigFraction.ZERO, BigFraction.ONE));
  }

  /** The line of the segment that seems to hold a number. */
  Relaxation.Line estimateLine(double x) {
    return lines[breakpoints.estimateSegment(x)];
  }

  /**
   * An upper bound on {@code sign * (polyline(x) - slope * x)} for the x between two ends that lie
   * in a run of segments; or NaN. Such a difference is largest at an end or a knot.
   */
  double rise(int first, int last, double low, double high, double slope, int sign) {
    double most = Math.max(riseAt(first, low, slope, sign), riseAt(last, high, slope, sign));
    for (int knot = first; knot < last; knot++) {
      most = Math.max(most, riseAt(knot, knots[knot], slope, sign));
    }
    return most;
  }

  private double riseAt(int segment, double x, double slope, int sign) {
    Relaxation.Line line = lines[segment];
    double slopes = Math.abs(line.slope()) + Math.abs(slope);
    double at = slopes == 0 ? 0 : x;
    double value = sign * ((line.slope() - slope) * at + line.intercept());
    return Double.isInfinite(at)
        ? value
        : value
            + (ROUNDING * (slopes * Math.abs(at) + Math.abs(line.intercept())) + Propagation.TINY);
  }
}
