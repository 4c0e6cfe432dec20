package dev.cpwl.exchange;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The dimensions of an ONNX tensor, whose elements lie in row-major order. */
record Shape(List<Integer> dimensions) {
  Shape {
    dimensions = List.copyOf(dimensions);
  }

  /**
   * The shape, unless a dimension is not positive or there are more elements than an int counts.
   */
  static Optional<Shape> of(List<Long> dimensions) {
    double size = dimensions.stream().mapToDouble(d -> d).reduce(1, (a, b) -> a * b);
    return dimensions.stream().allMatch(d -> d > 0) && size <= Integer.MAX_VALUE
        ? Optional.of(new Shape(dimensions.stream().map(Long::intValue).toList()))
        : Optional.empty();
  }

  int rank() {
    return dimensions.size();
  }

  int size() {
    return sizeBefore(rank());
  }

  /** The product of the first few dimensions. */
  int sizeBefore(int axis) {
    return dimensions.subList(0, axis).stream().reduce(1, (a, b) -> a * b);
  }

  /** A dimension counted from the last, which is 0; as broadcasting has it, 1 beyond the first. */
  int fromEnd(int axis) {
    return axis < rank() ? dimensions.get(rank() - 1 - axis) : 1;
  }

  /** Whether this shape can be repeated along its dimensions of 1 to fill another. */
  boolean fills(Shape target) {
    return IntStream.range(0, rank())
        .allMatch(axis -> fromEnd(axis) == 1 || fromEnd(axis) == target.fromEnd(axis));
  }

  /** The element of this shape that broadcasting puts at an element of one that it fills. */
  int source(int element, Shape target) {
    int source = 0;
    int rest = element;
    for (int axis = 0, stride = 1; axis < rank(); stride *= fromEnd(axis), axis++) {
      source += rest % target.fromEnd(axis) % fromEnd(axis) * stride;
      rest /= target.fromEnd(axis);
    }
    return source;
  }

  /** This shape with dimensions of 1 put in front, up to a rank. */
  Shape padded(int rank) {
    List<Integer> padded = new ArrayList<>(Collections.nCopies(Math.max(0, rank - rank()), 1));
    padded.addAll(dimensions);
    return new Shape(padded);
  }

  @Override
  public String toString() {
    return dimensions.toString();
  }
}
