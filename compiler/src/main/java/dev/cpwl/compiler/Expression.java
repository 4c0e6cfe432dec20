package dev.cpwl.compiler;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Extremum;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A scalar built in code from affine maps, max and min, for {@link FunctionSpec#of}. Expressions
 * are immutable, and one that is used in several places is computed once.
 *
 * <p>A {@code double} stands for the shortest decimal that prints it, so {@code 0.1} is one tenth,
 * as in a .cpwl file. NaN and infinities throw {@link IllegalArgumentException}.
 */
public final class Expression {
  /** A form of the inputs, to which {@code factor} times the operands' sum or extremum is added. */
  final Affine offset;

  final BigFraction factor;
  final Optional<Extremum.Kind> extremum;
  final List<Expression> operands;

  /** The longest chain of operands below this, so that deeper expressions read shallower ones. */
  final int depth;

  /** One more than the highest input that is read. */
  final int inputs;

  private Expression(
      Affine offset,
      BigFraction factor,
      Optional<Extremum.Kind> extremum,
      List<Expression> operands) {
    this.offset = offset;
    this.factor = factor;
    this.extremum = extremum;
    this.operands = List.copyOf(operands);
    this.depth = operands.stream().mapToInt(operand -> operand.depth + 1).max().orElse(0);
    this.inputs =
        IntStream.concat(
                offset.variables().map(input -> input + 1),
                operands.stream().mapToInt(operand -> operand.inputs))
            .max()
            .orElse(0);
  }

  /** The input of an index, from 0. */
  public static Expression input(int index) {
    if (index < 0) {
      throw new IllegalArgumentException("there is no input " + index);
    }
    return of(Affine.ofVariable(index));
  }

  /** A number. */
  public static Expression constant(double value) {
    return of(Affine.of(Doubles.exact(value)));
  }

  /** {@code weights[0] * input(0) + weights[1] * input(1) + ... + constant}. */
  public static Expression affine(double[] weights, double constant) {
    return of(Doubles.form(weights, constant));
  }

  /** The largest of one or more expressions. */
  public static Expression max(Expression... operands) {
    return of(Extremum.Kind.MAX, operands);
  }

  /** The smallest of one or more expressions. */
  public static Expression min(Expression... operands) {
    return of(Extremum.Kind.MIN, operands);
  }

  /** The sum of this and another. */
  public Expression plus(Expression other) {
    return new Expression(Affine.ZERO, BigFraction.ONE, Optional.empty(), List.of(this, other));
  }

  /** The sum of this and a number. */
  public Expression plus(double value) {
    return plus(constant(value));
  }

  /** The difference of this and another. */
  public Expression minus(Expression other) {
    return plus(other.times(-1));
  }

  /** A multiple of this. */
  public Expression times(double value) {
    return new Expression(Affine.ZERO, Doubles.exact(value), Optional.empty(), List.of(this));
  }

  private static Expression of(Affine form) {
    return new Expression(form, BigFraction.ONE, Optional.empty(), List.of());
  }

  private static Expression of(Extremum.Kind kind, Expression[] operands) {
    if (operands.length == 0) {
      throw new IllegalArgumentException("a max or min needs an operand");
    }
    return new Expression(Affine.ZERO, BigFraction.ONE, Optional.of(kind), List.of(operands));
  }
}
