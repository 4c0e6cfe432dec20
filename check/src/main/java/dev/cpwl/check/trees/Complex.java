package dev.cpwl.check.trees;

import java.util.Arrays;
import java.util.List;

/**
 * Evidence that some cases fill a polytope, but for cracks: a complex with a cell for each case, in
 * which neighbours share their corners although the cases' own differ by noise.
 */
public interface Complex {
  /** The faces of dimension 0. */
  List<double[]> corners();

  /**
   * Each face of a dimension from 1 to n, as the numbers of its sides, which are faces of one
   * dimension less. Those of dimension n are the cells, in the order of the cases.
   */
  List<int[]> faces(int dimension);

  /** A point inside a case that is near a corner of its cell. */
  double[] anchor(int cell, int corner);

  /** What is left once equal members have cancelled in pairs. */
  static int[] odd(int[] sorted) {
    int kept = 0;
    for (int member : sorted) {
      if (kept > 0 && sorted[kept - 1] == member) {
        kept--;
      } else {
        sorted[kept++] = member;
      }
    }
    return Arrays.copyOf(sorted, kept);
  }
}
