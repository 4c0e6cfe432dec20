package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Assertion;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An assertion's calls of public functions. Each result is a further input of its graph, which is
 * replaced when the function has been compiled.
 */
final class PublicCalls {
  /** The inputs that a graph must have beyond the assertion's variables. */
  static final int ROOM = 100_000;

  private final int variables;
  private final List<Assertion.Call> calls = new ArrayList<>();
  private int results;

  PublicCalls(int variables) {
    this.variables = variables;
  }

  List<Assertion.Call> list() {
    return calls;
  }

  /** The inputs in use: the variables and the results. */
  int inputs() {
    return variables + results;
  }

  Value add(Definition function, List<Value> arguments, Span span) {
    Signature signature = function.signature();
    if (signature.outputs() > ROOM - results) {
      throw Mistake.of(
          Limits.exceeded(
              span,
              "the calls in this assertion have more than %s outputs",
              ROOM,
              "split it into several assertions"));
    }
    List<Affine> forms = arguments.stream().flatMap(value -> value.elements().stream()).toList();
    int first = inputs();
    calls.add(new Assertion.Call(function, forms, span));
    results += signature.outputs();
    ValueShape shape =
        signature.vectorResult()
            ? new ValueShape(1, signature.outputs(), 1, signature.resultNames(), Optional.empty())
            : ValueShape.SCALAR;
    return constant(function, forms)
        .map(values -> Value.of(shape, i -> Affine.of(values.get(i))))
        .orElseGet(() -> Value.of(shape, i -> Affine.ofVariable(first + i)));
  }

  /** An exact function's value at constant arguments, which may then be used as a coefficient. */
  private static Optional<List<BigFraction>> constant(Definition function, List<Affine> arguments) {
    if (!function.isExact() || !arguments.stream().allMatch(Affine::isConstant)) {
      return Optional.empty();
    }
    List<BigFraction> point = arguments.stream().map(Affine::constant).toList();
    return Condition.inside(function.halfSpaces())
            .holds(side -> side.form().evaluate(point::get).signum() <= 0)
        ? Interpreter.evaluate(function.graph(), point)
        : Optional.empty();
  }
}
