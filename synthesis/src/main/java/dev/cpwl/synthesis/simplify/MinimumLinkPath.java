package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The polyline with the fewest segments, or links, in a corridor between two polylines over the
 * same xs (Imai and Iri, 1986). Its knots need not be at those xs.
 *
 * <p>Each link reaches as far as any line can. When the corridor bends up, that is the steepest
 * line that fits: it touches the upper boundary, and then leaves by the lower one. The stretch
 * between those two points is its <em>window</em>. The next link must cross the window, which it
 * does if it is under the upper boundary from the window's start and over the lower boundary from
 * its end. A bend down is the mirror image. Convex hulls of the boundaries give the extreme lines
 * in constant amortised time a point.
 *
 * <p>If both boundaries only rise, so does every link that ends in a window.
 */
final class MinimumLinkPath {
  /** A point of the path or of a boundary. */
  record Knot(double x, double y) {
    double slopeTo(Knot other) {
      return (other.y - y) / (other.x - x);
    }

    Knot mirrored() {
      return new Knot(x, -y);
    }
  }

  private record Link(Knot through, double slope) {
    double at(double x) {
      return through.y + slope * (x - through.x);
    }

    Link mirrored() {
      return new Link(through.mirrored(), -slope);
    }
  }

  /** One boundary, mirrored if need be so that the corridor lies below it. */
  private static final class Boundary {
    final double[] heights;
    final boolean isUpper;

    /** The lower convex hull of the points that the present link must pass under. */
    final List<Knot> hull = new ArrayList<>();

    /** Where the opposite boundary's steepest line rests on that hull. */
    int tangent;

    /** The steepest line that fits so far; null while no slope is too steep. */
    @Nullable Link steepest;

    /** The index of the point at which that line touches this boundary. */
    int touch;

    Boundary(double[] heights, boolean isUpper) {
      this.heights = heights;
      this.isUpper = isUpper;
    }

    void restart() {
      hull.clear();
      tangent = 0;
      steepest = null;
    }

    Link upright(Link link) {
      return isUpper ? link : link.mirrored();
    }

    /** Lowers the steepest line to pass under one more point. */
    void tighten(Knot point, int index, Boundary opposite) {
      if (opposite.hull.isEmpty() || (steepest != null && steepest.at(point.x) <= point.y)) {
        return;
      }
      Knot mirrored = point.mirrored();
      while (opposite.tangent + 1 < opposite.hull.size()
          && opposite.hull.get(opposite.tangent + 1).slopeTo(mirrored)
              >= opposite.hull.get(opposite.tangent).slopeTo(mirrored)) {
        opposite.tangent++;
      }
      steepest = new Link(point, -opposite.hull.get(opposite.tangent).slopeTo(mirrored));
      touch = index;
    }

    void add(Knot point) {
      for (int last = hull.size() - 1;
          last > tangent
              && hull.get(last - 1).slopeTo(hull.get(last)) >= hull.get(last).slopeTo(point);
          last--) {
        hull.remove(last);
      }
      hull.add(point);
    }
  }

  private final double[] xs;
  private final Boundary upper;
  private final Boundary lower;
  private final List<Knot> knots = new ArrayList<>();

  /** The link before the present one, and the xs between which the two must cross. */
  private @Nullable Link previous;

  private double windowStart;
  private double windowEnd;

  private MinimumLinkPath(double[] xs, double[] lows, double[] highs) {
    this.xs = xs;
    this.upper = new Boundary(highs, true);
    this.lower = new Boundary(Arrays.stream(lows).map(y -> -y).toArray(), false);
  }

  /**
   * The path's knots, from the first x to the last.
   *
   * @param xs two or more, rising
   * @param trend the sign that the last link's slope must not oppose; 0 for any slope
   */
  static List<Knot> through(double[] xs, double[] lows, double[] highs, int trend) {
    MinimumLinkPath path = new MinimumLinkPath(xs, lows, highs);
    for (int i = 0; i < xs.length; i++) {
      Budget.UNLIMITED.check();
      path.pass(i);
    }
    path.finish(trend);
    return path.knots;
  }

  private void pass(int i) {
    Knot top = new Knot(xs[i], upper.heights[i]);
    Knot bottom = new Knot(xs[i], lower.heights[i]);
    if (upper.steepest != null && -upper.steepest.at(xs[i]) > bottom.y) {
      bend(upper.steepest, upper, lower, i);
    } else if (lower.steepest != null && -lower.steepest.at(xs[i]) > top.y) {
      bend(lower.steepest, lower, upper, i);
    }
    upper.tighten(top, i, lower);
    lower.tighten(bottom, i, upper);
    upper.add(top);
    lower.add(bottom);
  }

  /** Ends a link that touches one boundary and has left by the other before a point. */
  private void bend(Link link, Boundary touched, Boundary crossed, int i) {
    double inside = Math.max(0, link.at(xs[i - 1]) + crossed.heights[i - 1]);
    double outside = -link.at(xs[i]) - crossed.heights[i];
    double exit =
        Math.min(
            xs[i - 1] + (xs[i] - xs[i - 1]) * inside / (inside + outside), Math.nextDown(xs[i]));
    join(touched.upright(link));
    windowStart = xs[touched.touch];
    windowEnd = exit;
    touched.restart();
    crossed.restart();
    for (int j = touched.touch; j < i; j++) {
      touched.add(new Knot(xs[j], touched.heights[j]));
    }
    crossed.add(new Knot(exit, -link.at(exit)));
    crossed.steepest = link.mirrored();
  }

  /** The last link is free, and runs midway between the two extreme lines. */
  private void finish(int trend) {
    Link high = Objects.requireNonNull(upper.steepest);
    Link low = Objects.requireNonNull(lower.steepest).mirrored();
    double share =
        trend * (low.slope + high.slope) < 0 ? low.slope / (low.slope - high.slope) : 0.5;
    double end = xs[xs.length - 1];
    Knot last = new Knot(end, low.at(end) + share * (high.at(end) - low.at(end)));
    join(new Link(last, low.slope + share * (high.slope - low.slope)));
    knots.add(last);
  }

  private void join(Link link) {
    double x = xs[0];
    if (previous != null) {
      double gap = previous.at(windowStart) - link.at(windowStart);
      double run = gap / (link.slope - previous.slope);
      x = run > 0 ? Math.min(windowStart + run, windowEnd) : windowStart;
    }
    if (knots.isEmpty() || x > knots.get(knots.size() - 1).x) {
      knots.add(new Knot(x, link.at(x)));
    }
    previous = link;
  }
}
