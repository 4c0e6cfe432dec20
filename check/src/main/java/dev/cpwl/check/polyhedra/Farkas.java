package dev.cpwl.check.polyhedra;

import static dev.cpwl.check.Rejection.require;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/**
 * A Farkas certificate: multipliers y of at least 0 for some of a cell's half-spaces h &lt;= 0. On
 * the cell, a form f is at most f - y . h. Good multipliers leave only a constant there, which is
 * then a bound on f. A <em>contradiction</em> does the same for f = 0 and leaves a negative
 * constant, so the cell is empty.
 *
 * <p>{@link Cell} says what a certificate proves. One that is well formed but wrong proves nothing.
 */
public sealed interface Farkas {
  /** No multipliers, for a bound that the cell's box gives alone. */
  Farkas NONE = new Rounded(false, new int[0], new double[0]);

  /** Whether it is meant to show that the cell is empty. */
  boolean isContradiction();

  /**
   * Multipliers in doubles. The slopes that they leave are bounded over the cell's box, so they
   * serve only where that is bounded, and cannot settle a tie.
   */
  final class Rounded implements Farkas {
    final int[] indices;
    final double[] multipliers;
    private final boolean contradiction;

    /** Takes the multipliers, and the index of each one's half-space in the cell. */
    public Rounded(boolean contradiction, int[] indices, double[] multipliers) {
      this.contradiction = contradiction;
      this.indices = indices.clone();
      this.multipliers = multipliers.clone();
      require(this.indices.length == this.multipliers.length, "a multiplier has no half-space");
      for (double y : this.multipliers) {
        require(y >= 0 && y <= Double.MAX_VALUE, "a multiplier is negative or not finite");
      }
    }

    @Override
    public boolean isContradiction() {
      return contradiction;
    }

    public int[] indices() {
      return indices.clone();
    }

    public double[] multipliers() {
      return multipliers.clone();
    }

    @Override
    public String toString() {
      return (contradiction ? "contradiction " : "bound ")
          + Arrays.toString(indices)
          + Arrays.toString(multipliers);
    }
  }

  /**
   * Multipliers in integers. The form's numerators times the scale, less each multiplier times the
   * numerators of its half-space, must leave no slope at all.
   *
   * @param scale 0 for a contradiction
   * @param indices of each multiplier's half-space in the cell
   */
  record Exact(BigInteger scale, List<Integer> indices, List<BigInteger> multipliers)
      implements Farkas {
    public Exact {
      indices = List.copyOf(indices);
      multipliers = List.copyOf(multipliers);
      require(indices.size() == multipliers.size(), "a multiplier has no half-space");
      require(
          scale.signum() >= 0 && multipliers.stream().allMatch(y -> y.signum() >= 0),
          "a multiplier is negative");
    }

    @Override
    public boolean isContradiction() {
      return scale.signum() == 0;
    }
  }
}
