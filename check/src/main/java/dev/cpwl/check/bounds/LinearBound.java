package dev.cpwl.check.bounds;

/**
 * An affine form of the inputs that is at most some value all over a branch. It is given by its
 * slopes and by its least value on the branch's box, which is rounded down by the {@code doubt}.
 */
public final class LinearBound {
  final double[] slopes;
  final double least;
  final double doubt;

  LinearBound(double[] slopes, double least, double doubt) {
    this.slopes = slopes;
    this.least = least;
    this.doubt = doubt;
  }

  public double slope(int input) {
    return slopes[input];
  }

  /** The least value on the box; minus infinity if there is no bound. */
  public double least() {
    return least;
  }

  /** How much of that was given up for rounding. */
  public double doubt() {
    return doubt;
  }
}
