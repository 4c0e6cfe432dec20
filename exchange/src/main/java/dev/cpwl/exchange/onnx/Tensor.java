package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.script.Term;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What a name in an ONNX graph stands for. */
sealed interface Tensor {
  TensorShape shape();

  ElementType type();

  /** The same elements, in the same order, under another shape of the same size. */
  Tensor reshaped(TensorShape other);

  /**
   * Numbers that do not depend on the inputs.
   *
   * @param support the elements that may be other than 0, so that a sparse matrix is read quickly
   */
  record Constant(
      TensorShape shape,
      ElementType type,
      IntToDoubleFunction elements,
      Supplier<IntStream> support)
      implements Tensor {
    Constant(TensorShape shape, ElementType type, IntToDoubleFunction elements) {
      this(shape, type, elements, () -> IntStream.range(0, shape.size()));
    }

    static Constant scalar(double value) {
      return new Constant(TensorShape.SCALAR, ElementType.DOUBLE, element -> value);
    }

    static Constant vector(ElementType type, double[] values) {
      return new Constant(TensorShape.vector(values.length), type, element -> values[element]);
    }

    double get(int element) {
      return elements.applyAsDouble(element);
    }

    @Override
    public Constant reshaped(TensorShape other) {
      return new Constant(other, type, elements, support);
    }
  }

  /**
   * A value that depends on the inputs.
   *
   * @param shape that of a whole batch
   * @param term one row of the batch, flattened
   */
  record Computed(TensorShape shape, ElementType type, Term term) implements Tensor {
    @Override
    public Computed reshaped(TensorShape other) {
      return new Computed(other, type, term);
    }
  }
}
