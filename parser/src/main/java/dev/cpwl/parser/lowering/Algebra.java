package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Expr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/** The linear operations on values, with their rules of shape and linearity. */
final class Algebra {
  private final Expansion expansion;

  Algebra(Expansion expansion) {
    this.expansion = expansion;
  }

  PaidSum combination(Span span) {
    return new PaidSum(expansion, span);
  }

  /** The shape that values have in common. {@code places} gives each one's span. */
  static ValueShape common(List<Value> values, IntFunction<Span> places) {
    ValueShape shape = ValueShape.SCALAR;
    for (int i = 0; i < values.size(); i++) {
      shape = shape.with(values.get(i).shape(), places.apply(i));
    }
    return shape;
  }

  Value sum(Expr.Sum sum, List<Value> terms) {
    ValueShape shape = common(terms, i -> sum.terms().get(i).value().span());
    return Value.of(
        shape,
        element -> {
          PaidSum total = combination(sum.span());
          for (int i = 0; i < terms.size(); i++) {
            boolean subtracted = sum.terms().get(i).inverted();
            total.plus(subtracted ? PaidSum.MINUS_ONE : BigFraction.ONE, terms.get(i).at(element));
          }
          return total.build();
        });
  }

  Value times(Value left, Value right, Span span) {
    requireConstantSide(left, right, span);
    if (left.shape().isScalar() || right.shape().isScalar()) {
      return Value.of(
          left.shape().with(right.shape(), span),
          i -> product(combination(span), left.at(i), right.at(i)).build());
    }
    if (!left.shape().isMatrix()) {
      throw Mistake.of(
          Code.SHAPE,
          span,
          "'*' cannot multiply " + left.shape() + " by " + right.shape(),
          right.shape().isVector()
              ? "write dot(c, x) for the sum of the products, or [c[0] * x[0], c[1] * x[1]]"
              : "put the matrix first: A * x");
    }
    return matrixProduct(left, right, span);
  }

  private Value matrixProduct(Value left, Value right, Span span) {
    int inner = left.shape().columns();
    if (inner != right.shape().rows()) {
      throw Mistake.of(
          Code.SHAPE,
          span,
          "a matrix with " + Words.count(inner, "column") + " cannot multiply " + right.shape(),
          "give each row of the matrix " + Words.count(right.shape().rows(), "number"));
    }
    int rows = left.shape().rows();
    int columns = right.shape().columns();
    expansion.spend((long) rows * columns, span);
    return Value.of(
        new ValueShape(right.shape().rank(), rows, columns),
        i -> {
          PaidSum total = combination(span);
          for (int k = 0; k < inner; k++) {
            product(total, left.at(i / columns * inner + k), right.at(k * columns + i % columns));
          }
          return total.build();
        });
  }

  Value dot(Value left, Value right, Span span) {
    if (!left.shape().isVector() || !left.shape().fits(right.shape())) {
      String message =
          "dot takes two vectors of one size, not " + left.shape() + " and " + right.shape();
      throw left.shape()
          .misfit(
              right.shape(),
              Diagnostic.error(Code.SHAPE, span, message),
              "write it as in: dot([1, 2], [x, y])");
    }
    requireConstantSide(left, right, span);
    int size = left.shape().with(right.shape(), span).size();
    PaidSum total = combination(span);
    for (int i = 0; i < size; i++) {
      product(total, left.at(i), right.at(i));
    }
    return Value.of(total.build());
  }

  private static PaidSum product(PaidSum total, Affine a, Affine b) {
    return a.isConstant() ? total.plus(a.constant(), b) : total.plus(b.constant(), a);
  }

  private static void requireConstantSide(Value left, Value right, Span span) {
    if (!left.isConstant() && !right.isConstant()) {
      throw Mistake.of(
          Code.NOT_LINEAR,
          span,
          Words.quote(span) + " is not linear: both factors depend on the inputs",
          "make one factor a constant, or approximate a curve with interpolate(x, xs, ys)");
    }
  }

  Value divide(Value left, Value divisor, Span span) {
    if (!divisor.isConstant()) {
      throw Mistake.of(
          Code.NOT_LINEAR,
          span,
          "dividing by " + Words.quote(span) + " is not linear: it depends on the inputs",
          "divide by a constant, or approximate a curve with interpolate(x, xs, ys)");
    }
    BigFraction number = number(divisor, span, "a divisor");
    if (number.signum() == 0) {
      throw Mistake.of(
          Code.DIVISION_BY_ZERO,
          span,
          "the divisor is 0",
          "divide by another number; arithmetic is exact, so even 0.3 - 0.1 - 0.2 is 0");
    }
    return times(Value.of(Affine.of(expansion.paid(number.reciprocal(), span))), left, span);
  }

  /** {@code [a, b]}: numbers give a vector, and vectors the rows of a matrix. */
  Value stack(Expr.Vector vector, List<Value> items) {
    ValueShape row = items.get(0).shape();
    List<Affine> elements = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      ValueShape shape = items.get(i).shape();
      Span span = vector.elements().get(i).span();
      if (shape.isMatrix() || !shape.fits(row)) {
        throw Mistake.of(
            Code.SHAPE,
            span,
            "this is " + shape + (shape.isMatrix() ? "" : ", but the first item is " + row),
            "list only numbers, as in [x[0], x[1], 1], or only rows of one length");
      }
      expansion.spend(shape.size(), span);
      elements.addAll(items.get(i).elements());
    }
    return new Value(
        row.isScalar()
            ? ValueShape.vector(items.size())
            : ValueShape.matrix(items.size(), row.size()),
        elements);
  }

  Value index(Value target, Value index, Span span) {
    ValueShape shape = target.shape();
    if (shape.isScalar()) {
      throw Mistake.of(
          Code.SHAPE,
          span,
          "a number has no elements to index",
          "declare a vector input as x[3]; to multiply by a vector, write '*' before it");
    }
    int at = whole(index, span, "an index");
    if (at < 0 || at >= shape.rows()) {
      throw Mistake.of(
          Code.SHAPE,
          span,
          "index " + Numbers.format(index.at(0).constant()) + " is outside " + shape,
          "indices count from 0, so the last is " + (shape.rows() - 1));
    }
    int columns = shape.columns();
    expansion.spend(columns, span);
    return new Value(
        shape.isMatrix() ? ValueShape.vector(columns) : ValueShape.SCALAR,
        target.elements().subList(at * columns, (at + 1) * columns));
  }

  /** A constant whole number, held to the range of an int. {@code role} names it in messages. */
  static int whole(Value value, Span span, String role) {
    BigFraction number = number(value, span, role);
    if (!number.getDenominator().abs().equals(BigInteger.ONE)) {
      throw Mistake.of(
          Code.SHAPE,
          span,
          role + " must be a whole number, not " + Numbers.format(number),
          "write a number such as 0, 1 or 2");
    }
    return (int) number.doubleValue();
  }

  /** A constant scalar. {@code role} names it in messages. */
  static BigFraction number(Value value, Span span, String role) {
    if (!value.shape().isScalar()) {
      throw Mistake.of(
          Code.SHAPE,
          span,
          role + " must be a single number, not " + value.shape(),
          "pick one element, as in v[0]");
    }
    requireConstant(value, span, role);
    return value.at(0).constant();
  }

  static void requireConstant(Value value, Span span, String role) {
    if (!value.isConstant()) {
      throw Mistake.of(
          Code.NOT_CONSTANT,
          span,
          role + " must be constant, but " + Words.quote(span) + " depends on the inputs",
          "write it with numbers and consts alone");
    }
  }
}
