package dev.cpwl.check.bounds;

/**
 * A {@link LinearBound} on a sum of a branch's constraints, which is so at most 0 on the branch.
 */
public final class Cut {
  final LinearRelaxation relaxation;
  final LinearBound bound;
  private final double[] weights;

  Cut(LinearRelaxation relaxation, LinearBound bound, double[] weights) {
    this.relaxation = relaxation;
    this.bound = bound;
    this.weights = weights;
  }

  public LinearBound bound() {
    return bound;
  }

  /** The weight that one of the relaxation's units had when it was replaced by its line. */
  public double weight(int unit) {
    return weights[unit];
  }
}
