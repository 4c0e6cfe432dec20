package dev.cpwl.codegen.plan;

import java.util.Arrays;

/**
 * Affine maps with each row of weights stored once. A controller's affine maps share a few gains:
 * the gain depends on which constraints are active, and only the constant on which of their bounds
 * they are at.
 */
public final class Gains {
  private final DistinctRows rows = new DistinctRows();
  private final int inputs;
  private final int[] numbers;
  private final double[] constants;

  /** Takes each affine map's weights, then its constant. */
  Gains(double[] maps, int inputs) {
    this.inputs = inputs;
    numbers = new int[maps.length / (inputs + 1)];
    constants = new double[numbers.length];
    for (int map = 0; map < numbers.length; map++) {
      int at = map * (inputs + 1);
      numbers[map] = rows.number(Arrays.copyOfRange(maps, at, at + inputs));
      constants[map] = maps[at + inputs];
    }
  }

  /** The distinct rows of weights. */
  public double[] weights() {
    return rows.flat();
  }

  /** For each affine map, the number of its row. */
  public int[] numbers() {
    return numbers.clone();
  }

  public double[] constants() {
    return constants.clone();
  }

  /** How many bytes that saves, with indices of two bytes. It may be negative. */
  long saving(int realBytes) {
    return (long) realBytes * inputs * (numbers.length - rows.count()) - 2L * numbers.length;
  }
}
