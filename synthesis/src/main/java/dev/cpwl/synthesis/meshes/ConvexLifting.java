package dev.cpwl.synthesis.meshes;

import dev.cpwl.model.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Finds heights for the vertices of some simplices that bend upwards across each facet, by at least
 * a given amount. Those are linear constraints, which the relaxation method of Motzkin and
 * Schoenberg (1954) solves, starting from a paraboloid since that suits a Delaunay mesh. The
 * heights are doubled between rounds. Only a regular triangulation has such heights, so the rounds
 * are limited.
 */
final class ConvexLifting {
  /** The heights are whole multiples of 2 to the minus this. */
  static final int BITS = 16;

  /** A constraint is met with this to spare, which is far more than all rounding. */
  private static final double MARGIN = 0x1p-8;

  private static final int SWEEPS_PER_ROUND = 100;
  private static final double REFLECTION = 1.8;

  /**
   * The bend across one facet, as a unit vector of weights on some heights, and its lower bound.
   */
  static final class Constraint {
    private final int[] vertices;
    private final double[] weights;
    private double least;

    Constraint(int[] vertices, double[] weights) {
      double length = Math.sqrt(Arrays.stream(weights).map(weight -> weight * weight).sum());
      this.vertices = vertices;
      this.weights = Arrays.stream(weights).map(weight -> weight / length).toArray();
    }

    /** Tightens it so that some values bend upwards too, once the heights are added to them. */
    void outweigh(double[] values) {
      least = Math.max(least, -bend(values));
    }

    private double bend(double[] heights) {
      double bend = 0;
      for (int i = 0; i < vertices.length; i++) {
        bend += weights[i] * heights[vertices[i]];
      }
      return bend;
    }

    /** Tells whether it is met, and moves the heights if it is not. */
    private boolean enforce(double[] heights) {
      double lack = least + MARGIN - bend(heights);
      if (lack <= 0) {
        return true;
      }
      for (int i = 0; i < vertices.length; i++) {
        heights[vertices[i]] += (REFLECTION * lack + MARGIN) * weights[i];
      }
      return false;
    }
  }

  private ConvexLifting() {}

  /**
   * The heights, in units of 2^-{@link #BITS}.
   *
   * @param points the vertices, with no coordinate larger than 1
   * @param limit the greatest size of a height
   */
  static Optional<long[]> of(
      double[][] points, List<Constraint> constraints, double limit, Budget budget) {
    double[] heights = paraboloid(points);
    while (Arrays.stream(heights).allMatch(height -> Math.abs(height) <= limit)) {
      for (int sweep = 0; sweep < SWEEPS_PER_ROUND; sweep++) {
        budget.check();
        boolean met = true;
        for (Constraint constraint : constraints) {
          met &= constraint.enforce(heights);
        }
        if (met) {
          return Optional.of(
              Arrays.stream(heights).mapToLong(h -> Math.round(Math.scalb(h, BITS))).toArray());
        }
      }
      Arrays.setAll(heights, vertex -> 2 * heights[vertex]);
    }
    return Optional.empty();
  }

  private static double[] paraboloid(double[][] points) {
    double[] heights = new double[points.length];
    for (int axis = 0; axis < points[0].length; axis++) {
      double mean = 0;
      for (double[] point : points) {
        mean += point[axis] / points.length;
      }
      for (int vertex = 0; vertex < points.length; vertex++) {
        heights[vertex] += (points[vertex][axis] - mean) * (points[vertex][axis] - mean);
      }
    }
    return heights;
  }
}
