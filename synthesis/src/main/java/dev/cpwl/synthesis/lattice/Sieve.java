package dev.cpwl.synthesis.lattice;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Some numbered forms in doubles, with bounds on how far each rises above a law. They are stored
 * axis by axis, so that every loop runs over all the forms and is vectorised. A number of extreme
 * size is NaN, and so are the bounds that it enters.
 */
final class Sieve {
  private final int[] numbers;

  /** For each axis the forms' weights, and then their constants. */
  private final double[][] weights;

  private final double[] low;
  private final double[] high;

  /** How far rounding may have moved {@link #low} and {@link #high}. */
  private final double[] error;

  private Sieve(int[] numbers, double[][] weights, double[] low, double[] high, double[] error) {
    this.numbers = numbers;
    this.weights = weights;
    this.low = low;
    this.high = high;
    this.error = error;
  }

  static Sieve of(List<Row> rows, int dimension) {
    double[][] weights = new double[dimension + 1][rows.size()];
    for (int form = 0; form < rows.size(); form++) {
      double[] row = rows.get(form).approximate();
      for (int axis = 0; axis <= dimension; axis++) {
        weights[axis][form] = row[axis];
      }
    }
    double[] none = new double[0];
    return new Sieve(IntStream.range(0, rows.size()).toArray(), weights, none, none, none);
  }

  int size() {
    return numbers.length;
  }

  int number(int form) {
    return numbers[form];
  }

  /** Whether a form's least rise is surely above a level. */
  boolean staysAbove(int form, double level) {
    return low[form] - error[form] > level;
  }

  boolean staysBelow(int form, double level) {
    return high[form] + error[form] < level;
  }

  /** Whether a form's least rise is surely below a level. */
  boolean sinksBelow(int form, double level) {
    return low[form] + error[form] < level;
  }

  boolean risesAbove(int form, double level) {
    return high[form] - error[form] > level;
  }

  /** The same forms with bounds over a box, where the law may be off by some spread. */
  Sieve over(Box box, double[] law, double spread) {
    int dimension = box.dimension();
    double[] middle = new double[dimension];
    Arrays.setAll(middle, axis -> (box.low(axis) + box.high(axis)) / 2);
    Sieve bounded = unseen(box, law, spread);
    bounded.rises(middle, law, bounded.low);
    double[] radii = bounded.high;
    Arrays.fill(radii, spread);
    for (int axis = 0; axis < dimension; axis++) {
      addSizes(radii, weights[axis], law[axis], (box.high(axis) - box.low(axis)) / 2);
    }
    double[] lows = bounded.low;
    for (int form = 0; form < lows.length; form++) {
      double radius = radii[form];
      radii[form] = lows[form] + radius;
      lows[form] -= radius;
    }
    return bounded;
  }

  /** The same forms, ready to {@link #visit} points of a box. */
  Sieve unseen(Box box, double[] law, double spread) {
    int dimension = box.dimension();
    double roundoff = (dimension + 16) * 0x1p-51;
    double[] errors = new double[size()];
    double own = spread;
    for (int axis = 0; axis <= dimension; axis++) {
      double reach = axis < dimension ? box.reach(axis) : 1;
      addSizes(errors, weights[axis], 0, roundoff * reach);
      own += Math.abs(law[axis]) * reach;
    }
    Sieve blank = new Sieve(numbers, weights, new double[size()], new double[size()], errors);
    for (int form = 0; form < errors.length; form++) {
      errors[form] += roundoff * own;
    }
    Arrays.fill(blank.low, Double.POSITIVE_INFINITY);
    Arrays.fill(blank.high, Double.NEGATIVE_INFINITY);
    return blank;
  }

  /** Widens the bounds to hold the rises at some more points. */
  void visit(List<double[]> points, double[] law) {
    double[] rises = new double[size()];
    double[] lows = low;
    double[] highs = high;
    for (double[] point : points) {
      rises(point, law, rises);
      for (int form = 0; form < rises.length; form++) {
        lows[form] = Math.min(lows[form], rises[form]);
        highs[form] = Math.max(highs[form], rises[form]);
      }
    }
  }

  private void rises(double[] point, double[] law, double[] rises) {
    double level = law[point.length];
    for (int axis = 0; axis < point.length; axis++) {
      level += law[axis] * point[axis];
    }
    double[] constants = weights[point.length];
    for (int form = 0; form < rises.length; form++) {
      rises[form] = constants[form] - level;
    }
    for (int axis = 0; axis < point.length; axis++) {
      addMultiple(rises, weights[axis], point[axis]);
    }
  }

  private static void addMultiple(double[] sums, double[] terms, double factor) {
    for (int form = 0; form < sums.length; form++) {
      sums[form] += terms[form] * factor;
    }
  }

  private static void addSizes(double[] sums, double[] terms, double offset, double factor) {
    for (int form = 0; form < sums.length; form++) {
      sums[form] += Math.abs(terms[form] - offset) * factor;
    }
  }

  /** The forms that pass a test, with their bounds. */
  Sieve keep(IntPredicate test) {
    int[] kept = new int[size()];
    int count = 0;
    for (int form = 0; form < kept.length; form++) {
      kept[count] = form;
      count += test.test(form) ? 1 : 0;
    }
    int[] forms = Arrays.copyOf(kept, count);
    Arrays.setAll(kept, form -> numbers[kept[form]]);
    return new Sieve(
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
