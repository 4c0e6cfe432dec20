package dev.cpwl.synthesis.lattice;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.Doubles;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Some numbered forms in doubles, each with bounds on its <em>gap</em>: the form less the target's
 * affine map, over a box or over some points. The weights are stored axis by axis, so that every
 * loop runs over all the forms and is vectorised. A number of extreme size is NaN, and so are the
 * bounds that it enters.
 */
final class GapBounds {
  private final int[] numbers;

  /** For each axis the forms' weights, and then their constants. */
  private final double[][] weights;

  private final double[] low;
  private final double[] high;

  /** How far rounding may have moved {@link #low} and {@link #high}. */
  private final double[] error;

  private GapBounds(
      int[] numbers, double[][] weights, double[] low, double[] high, double[] error) {
    this.numbers = numbers;
    this.weights = weights;
    this.low = low;
    this.high = high;
    this.error = error;
  }

  static GapBounds of(List<Row> rows, int dimension) {
    double[][] weights = new double[dimension + 1][rows.size()];
    for (int form = 0; form < rows.size(); form++) {
      double[] row = rows.get(form).approximate();
      for (int axis = 0; axis <= dimension; axis++) {
        weights[axis][form] = row[axis];
      }
    }
    double[] none = new double[0];
    return new GapBounds(IntStream.range(0, rows.size()).toArray(), weights, none, none, none);
  }

  int size() {
    return numbers.length;
  }

  int number(int form) {
    return numbers[form];
  }

  /** Whether a form's least gap is surely above a level. */
  boolean staysAbove(int form, double level) {
    return low[form] - error[form] > level;
  }

  boolean staysBelow(int form, double level) {
    return high[form] + error[form] < level;
  }

  /** Whether a form's least gap is surely below a level. */
  boolean sinksBelow(int form, double level) {
    return low[form] + error[form] < level;
  }

  boolean risesAbove(int form, double level) {
    return high[form] - error[form] > level;
  }

  /** The same forms with bounds over a box, where the affine map may be off by some spread. */
  GapBounds over(Box box, double[] map, double spread) {
    int dimension = box.dimension();
    double[] middle = new double[dimension];
    Arrays.setAll(middle, axis -> (box.low(axis) + box.high(axis)) / 2);
    GapBounds bounded = unvisited(box, map, spread);
    bounded.gaps(middle, map, bounded.low);
    double[] radii = bounded.high;
    Arrays.fill(radii, spread);
    for (int axis = 0; axis < dimension; axis++) {
      addSizes(radii, weights[axis], map[axis], (box.high(axis) - box.low(axis)) / 2);
    }
    double[] lows = bounded.low;
    for (int form = 0; form < lows.length; form++) {
      double radius = radii[form];
      radii[form] = lows[form] + radius;
      lows[form] -= radius;
    }
    return bounded;
  }

  /** The same forms with empty bounds, and the rounding errors for any points of a box. */
  GapBounds unvisited(Box box, double[] map, double spread) {
    int dimension = box.dimension();
    double roundoff = (dimension + 16) * 0x1p-51;
    double[] errors = new double[size()];
    double own = spread;
    for (int axis = 0; axis <= dimension; axis++) {
      double reach = axis < dimension ? box.reach(axis) : 1;
      addSizes(errors, weights[axis], 0, roundoff * reach);
      own += Math.abs(map[axis]) * reach;
    }
    GapBounds blank =
        new GapBounds(numbers, weights, new double[size()], new double[size()], errors);
    for (int form = 0; form < errors.length; form++) {
      errors[form] += roundoff * own;
    }
    Arrays.fill(blank.low, Double.POSITIVE_INFINITY);
    Arrays.fill(blank.high, Double.NEGATIVE_INFINITY);
    return blank;
  }

  /** Widens the bounds to hold the gaps at some more points. */
  void visit(List<double[]> points, double[] map) {
    double[] gaps = new double[size()];
    double[] lows = low;
    double[] highs = high;
    for (double[] point : points) {
      gaps(point, map, gaps);
      for (int form = 0; form < gaps.length; form++) {
        lows[form] = Math.min(lows[form], gaps[form]);
        highs[form] = Math.max(highs[form], gaps[form]);
      }
    }
  }

  private void gaps(double[] point, double[] map, double[] gaps) {
    double level = map[point.length];
    for (int axis = 0; axis < point.length; axis++) {
      level += map[axis] * point[axis];
    }
    double[] constants = weights[point.length];
    for (int form = 0; form < gaps.length; form++) {
      gaps[form] = constants[form] - level;
    }
    for (int axis = 0; axis < point.length; axis++) {
      Doubles.addMultiple(gaps, point[axis], weights[axis]);
    }
  }

  private static void addSizes(double[] sums, double[] terms, double offset, double factor) {
    for (int form = 0; form < sums.length; form++) {
      sums[form] += Math.abs(terms[form] - offset) * factor;
    }
  }

  /** The forms that pass a test, with their bounds. */
  GapBounds keep(IntPredicate test) {
    int[] kept = new int[size()];
    int count = 0;
    for (int form = 0; form < kept.length; form++) {
      kept[count] = form;
      count += test.test(form) ? 1 : 0;
    }
    int[] forms = Arrays.copyOf(kept, count);
    Arrays.setAll(kept, form -> numbers[kept[form]]);
    return new GapBounds(
        Arrays.copyOf(kept, count),
        Arrays.stream(weights).map(axis -> gather(axis, forms)).toArray(double[][]::new),
        gather(low, forms),
        gather(high, forms),
        gather(error, forms));
  }

  private static double[] gather(double[] all, int[] forms) {
    double[] some = new double[forms.length];
    for (int form = 0; form < forms.length; form++) {
      some[form] = all[forms[form]];
    }
    return some;
  }
}
