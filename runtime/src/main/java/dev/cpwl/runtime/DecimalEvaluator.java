package dev.cpwl.runtime;

import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * A compiled function in exact arithmetic, for results such as prices that must be right to the
 * last digit. Inputs and outputs are flat, as those of an {@link Evaluator} are. It is thread-safe.
 */
public interface DecimalEvaluator {
  /** The number of inputs. */
  int inputs();

  /** The number of outputs. */
  int outputs();

  /**
   * Writes the exact outputs at the point {@code x} into {@code y}, each rounded once. If it
   * throws, nothing has been written.
   *
   * @param scale the digits after the point
   * @throws IllegalArgumentException if an array has the wrong length
   * @throws ArithmeticException if the point is outside the domain, unless the function was
   *     compiled to clamp or extrapolate
   */
  void evaluateInto(BigDecimal[] x, BigDecimal[] y, int scale, RoundingMode rounding);
}
