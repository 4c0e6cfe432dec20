package dev.cpwl.check.trees;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.ir.Walk;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** How far each {@link Growth} moves a hyperplane, for the points in and near one region. */
public final class Margins {
  /** This covers the rounding of a sum of products of numbers that are at least 0. */
  private static final double ROUND_UP = 1 + 0x1p-30;

  private final @Nullable Walk walk;
  private final double[] sizes;
  private final double[] reach;
  private final Growth widest;

  private Margins(@Nullable Walk walk, double[] sizes, double[] reach) {
    this.walk = walk;
    this.sizes = sizes;
    this.reach = reach;
    this.widest = Arrays.stream(reach).allMatch(x -> x == 0) ? Growth.ROUNDING : Growth.CRACKS;
  }

  /** For a walk in exact arithmetic, given how far cracks reach along each input. */
  static Margins exact(double[] reach) {
    return new Margins(null, new double[0], reach);
  }

  /** For a rounded walk with the points that are within the reach of a box. */
  static Margins rounded(Walk walk, Box box, double[] reach) {
    require(walk.inputs() == box.dimension(), "a walk has other inputs than its regions");
    Box near = box.grow(reach);
    double[] sizes = new double[walk.inputs()];
    for (int i = 0; i < sizes.length; i++) {
      double origin = walk.origin().get(i);
      double low = near.low(i) / origin;
      double high = near.high(i) / origin;
      // Sterbenz's lemma makes x - origin exact.
      require(
          origin == 0 || (Math.min(low, high) > 0.5 && Math.max(low, high) < 2),
          "the tree's origin is too far from an input");
      sizes[i] = Math.nextUp(Math.max(near.high(i) - origin, origin - near.low(i)));
    }
    return new Margins(walk, sizes, reach);
  }

  /** The growth past which nothing moves any farther. */
  public Growth widest() {
    return widest;
  }

  /** The margin of an affine form with some weights. It is infinite if the form may overflow. */
  public double of(Growth growth, IntToDoubleFunction weights) {
    double rounding = growth == Growth.NONE || walk == null ? 0 : walk.growth(weights, sizes);
    boolean cracks = growth == Growth.CRACKS && widest == Growth.CRACKS;
    return cracks ? (rounding + changeOverCracks(weights)) * ROUND_UP : rounding;
  }

  /** The most that a form with some weights changes over the reach of cracks. */
  double changeOverCracks(IntToDoubleFunction weights) {
    double change = 0;
    for (int i = 0; i < reach.length; i++) {
      double weight = Math.abs(weights.applyAsDouble(i));
      change += weight == 0 || reach[i] == 0 ? 0 : weight * reach[i] + Double.MIN_NORMAL;
    }
    return Double.isNaN(change) ? Double.POSITIVE_INFINITY : change * ROUND_UP;
  }
}
