package dev.cpwl.codegen.plan;

import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An axis of a grid, rounded, as the rows that a search chooses among. A coordinate is measured
 * from its row's <em>anchor</em>.
 *
 * <p>Ordinarily each knot starts a row and is its anchor, and the last knot's cell has no width.
 * But a distant anchor swamps a small coordinate: -0.25 is lost when it is measured from -1e30. On
 * a <em>halved</em> axis, each half of a cell is measured from its own end, and a cell whose ends
 * are both far from the 0 within it has a third anchor there.
 */
public final class RoundedAxis {
  /** An axis with no cell narrower than this is still expected to tell such small steps apart. */
  private static final double COARSEST_STEP = 1000;

  /**
   * The coordinates from {@code start} up to the next row's.
   *
   * @param scale one over the cell's width, or 0
   * @param share the fraction of the cell that is below the anchor
   * @param remainder what rounding took from the share
   * @param low the cell's first knot, as a place among the {@link #anchors}
   * @param own the same for the anchor
   * @param high the same for the cell's last knot
   */
  public record Row(
      double start,
      double anchor,
      double scale,
      double share,
      double remainder,
      int low,
      int own,
      int high) {}

  private final List<BigFraction> exact;
  private final Precision precision;
  private final boolean halved;
  private final double[] knots;
  private final List<BigFraction> anchors = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private final Buckets buckets;
  private final double shift;

  RoundedAxis(List<BigFraction> exact, boolean halved, Precision precision, Optimize optimize) {
    this.exact = exact;
    this.precision = precision;
    this.halved = halved;
    knots = rounded(exact, precision);
    double step = finestStep(knots);
    for (int i = 0; i + 1 < knots.length; i++) {
      anchors.add(exact.get(i));
      addCell(knots[i], knots[i + 1], step);
    }
    int last = anchors.size();
    anchors.add(exact.get(knots.length - 1));
    rows.add(new Row(highest(), highest(), 0, 0, 0, last, last, last));
    buckets =
        Buckets.over(rows.stream().skip(1).mapToDouble(Row::start).toArray(), precision, optimize);
    shift =
        exact.stream()
            .mapToDouble(x -> Numbers.roundUp(Segments.moved(x, precision)))
            .max()
            .orElseThrow();
  }

  /** Whether some cell's first knot would swamp the coordinates in that cell. */
  static boolean needsHalving(List<BigFraction> exact, Precision precision) {
    double[] knots = rounded(exact, precision);
    double step = finestStep(knots);
    return IntStream.range(1, knots.length)
        .anyMatch(i -> swamps(-knots[i - 1], Math.max(0, -knots[i]) + step));
  }

  private static boolean swamps(double anchor, double coordinate) {
    return anchor > SegmentRows.PROPORTION * coordinate;
  }

  private static double[] rounded(List<BigFraction> exact, Precision precision) {
    return exact.stream().mapToDouble(precision::round).toArray();
  }

  private static double finestStep(double[] knots) {
    return IntStream.range(1, knots.length)
        .mapToDouble(i -> knots[i] - knots[i - 1])
        .reduce(COARSEST_STEP, Math::min);
  }

  private void addCell(double from, double to, double step) {
    BigFraction width = BigFraction.from(to).subtract(BigFraction.from(from));
    // The width itself must be a number too, since an offset within the cell may be as large.
    double scale = precision.round(width) == 0 ? 0 : precision.round(width.reciprocal());
    boolean atZero = halved && swamps(Math.min(-from, to), step);
    int low = anchors.size() - 1;
    int high = low + (atZero ? 2 : 1);
    rows.add(new Row(from, from, scale, 0, 0, low, low, high));
    if (atZero) {
      anchors.add(BigFraction.ZERO);
      BigFraction below = BigFraction.from(-from).divide(width);
      double share = precision.round(below);
      double remainder = precision.round(below.subtract(BigFraction.from(share)));
      rows.add(new Row(precision.round(from / 2), 0, scale, share, remainder, low, low + 1, high));
    }
    double middle = precision.round((atZero ? 0 : from / 2) + to / 2);
    if (halved && from < middle && middle < to) {
      rows.add(new Row(middle, to, scale, 1, 0, low, high, high));
    }
  }

  public boolean isHalved() {
    return halved;
  }

  /** Whether an anchor lies within a cell. */
  public boolean hasInnerAnchor() {
    return anchors.size() > knots.length;
  }

  public List<Row> rows() {
    return Collections.unmodifiableList(rows);
  }

  public double lowest() {
    return knots[0];
  }

  public double highest() {
    return knots[knots.length - 1];
  }

  public Buckets buckets() {
    return buckets;
  }

  /** The exact knots, and 0 if that is an anchor too. */
  List<BigFraction> anchors() {
    return Collections.unmodifiableList(anchors);
  }

  /** The most that rounding moved a knot. */
  double shift() {
    return shift;
  }

  /** A cell's exact width, rounded down. */
  double width(int index) {
    return Numbers.roundDown(exact.get(index + 1).subtract(exact.get(index)));
  }
}
