package dev.cpwl.benchmarks.firmware;

import dev.cpwl.model.Affine;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * An affine form in doubles: that of a half-space, which is at most 0 inside, or one output's
 * affine map.
 */
final class Plane {
  /** Numbers that agree to this many parts are one number to the baselines. */
  private static final double GRAIN = 1e7;

  /** The weights, and then the constant. */
  private final double[] row;

  private Plane(DoubleStream row) {
    this.row = row.toArray();
  }

  static Plane of(Affine form, int inputs) {
    return new Plane(
        IntStream.rangeClosed(0, inputs)
            .mapToDouble(i -> (i < inputs ? form.weightOf(i) : form.constant()).doubleValue()));
  }

  /** The same half-space, with a normal of length 1. */
  Plane unit() {
    return times(1 / Math.sqrt(Arrays.stream(row, 0, inputs()).map(w -> w * w).sum()));
  }

  /** The same plane whichever way this faces. */
  Plane upright() {
    return times(Long.signum(key().stream().filter(w -> w != 0).findFirst().orElseThrow()));
  }

  private Plane times(double factor) {
    return new Plane(numbers().map(w -> w * factor));
  }

  int inputs() {
    return row.length - 1;
  }

  double at(double[] point) {
    double sum = row[point.length];
    for (int i = 0; i < point.length; i++) {
      sum += row[i] * point[i];
    }
    return sum;
  }

  DoubleStream numbers() {
    return Arrays.stream(row);
  }

  /** What is equal for forms that differ only by a solver's noise. */
  List<Long> key() {
    return numbers().mapToObj(w -> Math.round(w * GRAIN)).toList();
  }
}
