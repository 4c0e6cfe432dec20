package dev.cpwl.exchange;

import java.util.function.IntToDoubleFunction;

/** What a name in an ONNX graph stands for. */
sealed interface Tensor {
  Shape shape();

  /** Numbers that the model holds, each of which a double represents exactly. */
  record Constant(String name, Shape shape, IntToDoubleFunction elements) implements Tensor {}

  /**
   * A value that depends on the inputs.
   *
   * @param shape that of a whole batch
   * @param term one row of the batch, flattened
   */
  record Computed(Shape shape, Term term) implements Tensor {}
}
