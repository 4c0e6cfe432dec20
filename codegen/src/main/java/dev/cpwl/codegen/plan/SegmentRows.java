package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Precision;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * One segment of a polyline, as the rows that compute it. Rounding keeps order, so a row is
 * monotone, and it stays within the segment's values if it does so at its two ends.
 */
final class SegmentRows {
  /**
   * A row's terms may be this many times as large as those of the exact line, and so may its
   * rounding.
   */
  static final double PROPORTION = 16;

  private final Polyline line;
  private final int segment;
  private final Precision precision;
  private final double slope;
  private final boolean identity;
  private final double low;
  private final double high;

  SegmentRows(Polyline line, int segment, Precision precision) {
    this.line = line;
    this.segment = segment;
    this.precision = precision;
    BigFraction exact = line.slope(segment);
    slope = precision.round(exact);
    identity = slope == 1 && isIdentity(line, segment);
    double beyond = exact.signum() == 0 ? 0 : exact.signum() * Double.POSITIVE_INFINITY;
    double left = precision.round(line.ys().get(Math.max(segment - 1, 0)));
    double right = precision.round(line.ys().get(Math.min(segment, line.size() - 1)));
    left -= segment == 0 ? beyond : 0;
    right += segment == line.size() ? beyond : 0;
    low = Math.min(left, right);
    high = Math.max(left, right);
  }

  /** Whether a segment's value is its argument. */
  static boolean isIdentity(Polyline line, int segment) {
    return line.affineMap(segment, Affine.ofVariable(0)).equals(Affine.ofVariable(0));
  }

  double slope() {
    return slope;
  }

  /** Whether the rows need no anchor at a knot. */
  boolean isExact() {
    return identity || slope == 0;
  }

  /** The number nearest to the line's exact value, within the segment's values. */
  double heightAt(double x) {
    double height =
        precision.round(line.affineMap(segment, Affine.of(BigFraction.from(x))).constant());
    return Math.max(low, Math.min(high, height));
  }

  /**
   * The rows for the numbers from {@code from} up to, but without, {@code end}. They are measured
   * from an anchor at one end, and so are exact there. Where that would swamp the values near 0,
   * the part beyond half way is measured from its number nearest to 0.
   */
  List<Segment> rows(double from, double end, double anchor, double height, double shift) {
    if (identity) {
      return List.of(new Segment(from, 0, Step.Sum.NOTHING, 1, 1, 0));
    }
    double nearest = Math.max(from, Math.min(end, 0));
    double terms = Math.abs(slope * nearest) + Math.abs(height - slope * anchor);
    boolean overflows = anchor < 0 && Double.isFinite(end) && end - anchor > precision.max();
    double middle = precision.round(anchor / 2);
    Segment whole = new Segment(from, anchor, height, slope, slope, shift);
    if (slope == 0
        || middle <= from
        || middle >= end
        || (!overflows && Math.abs(slope * anchor) <= PROPORTION * terms)) {
      return List.of(within(whole, end, low, high));
    }
    Segment inner =
        new Segment(anchor < 0 ? middle : from, nearest, heightAt(nearest), slope, slope, shift);
    inner = within(inner, anchor < 0 ? end : middle, low, high);
    double seam = inner.at(anchor < 0 ? middle : precision.previous(middle), precision);
    Segment outer = new Segment(anchor < 0 ? from : middle, anchor, height, slope, slope, shift);
    outer =
        within(outer, anchor < 0 ? middle : end, Math.min(seam, height), Math.max(seam, height));
    return anchor < 0 ? List.of(outer, inner) : List.of(inner, outer);
  }

  /**
   * A row whose slope is reduced until the values at both its ends are within bounds. Its height
   * must be within them already.
   */
  private Segment within(Segment row, double end, double least, double most) {
    for (double x : new double[] {row.start(), precision.previous(end)}) {
      for (double y = row.at(x, precision); y < least || y > most; y = row.at(x, precision)) {
        double rise = (y < least ? least : most) - row.height();
        double reaching = Math.abs(precision.round(rise / (x - row.anchor())));
        double eased = Math.min(precision.previous(Math.abs(row.slope())), reaching);
        row =
            new Segment(
                row.start(),
                row.anchor(),
                row.height(),
                Math.copySign(eased, slope),
                slope,
                row.shift());
      }
    }
    return row;
  }
}
