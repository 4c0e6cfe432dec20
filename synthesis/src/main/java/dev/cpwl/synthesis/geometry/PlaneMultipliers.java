package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.check.polyhedra.Prover.Certificate;
import dev.cpwl.check.polyhedra.Row;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers the checker's questions on a bounded polygon of a few walls, with no walk and next to
 * nothing to set up. Any two walls whose normals hold an objective between them give a bound, so it
 * takes the lowest. That is as good on a sliver, or on a polygon that rounding has emptied, as on a
 * solid one. What needs more goes to {@link Multipliers}.
 */
final class PlaneMultipliers implements Prover.Advisor {
  /** The pairs of more walls cost more than a walk. */
  private static final int MAX_WALLS = 12;

  /** A value within this share of the size of its terms may have either sign. */
  private static final double NOISE = 0x1p-45;

  /** About what rounding adds to a bound, as a share of the size of its terms. */
  private static final double ROUNDING = 0x1p-49;

  private final List<HalfSpace> walls;

  /** HalfSpace j is {@code a[j] x + b[j] y + c[j]}. */
  private final double[] a;

  private final double[] b;
  private final double[] c;

  /** The walls of the last bound, and their corner. */
  private int first = -1;

  private int second;
  private double topX;
  private double topY;
  private double @Nullable [] centre;
  private Prover.@Nullable Advisor general;

  private PlaneMultipliers(List<HalfSpace> walls) {
    this.walls = walls;
    a = new double[walls.size()];
    b = new double[a.length];
    c = new double[a.length];
    for (int j = 0; j < a.length; j++) {
      Row form = walls.get(j).row();
      a[j] = form.image(0);
      b[j] = form.image(1);
      c[j] = form.image(2) - walls.get(j).offset();
    }
  }

  /** The advisor for some walls in the plane. */
  static Prover.Advisor of(List<HalfSpace> walls) {
    if (walls.size() > MAX_WALLS) {
      return new Multipliers(walls, 2);
    }
    PlaneMultipliers polygon = new PlaneMultipliers(walls);
    return polygon.isBounded() ? polygon : polygon.general();
  }

  /** Whether each way along each wall runs clearly into another. */
  private boolean isBounded() {
    for (int i = 0; i < a.length; i++) {
      boolean left = false;
      boolean right = false;
      for (int j = 0; j < a.length && !(left && right); j++) {
        double doubt = NOISE * (Math.abs(a[i] * b[j]) + Math.abs(b[i] * a[j]));
        left |= turn(i, j) > doubt;
        right |= turn(i, j) < -doubt;
      }
      if (!left || !right || Double.isNaN(c[i])) {
        return false;
      }
    }
    return a.length > 0;
  }

  private double turn(int i, int j) {
    return a[i] * b[j] - b[i] * a[j];
  }

  private Prover.Advisor general() {
    if (general == null) {
      general = new Multipliers(walls, 2);
    }
    return general;
  }

  /** The mean of the corners. */
  @Override
  public double[] estimateCentre() {
    if (centre == null) {
      double[] sum = new double[2];
      int corners = 0;
      for (int i = 0; i < a.length; i++) {
        for (int j = 0; j < i; j++) {
          double turn = turn(i, j);
          double x = (b[i] * c[j] - c[i] * b[j]) / turn;
          double y = (c[i] * a[j] - a[i] * c[j]) / turn;
          if (mayHold(x, y)) {
            sum[0] += x;
            sum[1] += y;
            corners++;
          }
        }
      }
      centre =
          corners < 3
              ? general().estimateCentre()
              : new double[] {sum[0] / corners, sum[1] / corners};
    }
    return centre.clone();
  }

  /** Whether a point is in the polygon, or so near that doubles cannot tell. */
  private boolean mayHold(double x, double y) {
    for (int j = 0; j < a.length; j++) {
      if (!(valueAt(j, x, y) <= NOISE * sizeAt(j, x, y))) {
        return false;
      }
    }
    return Double.isFinite(x + y);
  }

  /** Whether a point is clear of every wall. */
  private boolean surelyHolds(double[] point) {
    for (int j = 0; j < a.length; j++) {
      if (!(valueAt(j, point[0], point[1]) < -NOISE * sizeAt(j, point[0], point[1]))) {
        return false;
      }
    }
    return true;
  }

  private double valueAt(int j, double x, double y) {
    return a[j] * x + b[j] * y + c[j];
  }

  private double sizeAt(int j, double x, double y) {
    return Math.abs(a[j] * x) + Math.abs(b[j] * y) + Math.abs(c[j]);
  }

  @Override
  public double[] estimatePoint() {
    return first < 0 ? estimateCentre() : new double[] {topX, topY};
  }

  @Override
  public double @Nullable [] estimateBound(Row higher, Row lower, double limit) {
    double p = higher.image(0) - lower.image(0);
    double q = higher.image(1) - lower.image(1);
    if (!findLowest(p, q)) {
      return general().estimateBound(higher, lower, limit);
    }
    double[] multipliers = new double[a.length];
    double turn = turn(first, second);
    // The second round takes up what the first has left by rounding.
    for (int round = 0; round < 2; round++) {
      double restP = p - multipliers[first] * a[first] - multipliers[second] * a[second];
      double restQ = q - multipliers[first] * b[first] - multipliers[second] * b[second];
      multipliers[first] += (restP * b[second] - restQ * a[second]) / turn;
      multipliers[second] += (a[first] * restQ - b[first] * restP) / turn;
    }
    return Double.isFinite(limit) && surelyPasses(higher, lower, limit) ? null : multipliers;
  }

  /**
   * Finds the two walls with the lowest bound on {@code p x + q y}, counting what rounding would
   * add.
   */
  private boolean findLowest(double p, double q) {
    double lowest = Double.POSITIVE_INFINITY;
    first = -1;
    for (int i = 0; i < a.length; i++) {
      double before = a[i] * q - b[i] * p;
      for (int j = 0; j < a.length && before >= 0; j++) {
        double after = p * b[j] - q * a[j];
        double turn = turn(i, j);
        if (after >= 0 && turn > 0) {
          double inverse = 1 / turn;
          double x = (b[i] * c[j] - c[i] * b[j]) * inverse;
          double y = (c[i] * a[j] - a[i] * c[j]) * inverse;
          double doubt = ROUNDING * (after * sizeAt(i, x, y) + before * sizeAt(j, x, y));
          double bound = (doubt - after * c[i] - before * c[j]) * inverse;
          // Along a level wall all its corners tie, and only its ends are points of the polygon.
          if (bound < lowest
              || (bound - lowest <= doubt * inverse && !mayHold(topX, topY) && mayHold(x, y))) {
            lowest = Math.min(lowest, bound);
            first = i;
            second = j;
            topX = x;
            topY = y;
          }
        }
      }
    }
    return first >= 0;
  }

  /**
   * Whether a difference clearly passes a limit at an inner point, at the centre or on the way to
   * the last corner.
   */
  private boolean surelyPasses(Row higher, Row lower, double limit) {
    double[] top = {topX, topY};
    double high = higher.estimateAt(top) - lower.estimateAt(top) - limit;
    if (!(high > NOISE * (sizeAt(higher, top) + sizeAt(lower, top)))) {
      return false;
    }
    double[] point = estimateCentre();
    double low = higher.estimateAt(point) - lower.estimateAt(point) - limit;
    double share = low < high / 2 ? (high / 2 - low) / (high - low) : 0;
    point[0] += share * (topX - point[0]);
    point[1] += share * (topY - point[1]);
    return surelyHolds(point)
        && higher.estimateAt(point) - lower.estimateAt(point) - limit
            > NOISE * (sizeAt(higher, point) + sizeAt(lower, point));
  }

  private static double sizeAt(Row form, double[] point) {
    return Math.abs(form.image(0) * point[0])
        + Math.abs(form.image(1) * point[1])
        + Math.abs(form.image(2));
  }

  @Override
  public double @Nullable [] estimateContradiction() {
    return surelyHolds(estimateCentre()) ? null : general().estimateContradiction();
  }

  @Override
  public Optional<Certificate> bound(Row form, double limit) {
    return (findLowest(form.image(0), form.image(1))
            ? Multipliers.certify(form, limit, walls, new int[] {first, second})
            : Optional.<Certificate>empty())
        .or(() -> general().bound(form, limit));
  }

  @Override
  public Optional<Certificate> contradiction() {
    return general().contradiction();
  }
}
