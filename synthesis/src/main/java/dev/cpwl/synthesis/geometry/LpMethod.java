package dev.cpwl.synthesis.geometry;

/** The solvers in floating point. The benchmark {@code LpSolvers} compares them. */
public enum LpMethod {
  /** The general solver. */
  OJALGO,

  /** Our kernel for small linear programs. */
  DENSE_SIMPLEX;

  /** Up to this dimension the kernel is five times faster than ojAlgo on a general cell. */
  private static final int MAX_KERNEL_DIMENSION = 12;

  public static LpMethod forDimension(int dimension) {
    return dimension <= MAX_KERNEL_DIMENSION ? DENSE_SIMPLEX : OJALGO;
  }

  /** A solver for some rows, given a point where they are all at most 0, or nearly. */
  LpSolver open(double[][] rows, double[] start) {
    return this == OJALGO ? new OjAlgoSolver(rows, start) : new DenseSimplex(rows, start);
  }
}
