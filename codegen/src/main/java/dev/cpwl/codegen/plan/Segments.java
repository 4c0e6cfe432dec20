package dev.cpwl.codegen.plan;

import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Precision;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A polyline as a table of rows. The number nearest to a knot gives the number nearest to the
 * knot's value, and every other number gets its true segment, however steep or thin that is. No row
 * leaves its segment's values, so the table is monotone wherever the line is.
 *
 * <p>A segment is measured from its first knot. Where rounding that knot would visibly move the
 * segment, the knot gets a row to itself.
 */
public final class Segments {
  private final Polyline line;
  private final Precision precision;
  private final double allowed;
  private final List<Segment> rows = new ArrayList<>();
  private final Buckets buckets;
  private double steepest;

  Segments(Polyline line, Precision precision, Optimize optimize) {
    this.line = line;
    this.precision = precision;
    allowed = harmlessError(line, precision);
    double[] knots = line.xs().stream().mapToDouble(precision::round).toArray();
    SegmentRows before = stretch(0);
    for (int first = 0, last = 0; first < knots.length; first = ++last) {
      while (last + 1 < knots.length && knots[last + 1] == knots[first]) {
        steepest = Math.max(steepest, line.slope(++last).abs().doubleValue());
      }
      if (first == 0) {
        ray(before, knots[0]);
      }
      SegmentRows after = stretch(last + 1);
      double end = last + 1 < knots.length ? knots[last + 1] : Double.POSITIVE_INFINITY;
      if (first == last) {
        knot(first, before, after, end);
      } else {
        alone(nearest(first, last), after, end);
      }
      before = after;
    }
    double[] starts = rows.stream().skip(1).mapToDouble(Segment::start).toArray();
    buckets = Buckets.over(starts, precision, optimize);
  }

  private SegmentRows stretch(int segment) {
    SegmentRows stretch = new SegmentRows(line, segment, precision);
    steepest = Math.max(steepest, Math.abs(stretch.slope()));
    return stretch;
  }

  private void ray(SegmentRows ray, double knot) {
    double shift = shift(0, Math.abs(ray.slope()));
    double height = shift > allowed ? ray.heightAt(knot) : precision.round(line.ys().get(0));
    rows.addAll(ray.rows(Double.NEGATIVE_INFINITY, knot, knot, height, shift));
  }

  private void knot(int point, SegmentRows before, SegmentRows after, double end) {
    if (!after.isExact() && shift(point, Math.abs(after.slope())) > allowed) {
      alone(point, after, end);
      return;
    }
    double x = precision.round(line.xs().get(point));
    double shift = shift(point, Math.max(Math.abs(before.slope()), Math.abs(after.slope())));
    rows.addAll(after.rows(x, end, x, precision.round(line.ys().get(point)), shift));
  }

  private void alone(int point, SegmentRows after, double end) {
    double x = precision.round(line.xs().get(point));
    BigFraction y = line.ys().get(point);
    double shift = Numbers.roundUp(y.subtract(line.evaluate(BigFraction.from(x))).abs());
    rows.add(new Segment(x, x, precision.round(y), 0, after.slope(), shift));
    double next = precision.next(x);
    if (next < end) {
      rows.addAll(after.rows(next, end, next, after.heightAt(next), 0));
    }
  }

  /** Of some points that round to one number, the nearest to it. */
  private int nearest(int first, int last) {
    return IntStream.rangeClosed(first, last)
        .boxed()
        .min(Comparator.comparing(point -> moved(line.xs().get(point), precision)))
        .orElseThrow();
  }

  /** A bound on the change along a slope that rounding a point makes; tight if it is not small. */
  private double shift(int point, double slope) {
    BigFraction x = line.xs().get(point);
    double rough = slope * precision.error(precision.round(x));
    return rough <= allowed ? rough : slope * Numbers.roundUp(moved(x, precision));
  }

  /**
   * The error that counts as negligible beside a line's values: one that costs at most a third of
   * their bits.
   */
  static double harmlessError(Polyline line, Precision precision) {
    double reach = Math.min(1, Math.abs(line.xs().get(0).doubleValue()));
    double size =
        Numbers.max(line.leftSlope().abs(), line.rightSlope().abs()).doubleValue() * reach;
    for (BigFraction y : line.ys()) {
      size = Math.max(size, Math.abs(y.doubleValue()));
    }
    return Math.scalb(size, 2 * Math.getExponent(precision.unit()) / 3);
  }

  /** How far rounding moves a number. */
  static BigFraction moved(BigFraction x, Precision precision) {
    return x.subtract(BigFraction.from(precision.round(x))).abs();
  }

  /** The first starts at minus infinity. */
  public List<Segment> rows() {
    return Collections.unmodifiableList(rows);
  }

  public Buckets buckets() {
    return buckets;
  }

  /** The largest slope, that of a segment too thin to hold an input included. */
  double steepest() {
    return steepest * (1 + 2 * precision.unit());
  }
}
