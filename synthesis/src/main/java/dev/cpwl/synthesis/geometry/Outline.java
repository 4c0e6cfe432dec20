package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A bounded polyhedron in doubles: each vertex with a radius that surely holds the true one. It can
 * be clipped some hundred times faster than an exact polyhedron, and stays rigorous by declining
 * any clip that passes within a vertex's radius, so its vertices and edges are always the true
 * ones.
 */
public final class Outline {
  /** The radius of a coordinate that is a rounded exact number, relative to the largest. */
  private static final double ROUNDING = 0x1p-50;

  private final double[][] vertices;

  /** Per vertex, how far any coordinate may be off. */
  private final double[] radii;

  /** Per vertex, a bit for each wall that it lies on. */
  private final long[] tight;

  private Outline(double[][] vertices, double[] radii, long[] tight) {
    this.vertices = vertices;
    this.radii = radii;
    this.tight = tight;
  }

  static Optional<Outline> of(List<Point> points, List<BitSet> tight) {
    double[][] vertices = points.stream().map(Point::approximate).toArray(double[][]::new);
    double[] radii =
        Arrays.stream(vertices).mapToDouble(vertex -> ROUNDING * size(vertex)).toArray();
    if (Arrays.stream(radii).anyMatch(Double::isNaN)
        || tight.stream().anyMatch(bits -> bits.length() > Long.SIZE)) {
      return Optional.empty();
    }
    return Optional.of(
        new Outline(
            vertices,
            radii,
            tight.stream()
                .mapToLong(bits -> bits.isEmpty() ? 0 : bits.toLongArray()[0])
                .toArray()));
  }

  private static double size(double[] vertex) {
    double size = 0;
    for (double x : vertex) {
      size = Math.max(size, Math.abs(x));
    }
    return size;
  }

  /** The vertices, which the caller must not change. */
  public double[][] vertices() {
    return vertices;
  }

  /** True only if {@code a - b <= slack} all over it. */
  public boolean isAtMost(Row a, Row b, Slack slack) {
    // Most questions fail on the plain estimates, and need no error bounds.
    for (double[] vertex : vertices) {
      if (a.estimateAt(vertex) - b.estimateAt(vertex) > slack.below()) {
        return false;
      }
    }
    return IntStream.range(0, vertices.length)
        .allMatch(
            v ->
                a.estimateAt(vertices[v]) - b.estimateAt(vertices[v]) + error(a, v) + error(b, v)
                    <= slack.below());
  }

  /** How far a row's estimate at a vertex may be from its value at the true vertex. */
  private double error(Row row, int v) {
    int n = row.dimension();
    double weights = 0;
    double size = Math.abs(row.image(n));
    for (int i = 0; i < n; i++) {
      weights += Math.abs(row.image(i));
      size += Math.abs(row.image(i) * vertices[v][i]);
    }
    double roundoff = Vectors.roundoff(n + 1);
    return weights * radii[v] * (1 + roundoff) + size * roundoff;
  }

  /** An outline that holds the part where a row is at most 0; empty if there is surely none. */
  public Optional<Outline> clip(Row row) {
    int count = vertices.length;
    double[] heights = new double[count];
    double[] errors = new double[count];
    int inside = 0;
    long walls = 0;
    for (int v = 0; v < count; v++) {
      heights[v] = row.estimateAt(vertices[v]);
      errors[v] = error(row, v);
      if (!(Math.abs(heights[v]) > 2 * errors[v])) {
        return Optional.of(this);
      }
      inside += heights[v] < 0 ? 1 : 0;
      walls |= tight[v];
    }
    long wall = Long.lowestOneBit(~walls);
    if (inside == 0) {
      return Optional.empty();
    }
    return Optional.of(inside == count || wall == 0 ? this : clip(heights, errors, wall));
  }

  private Outline clip(double[] heights, double[] errors, long wall) {
    int[] outside = IntStream.range(0, vertices.length).filter(v -> heights[v] > 0).toArray();
    List<double[]> points = new ArrayList<>();
    DoubleStream.Builder newRadii = DoubleStream.builder();
    LongStream.Builder newTight = LongStream.builder();
    for (int in = 0; in < vertices.length; in++) {
      if (heights[in] > 0) {
        continue;
      }
      double[] from = vertices[in];
      points.add(from);
      newRadii.add(radii[in]);
      newTight.add(tight[in]);
      for (int out : outside) {
        if (isEdge(tight[in] & tight[out])) {
          double rise = heights[out] - heights[in];
          double share = -heights[in] / rise;
          double[] crossing = new double[from.length];
          double length = 0;
          for (int i = 0; i < from.length; i++) {
            double step = vertices[out][i] - from[i];
            crossing[i] = from[i] + share * step;
            length = Math.max(length, Math.abs(step));
          }
          // The true share is off by at most the larger error over the true rise.
          double drift = Math.max(errors[in], errors[out]) / (rise - errors[in] - errors[out]);
          points.add(crossing);
          newRadii.add(
              (Math.max(radii[in], radii[out]) + drift * length) * (1 + ROUNDING)
                  + ROUNDING * (length + size(from)));
          newTight.add((tight[in] & tight[out]) | wall);
        }
      }
    }
    return new Outline(
        points.toArray(double[][]::new), newRadii.build().toArray(), newTight.build().toArray());
  }

  private boolean isEdge(long shared) {
    if (Long.bitCount(shared) < vertices[0].length - 1) {
      return false;
    }
    int holders = 0;
    for (long bits : tight) {
      holders += (bits & shared) == shared ? 1 : 0;
    }
    return holders == 2;
  }
}
