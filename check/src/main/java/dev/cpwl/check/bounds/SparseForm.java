package dev.cpwl.check.bounds;

import dev.cpwl.model.Affine;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An affine form of the signals in doubles, which stands for an exact value. It is off by at most
 * its {@code error}, and by one rounding of each of its numbers.
 */
public final class SparseForm {
  /** Numbers stay within 2^±400, so that an underflow costs less than {@link Propagation#TINY}. */
  static final double HUGE = 0x1p400;

  static final SparseForm ZERO = of(Affine.ZERO);

  /** In rising order. */
  final int[] signals;

  final double[] weights;
  final double constant;
  final double error;

  SparseForm(int[] signals, double[] weights, double constant, double error) {
    this.signals = signals;
    this.weights = weights;
    this.constant = constant;
    this.error = error;
  }

  static SparseForm of(Affine form) {
    double[] weights = new double[form.size()];
    Arrays.setAll(weights, term -> image(form.weight(term)));
    return new SparseForm(form.variables().toArray(), weights, image(form.constant()), 0);
  }

  /** The nearest double, or for a number of extreme size NaN, from which no bound follows. */
  static double image(BigFraction number) {
    double nearest = number.doubleValue();
    double size = Math.abs(nearest);
    return number.signum() == 0 || (size < HUGE && size > 1 / HUGE) ? nearest : Double.NaN;
  }

  /** Whether it reads none but the first so many signals. */
  boolean readsOnly(int count) {
    return signals.length == 0 || signals[signals.length - 1] < count;
  }

  /** The value in doubles, with no guarantee. */
  public double estimateAt(double[] values) {
    double sum = constant;
    for (int term = 0; term < signals.length; term++) {
      sum += weights[term] * values[signals[term]];
    }
    return sum;
  }

  /** Adds a multiple of each weight to its signal's place in an array. */
  public void addTo(double[] sums, double factor) {
    for (int term = 0; term < signals.length; term++) {
      sums[signals[term]] += factor * weights[term];
    }
  }
}
