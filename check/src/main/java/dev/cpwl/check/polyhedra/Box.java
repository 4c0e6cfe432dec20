package dev.cpwl.check.polyhedra;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import java.util.Arrays;
import java.util.List;

/**
 * An axis-aligned box whose ends may be infinite, and rigorous bounds over it. This is the only
 * place where a cell's proofs round.
 */
public final class Box {
  private static final double UNIT = 0x1p-53;

  private final double[] low;
  private final double[] high;

  Box(double[] low, double[] high) {
    this.low = low;
    this.high = high;
  }

  /** The box between two corners. */
  public static Box of(double[] low, double[] high) {
    require(low.length == high.length, "the corners of a box have different dimensions");
    return new Box(low.clone(), high.clone());
  }

  /** The box of one point. */
  public static Box at(double[] point) {
    return of(point, point);
  }

  static Box everywhere(int dimension) {
    Box box = new Box(new double[dimension], new double[dimension]);
    Arrays.fill(box.low, Double.NEGATIVE_INFINITY);
    Arrays.fill(box.high, Double.POSITIVE_INFINITY);
    return box;
  }

  public int dimension() {
    return low.length;
  }

  public double low(int axis) {
    return low[axis];
  }

  public double high(int axis) {
    return high[axis];
  }

  /** The largest size of a coordinate along an axis. */
  public double reach(int axis) {
    return Math.max(Math.abs(low[axis]), Math.abs(high[axis]));
  }

  public Box hull(Box other) {
    requireDimension(other.dimension());
    Box hull = of(low, high);
    Arrays.setAll(hull.low, i -> Math.min(low[i], other.low[i]));
    Arrays.setAll(hull.high, i -> Math.max(high[i], other.high[i]));
    return hull;
  }

  /** The common part. If there is none, some low end is above its high end. */
  Box meet(Box other) {
    requireDimension(other.dimension());
    Box common = of(low, high);
    Arrays.setAll(common.low, i -> Math.max(low[i], other.low[i]));
    Arrays.setAll(common.high, i -> Math.min(high[i], other.high[i]));
    return common;
  }

  /** This box, wider by at least a distance on every side. */
  public Box grow(double distance) {
    double[] distances = new double[low.length];
    Arrays.fill(distances, distance);
    return grow(distances);
  }

  /** This box, wider by at least each axis's distance on both of its sides. */
  public Box grow(double[] distances) {
    requireDimension(distances.length);
    Box grown = of(low, high);
    Arrays.setAll(grown.low, i -> Math.nextDown(low[i] - distances[i]));
    Arrays.setAll(grown.high, i -> Math.nextUp(high[i] + distances[i]));
    return grown;
  }

  public boolean meets(Box other) {
    requireDimension(other.dimension());
    for (int i = 0; i < low.length; i++) {
      if (low[i] > other.high[i] || other.low[i] > high[i]) {
        return false;
      }
    }
    return true;
  }

  public boolean isBounded() {
    for (int axis = 0; axis < low.length; axis++) {
      if (!Double.isFinite(high[axis] - low[axis])) {
        return false;
      }
    }
    return true;
  }

  /** This box, narrowed by an inequality that reads one variable alone. */
  Box within(HalfSpace halfSpace) {
    double[] image = halfSpace.row().image;
    int axis = -1;
    for (int i = 0; i < low.length; i++) {
      if (image[i] != 0 && axis >= 0) {
        return this;
      }
      axis = image[i] != 0 ? i : axis;
    }
    double end =
        axis < 0 || halfSpace.offset() != 0 ? Double.NaN : -image[low.length] / image[axis];
    if (Double.isNaN(end)) {
      return this;
    }
    // Two images and a division are off by 9 units, and the widening itself by one more.
    double widening = Math.abs(end) * 16 * UNIT;
    Box box = new Box(low.clone(), high.clone());
    if (image[axis] > 0) {
      box.high[axis] = Math.min(high[axis], end + widening);
    } else {
      box.low[axis] = Math.max(low[axis], end - widening);
    }
    return box;
  }

  /** Whether doubles show the box to be strictly inside some half-spaces. */
  public boolean isInside(List<HalfSpace> halfSpaces) {
    Row zero = Row.zero(low.length);
    return halfSpaces.stream()
        .allMatch(
            side ->
                side.row().dimension() == low.length && ceiling(side.row(), zero) < side.offset());
  }

  /** An upper bound on {@code a - b} over the box; infinite or NaN if there is none. */
  public double ceiling(Row a, Row b) {
    requireDimension(a.dimension());
    requireDimension(b.dimension());
    double sum = a.image[low.length] - b.image[low.length];
    double size = Math.abs(a.image[low.length]) + Math.abs(b.image[low.length]);
    for (int i = 0; i < low.length; i++) {
      double weights = Math.abs(a.image[i]) + Math.abs(b.image[i]);
      if (weights != 0) {
        double slope = a.image[i] - b.image[i];
        sum += slope * (slope > 0 ? high[i] : low[i]);
        size += weights * (high[i] > -low[i] ? high[i] : -low[i]) + Double.MIN_NORMAL / UNIT;
      }
    }
    // In units: 4 for an image, 2 to subtract and multiply, 1 a term to add, and 4 to apply it.
    return sum + size * (low.length + 11) * UNIT;
  }

  /**
   * An upper bound on {@code a - b} where some inequalities hold within the box. For any
   * multipliers y of at least 0, the difference is at most itself less y times their rows; good
   * ones leave next to nothing of that for the box to magnify (Neumaier and Shcherbina, 2004).
   */
  double ceiling(Row a, Row b, List<HalfSpace> halfSpaces, Farkas.Rounded certificate) {
    int n = low.length;
    double[] rest = new double[n + 1];
    double[] size = new double[n + 1];
    for (int i = 0; i <= n; i++) {
      rest[i] = a.image[i] - b.image[i];
      size[i] = Math.abs(a.image[i]) + Math.abs(b.image[i]);
    }
    int terms = 2;
    for (int j = 0; j < certificate.indices.length; j++) {
      HalfSpace halfSpace = element(halfSpaces, certificate.indices[j], "half-space");
      double y = certificate.multipliers[j];
      if (y > 0 && Math.abs(Math.getExponent(y)) <= Row.MAX_EXPONENT) {

        double[] image = halfSpace.row().image;
        for (int i = 0; i < rest.length; i++) {
          double term = y * image[i];
          rest[i] -= term;
          size[i] += Math.abs(term);
        }
        rest[n] += y * halfSpace.offset();
        size[n] +=
            Math.abs(y * halfSpace.offset()) + (halfSpace.offset() == 0 ? 0 : Double.MIN_NORMAL);
        terms += 2;
      }
    }
    double sum = 0;
    double total = 0;
    for (int i = 0; i <= n; i++) {
      if (size[i] != 0) {
        // In units: 4 for an image, 1 to multiply, 1 a term to add, and 3 to apply the bound.
        double doubt = size[i] * (terms + 8) * UNIT;
        double most = i == n ? rest[i] + doubt : largest(rest[i] - doubt, rest[i] + doubt, i);
        sum += most;
        total += Math.abs(most) + Double.MIN_NORMAL / UNIT;
      }
    }
    return sum + total * (n + 4) * UNIT;
  }

  private void requireDimension(int dimension) {
    require(dimension == low.length, "a box is used in another dimension than its own");
  }

  /** The largest product of a weight between two ends and a coordinate. */
  private double largest(double least, double most, int axis) {
    double atLow = (low[axis] > 0 ? most : least) * low[axis];
    double atHigh = (high[axis] > 0 ? most : least) * high[axis];
    // The last sum is NaN, which no bound passes.
    return atLow > atHigh ? atLow : atLow <= atHigh ? atHigh : atLow + atHigh;
  }
}
