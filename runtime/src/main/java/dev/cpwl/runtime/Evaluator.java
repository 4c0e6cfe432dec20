package dev.cpwl.runtime;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A compiled function, for code that does not know the generated class by name.
 *
 * <p>Inputs and outputs are flat: {@code f(a, x[2])} takes {@code a, x[0], x[1]}. An evaluator is
 * thread-safe. Outside the domain it gives NaN, unless it was compiled to clamp or extrapolate. A
 * NaN input that an output depends on gives NaN. Arrays of the wrong length, and rows out of range,
 * throw before anything is written.
 */
public interface Evaluator extends Serializable {
  /** A name per input, such as {@code a} and {@code x[0]}. */
  List<String> inputNames();

  /**
   * A name per output: that of an element of the result, such as {@code net}, or else the
   * function's, with an index if the result is a vector. An implementation that knows no names has
   * {@code y[0]} and so on.
   */
  default List<String> outputNames() {
    return IntStream.range(0, outputs()).mapToObj(k -> "y[" + k + "]").collect(Collectors.toList());
  }

  /** The number of inputs. */
  int inputs();

  /** The number of outputs. */
  int outputs();

  /** Writes the outputs at the point {@code x} into {@code y}. */
  void evaluateInto(double[] x, double[] y);

  /**
   * Evaluates the rows from {@code from} up to, but without, {@code to}. Data are held by column:
   * {@code x[input][row]} and {@code y[output][row]}.
   */
  void evaluateBatch(double[][] x, double[][] y, int from, int to);

  /** Whether a point is in the domain or on its boundary, allowing for rounding. */
  boolean inDomain(double[] x);

  /** The outputs at a point, in a new array. */
  default double[] evaluate(double... x) {
    double[] y = new double[outputs()];
    evaluateInto(x, y);
    return y;
  }

  /**
   * Does what {@link #evaluateBatch} does, on the threads of the common fork-join pool, or of the
   * pool that the caller runs in.
   */
  default void evaluateParallel(double[][] x, double[][] y, int from, int to) {
    ParallelBatch.evaluate(this, x, y, from, to);
  }
}
