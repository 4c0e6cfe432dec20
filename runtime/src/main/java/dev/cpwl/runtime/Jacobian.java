package dev.cpwl.runtime;

/**
 * The slopes of a compiled function. Inputs and outputs are flat, as those of an {@link Evaluator}
 * are. It is thread-safe.
 */
public interface Jacobian {
  /** The number of inputs. */
  int inputs();

  /** The number of outputs. */
  int outputs();

  /**
   * Writes the slopes of a piece that touches the point {@code x}, as {@code slopes[output *
   * inputs() + input]}. Outside the domain they are NaN, unless the function was compiled to clamp
   * or extrapolate.
   *
   * @throws IllegalArgumentException if an array has the wrong length; then nothing is written
   */
  void jacobianInto(double[] x, double[] slopes);
}
