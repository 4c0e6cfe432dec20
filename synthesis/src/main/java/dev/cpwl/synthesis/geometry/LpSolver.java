package dev.cpwl.synthesis.geometry;

/**
 * Maximises one objective after another over the points where some rows are all at most 0, in
 * doubles and with no guarantee. A row is its weights, of size about 1, and then its constant. The
 * caller must not change an array that it gives or gets, other than the multipliers.
 */
interface LpSolver {
  /** Says whether the objective has a maximum, and goes there if so. */
  boolean maximize(double[] objective);

  /** Where the last objective was largest. */
  double[] point();

  /** A direction in which the last objective grows without limit, if it has no maximum. */
  double[] ray(double[] objective);

  /** The rows that are held at 0 at the last optimum. */
  int[] basis();

  /** The last objective's dual multiplier, at least 0, for each row of the basis. */
  double[] multipliers(double[] objective);
}
