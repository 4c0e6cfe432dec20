package dev.cpwl.check.polyhedra;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Finds a box for a cell in doubles, although a bound in doubles needs a box to start from. Take
 * any trial box that holds a point of the cell. If the cell's part in it stays strictly inside it,
 * then by convexity there is no other part.
 */
final class Boxing {
  private Boxing() {}

  /** A box that holds the cell of some walls, given one that does. */
  static Box tightest(List<HalfSpace> walls, Box known, Row zero, Prover.Advisor advisor) {
    int n = zero.dimension();
    Row[] axes = new Row[n];
    double[][] up = new double[n][];
    double[][] down = new double[n][];
    for (int axis = 0; axis < n; axis++) {
      BigInteger[] entries = zero.entries();
      entries[axis] = BigInteger.ONE;
      axes[axis] = Row.of(entries, BigInteger.ONE);
      double[] above = advisor.estimateBound(axes[axis], zero, Double.POSITIVE_INFINITY);
      double[] below = advisor.estimateBound(zero, axes[axis], Double.POSITIVE_INFINITY);
      if (above == null || below == null) {
        return known;
      }
      up[axis] = above;
      down[axis] = below;
    }
    boolean bounded = known.isBounded();
    Optional<Box> inner =
        bounded ? Optional.of(known) : Box.inside(advisor.estimateCentre(), walls, zero);
    if (inner.isEmpty()) {
      return known;
    }
    Box point = inner.get();
    double[] reach = new double[n];
    for (int axis = 0; axis < n && !bounded; axis++) {
      reach[axis] =
          2
                  * Math.abs(
                      point.ceiling(
                          axes[axis], zero, walls, Farkas.Rounded.ofDense(false, up[axis])))
              + 2
                  * Math.abs(
                      point.ceiling(
                          zero, axes[axis], walls, Farkas.Rounded.ofDense(false, down[axis])))
              + Math.abs(point.low(axis));
    }
    Box trial = bounded ? known : new Box(Arrays.stream(reach).map(x -> -x).toArray(), reach);
    double[] low = new double[n];
    double[] high = new double[n];
    for (int axis = 0; axis < n; axis++) {
      double least =
          -trial.ceiling(zero, axes[axis], walls, Farkas.Rounded.ofDense(false, down[axis]));
      double most = trial.ceiling(axes[axis], zero, walls, Farkas.Rounded.ofDense(false, up[axis]));
      if (!bounded && !(trial.low(axis) < least && most < trial.high(axis))) {
        return known;
      }
      low[axis] = least > known.low(axis) ? least : known.low(axis);
      high[axis] = most < known.high(axis) ? most : known.high(axis);
    }
    return new Box(low, high);
  }
}
