package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What an expression stands for: forms in a shape, row by row. Instances are immutable. */
final class Value {
  private final Shape shape;
  private final List<Affine> elements;

  // Kept, because a large table may be passed to many calls.
  private final boolean constant;
  private final int hash;

  Value(Shape shape, List<Affine> elements) {
    this.shape = shape;
    this.elements = List.copyOf(elements);
    boolean allConstant = true;
    for (Affine element : elements) {
      allConstant &= element.isConstant();
    }
    this.constant = allConstant;
    this.hash = elements.hashCode();
  }

  static Value of(Affine scalar) {
    return new Value(Shape.SCALAR, List.of(scalar));
  }

  static Value of(Shape shape, IntFunction<Affine> element) {
    Affine[] elements = new Affine[shape.size()];
    Arrays.setAll(elements, element);
    return new Value(shape, Arrays.asList(elements));
  }

  Shape shape() {
    return shape;
  }

  List<Affine> elements() {
    return elements;
  }

  /** An element; a scalar is its own every element. */
  Affine at(int index) {
    return elements.get(shape.isScalar() ? 0 : index);
  }

  boolean isConstant() {
    return constant;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Value that
        && hash == that.hash
        && shape.equals(that.shape)
        && elements.equals(that.elements);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
