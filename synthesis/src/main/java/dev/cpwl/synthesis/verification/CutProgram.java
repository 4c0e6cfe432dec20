package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Cut;
import dev.cpwl.check.bounds.LinearBound;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.geometry.LpMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Linear programs over the part of a box that some cuts leave. The box is scaled to the unit cube
 * and each cut to a range of 1. One more coordinate is the depth by which a point is inside the
 * cuts, each of which counts with a weight of its own.
 */
final class CutProgram {
  /** These programs have few rows, so the kernel beats ojAlgo up to more inputs than usual. */
  static final int MAX_KERNEL_INPUTS = 48;

  private final Box box;
  private final double[] ranges;
  private final List<double[]> rows = new ArrayList<>();
  private final FloatPolyhedron polyhedron;

  /**
   * Takes cuts with a finite range.
   *
   * @param slacks how far each cut may be exceeded, as a share of its range
   */
  CutProgram(Box box, List<Cut> cuts, double[] depthWeights, double[] slacks) {
    int n = box.dimension();
    this.box = box;
    ranges = new double[cuts.size()];
    for (int i = 0; i < ranges.length; i++) {
      LinearBound bound = cuts.get(i).bound();
      ranges[i] = rangeOf(bound, box);
      double[] row = new double[n + 2];
      row[n] = depthWeights[i];
      row[n + 1] = bound.least() / ranges[i] - slacks[i];
      for (int axis = 0; axis < n; axis++) {
        row[axis] = bound.slope(axis) * width(box, axis) / ranges[i];
        row[n + 1] -= Math.min(row[axis], 0);
      }
      rows.add(row);
    }
    for (int axis = 0; axis < n; axis++) {
      for (int sign = -1; sign <= 1; sign += 2) {
        double[] side = new double[n + 2];
        side[axis] = sign;
        side[n + 1] = sign > 0 ? -1 : 0;
        rows.add(side);
      }
    }
    polyhedron =
        new FloatPolyhedron(
            rows.toArray(double[][]::new),
            n + 1,
            n <= MAX_KERNEL_INPUTS ? LpMethod.DENSE_SIMPLEX : LpMethod.OJALGO);
  }

  /** An unbounded input has no width, since no finite bound reads it. */
  private static double width(Box box, int axis) {
    double width = box.high(axis) - box.low(axis);
    return Double.isFinite(width) ? width : 0;
  }

  /** A size that a bound does not exceed on a box. */
  static double rangeOf(LinearBound bound, Box box) {
    double range = Math.abs(bound.least()) + Double.MIN_NORMAL;
    for (int axis = 0; axis < box.dimension(); axis++) {
      range += Math.abs(bound.slope(axis)) * width(box, axis);
    }
    return range;
  }

  /** The point that is deepest inside the cuts, or least far outside. */
  Optional<double[]> deepest() {
    double[] depth = new double[box.dimension() + 2];
    depth[box.dimension()] = 1;
    double[] top = polyhedron.maximize(depth);
    if (top == null) {
      return Optional.empty();
    }
    double[] point = new double[box.dimension()];
    Arrays.setAll(point, axis -> box.low(axis) + top[axis] * width(box, axis));
    return Optional.of(point);
  }

  /** Goes to where a bound is least, and says whether there is such a point. */
  boolean minimize(LinearBound bound) {
    double[] objective = new double[box.dimension() + 2];
    for (int axis = 0; axis < box.dimension(); axis++) {
      objective[axis] = -bound.slope(axis) * width(box, axis);
    }
    return polyhedron.maximize(objective) != null;
  }

  /** The last optimum's dual multiplier for each cut. */
  double[] multipliers() {
    Farkas.Rounded duals = polyhedron.certificate();
    int[] indices = duals.indices();
    double[] found = duals.multipliers();
    double[] multipliers = new double[ranges.length];
    for (int j = 0; j < indices.length; j++) {
      if (indices[j] < ranges.length && found[j] / ranges[indices[j]] < Cut.MAX_MULTIPLIER) {
        multipliers[indices[j]] = found[j] / ranges[indices[j]];
      }
    }
    return multipliers;
  }
}
