package dev.cpwl.check.bounds;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Numbers;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** The inequality {@code sign * (operand - limit) <= 0}, or {@code < 0} if it is strict. */
final class Constraint {
  final Operand operand;
  final int sign;
  final BigFraction limit;
  final boolean strict;

  /** The comparison of the graph's signals that it comes from; empty if a split has made it. */
  final Optional<Condition.Below> source;

  /** A double that {@code sign * operand} does not exceed. */
  final double ceiling;

  Constraint(
      Operand operand,
      int sign,
      BigFraction limit,
      boolean strict,
      Optional<Condition.Below> source) {
    this.source = source;
    this.operand = operand;
    this.sign = sign;
    this.limit = limit;
    this.strict = strict;
    this.ceiling = limit.signum() == 0 ? 0 : Numbers.roundUp(limit.multiply(sign));
  }

  /** The form that it keeps at or below 0. */
  Affine form() {
    Affine past = operand.form.plus(limit.negate());
    return sign > 0 ? past : past.negate();
  }

  /** Whether it bounds the same operand from the same side as another does. */
  boolean isParallelTo(Constraint other) {
    return operand == other.operand && sign == other.sign;
  }

  /** Whether it implies a parallel constraint. */
  boolean implies(Constraint other) {
    int order = sign * limit.compareTo(other.limit);
    return order < 0 || (order == 0 && (strict || !other.strict));
  }
}
