package dev.cpwl.synthesis.geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Some rows, sorted into the tightest bounds on each variable and the general constraints. */
final class VariableBounds {
  final double[] low;
  final double[] high;

  /** For each variable, the index of the row that gives its finite bound. */
  final int[] lowRow;

  final int[] highRow;

  /** The indices of the rows that are not bounds. */
  final List<Integer> general = new ArrayList<>();

  VariableBounds(double[][] rows, int dimension) {
    this.low = new double[dimension];
    this.high = new double[dimension];
    this.lowRow = new int[dimension];
    this.highRow = new int[dimension];
    Arrays.fill(low, Double.NEGATIVE_INFINITY);
    Arrays.fill(high, Double.POSITIVE_INFINITY);
    for (int j = 0; j < rows.length; j++) {
      int axis = Doubles.boundAxis(rows[j], dimension);
      if (axis < 0) {
        general.add(j);
        continue;
      }
      double end = -rows[j][dimension] / rows[j][axis];
      if (rows[j][axis] > 0 && end < high[axis]) {
        high[axis] = end;
        highRow[axis] = j;
      } else if (rows[j][axis] < 0 && end > low[axis]) {
        low[axis] = end;
        lowRow[axis] = j;
      }
    }
  }

  /** A value well within a variable's bounds, given one that may be on them. */
  double inside(int axis, double value) {
    boolean below = Double.isFinite(low[axis]);
    boolean above = Double.isFinite(high[axis]);
    if (below == above) {
      return below ? (low[axis] + high[axis]) / 2 : value;
    }
    return value + (below ? 1 : -1) * (1 + Math.abs(value));
  }
}
