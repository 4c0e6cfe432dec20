package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A few points of a convex set, in doubles. They guide the choice of planes and members, and answer
 * most questions whose answer is no without a linear program. Nothing is proved from them.
 */
final class Cloud {
  /** A point may be off by this share of the size of its first cloud's coordinates. */
  private static final double FUZZ = 0x1p-34;

  private static final int POINTS_PER_INPUT = 3;

  private static final double[][] BLIND = {};

  private final double[][] points;
  private final double[] fuzz;

  private Cloud(double[][] points, double[] fuzz) {
    this.points = points;
    this.fuzz = fuzz;
  }

  /** The points of a cell that lie farthest each way along some forms. */
  static Cloud of(AdvisedCell whole, List<Row> axes) {
    AdvisedCell cell = whole.box().isBounded() ? whole : window(whole);
    List<double[]> points = new ArrayList<>();
    double[] fuzz = new double[axes.size()];
    for (Row axis : axes) {
      addFarthest(cell, axis, cell.zero(), points);
      addFarthest(cell, cell.zero(), axis, points);
    }
    for (HalfSpace wall : cell.walls()) {
      if (points.size() < POINTS_PER_INPUT * axes.size()) {
        addFarthest(cell, cell.zero(), wall.row(), points);
      }
    }
    if (points.isEmpty()) {
      points.add(whole.estimateCentre().clone());
    }
    for (double[] point : points) {
      Arrays.setAll(fuzz, i -> Math.max(fuzz[i], FUZZ * Math.abs(point[i])));
    }
    return new Cloud(points.toArray(double[][]::new), fuzz);
  }

  /** The part of an unbounded cell in a box that reaches past the origin and the nearest walls. */
  private static AdvisedCell window(AdvisedCell cell) {
    double[] centre = cell.estimateCentre();
    List<Affine> sides = new ArrayList<>();
    for (int i = 0; i < centre.length; i++) {
      double nearest = Double.POSITIVE_INFINITY;
      for (HalfSpace wall : cell.walls()) {
        double distance = Math.abs(wall.row().estimateAt(centre) / wall.row().image(i));
        nearest = distance < nearest ? distance : nearest;
      }
      double reach = 4 * (Math.abs(centre[i]) + (Double.isFinite(nearest) ? nearest : 1));
      if (Double.isFinite(reach)) {
        BigFraction end = BigFraction.from(reach);
        sides.addAll(Interval.of(end.negate(), end).wallsOf(Affine.ofVariable(i)));
      }
    }
    return cell.cutBy(sides);
  }

  private static void addFarthest(AdvisedCell cell, Row a, Row b, List<double[]> points) {
    if (Double.isFinite(cell.roughCeiling(a, b))) {
      double[] point = cell.estimatePoint().clone();
      if (points.stream().noneMatch(known -> isNear(known, point))) {
        points.add(point);
      }
    }
  }

  private static boolean isNear(double[] a, double[] b) {
    for (int i = 0; i < a.length; i++) {
      if (Math.abs(a[i] - b[i]) > FUZZ * Math.abs(a[i])) {
        return false;
      }
    }
    return true;
  }

  /** A cloud that answers nothing. */
  Cloud emptied() {
    return new Cloud(BLIND, fuzz);
  }

  /** Whether it was emptied, and did not only lose its points to clips. */
  boolean isBlind() {
    return points == BLIND;
  }

  int size() {
    return points.length;
  }

  double[] point(int index) {
    return points[index];
  }

  /** The same with one more point, which comes first. */
  Cloud with(double[] point) {
    double[][] more = new double[points.length + 1][];
    more[0] = point.clone();
    System.arraycopy(points, 0, more, 1, points.length);
    return new Cloud(more, fuzz);
  }

  /** How far a form's value at a point may be from its value at a true point. */
  double doubt(Row form) {
    double doubt = FUZZ * Math.abs(form.image(fuzz.length));
    for (int i = 0; i < fuzz.length; i++) {
      doubt += Math.abs(form.image(i)) * fuzz[i];
    }
    return doubt;
  }

  /** Whether a form is clearly positive at some point. */
  boolean passes(Row form) {
    double doubt = doubt(form);
    for (double[] point : points) {
      if (form.estimateAt(point) > doubt) {
        return true;
      }
    }
    return false;
  }

  /** Whether a form is about 0 at some point. */
  boolean touches(Row form) {
    return comesWithin(form, doubt(form));
  }

  boolean comesWithin(Row form, double margin) {
    for (double[] point : points) {
      if (Math.abs(form.estimateAt(point)) <= margin) {
        return true;
      }
    }
    return false;
  }

  /** Whether {@code a - b} clearly passes a slack at some point. */
  boolean passes(Row a, Row b, double slack) {
    double most = slack + doubt(a) + doubt(b);
    for (double[] point : points) {
      if (a.estimateAt(point) - b.estimateAt(point) > most) {
        return true;
      }
    }
    return false;
  }

  /** A guess at the share of the set where a form is positive; NaN if no point is clear of 0. */
  double shareAbove(Row form) {
    double[] heights = new double[points.length];
    for (int k = 0; k < heights.length; k++) {
      heights[k] = form.estimateAt(points[k]);
    }
    return shareAbove(form, heights, 0);
  }

  /** The same, given the form's values at the points from some place in an array on. */
  double shareAbove(Row form, double[] heights, int first) {
    double doubt = doubt(form);
    double all = 0;
    double signed = 0;
    for (int k = first; k < first + points.length; k++) {
      double size = Math.abs(heights[k]);
      // Signs are not predictable, so nothing branches on them.
      if (size > doubt) {
        all += size * size;
        signed += size * heights[k];
      }
    }
    return (all + signed) / (2 * all);
  }

  /** The points where a form is at most 0, and where segments from them to the others cross 0. */
  Cloud clip(Row form) {
    if (isBlind()) {
      return this;
    }
    double doubt = doubt(form);
    double[] heights = new double[points.length];
    int[] inside = new int[points.length];
    int[] outside = new int[points.length];
    int ins = 0;
    int outs = 0;
    List<double[]> kept = new ArrayList<>();
    for (int i = 0; i < points.length; i++) {
      heights[i] = form.estimateAt(points[i]);
      if (heights[i] > doubt) {
        outside[outs++] = i;
      } else {
        kept.add(points[i]);
        inside[ins] = i;
        ins += heights[i] < -doubt ? 1 : 0;
      }
    }
    int crossings =
        Math.min(ins * outs, Math.max(outs, POINTS_PER_INPUT * fuzz.length - kept.size()));
    for (int k = 0; k < crossings; k++) {
      int out = outside[k % outs];
      int in = inside[(k % outs + k / outs) % ins];
      kept.add(between(points[in], points[out], heights[in] / (heights[in] - heights[out])));
    }
    return new Cloud(kept.toArray(double[][]::new), fuzz);
  }

  /** The point some share of the way from one to another. */
  static double[] between(double[] from, double[] to, double share) {
    double[] point = new double[from.length];
    for (int i = 0; i < point.length; i++) {
      point[i] = from[i] + share * (to[i] - from[i]);
    }
    return point;
  }

  /** A number in rough proportion to the volume: that of a large simplex of the points. */
  double estimateVolume() {
    List<double[]> edges = new ArrayList<>();
    for (int k = 1; k < points.length; k++) {
      double[] edge = points[k].clone();
      Arrays.setAll(edge, i -> edge[i] - points[0][i]);
      edges.add(edge);
    }
    double volume = edges.size() < fuzz.length ? 0 : 1;
    for (int axis = 0; axis < fuzz.length && volume > 0; axis++) {
      int column = axis;
      double[] pivot =
          Collections.max(edges, Comparator.comparingDouble(edge -> Math.abs(edge[column])));
      edges.remove(pivot);
      volume *= Math.abs(pivot[axis]);
      for (double[] edge : edges) {
        double factor = edge[axis] / pivot[axis];
        Arrays.setAll(edge, i -> edge[i] - factor * pivot[i]);
      }
    }
    return Double.isFinite(volume) ? volume : 0;
  }
}
