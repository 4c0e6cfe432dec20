package dev.cpwl.check.assertions;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Assertion;
import dev.cpwl.model.ir.Bound;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Realization;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Puts each called function into an assertion's graph. A result has no value outside the function's
 * domain. Where a function has an error, each result of each call is moved by an input of its own,
 * which ranges over that error.
 */
final class Linker {
  private final Assertion assertion;
  private final GraphBuilder builder;

  /** What stands for each input of the assertion's own graph, as far as that is known. */
  private final Map<Integer, Affine> given = new HashMap<>();

  private final List<Affine> errorLimits = new ArrayList<>();
  private int usedInputs;

  /**
   * An assertion without calls.
   *
   * @param sides has an output for each side; its inputs are the variables, and then the errors
   * @param errors holds where each of those is within its bound
   */
  record Linked(Graph sides, Condition errors) {}

  private Linker(Assertion assertion, int errors) {
    this.assertion = assertion;
    this.usedInputs = assertion.variables().inputs();
    this.builder = new GraphBuilder(usedInputs + errors);
    IntStream.range(0, usedInputs).forEach(i -> given.put(i, Affine.ofVariable(i)));
  }

  /** Takes a function for each call. */
  static Linked link(Assertion assertion, List<Realization> callees) {
    int errors =
        callees.stream()
            .filter(callee -> callee.error().signum() > 0)
            .mapToInt(callee -> callee.graph().outputs().size())
            .sum();
    Linker linker = new Linker(assertion, errors);
    for (int call = 0; call < callees.size(); call++) {
      linker.apply(assertion.calls().get(call), callees.get(call));
    }
    List<Affine> sides =
        linker.copy(assertion.sides().stream().map(Assertion.Side::value).toList());
    return new Linked(linker.builder.whole(sides), Condition.inside(linker.errorLimits));
  }

  private List<Affine> copy(List<Affine> forms) {
    return builder.copy(assertion.graph(), forms, given);
  }

  private void apply(Assertion.Call call, Realization callee) {
    List<Affine> arguments = copy(call.arguments());
    List<Affine> results = new ArrayList<>();
    for (Affine output : builder.apply(callee.graph(), arguments)) {
      Affine result = callee.error().signum() > 0 ? output.plus(error(callee.error())) : output;
      for (Bound bound : callee.bounds().get(results.size())) {
        result =
            builder.extremum(
                bound.kind(), List.of(result, bound.limit().substitute(arguments::get)));
      }
      results.add(result);
    }
    Branching.Arm inside =
        new Branching.Arm(
            callee.domain().map(form -> form.substitute(arguments::get)),
            call.function().domainSpan());
    Branching guard =
        new Branching(Branching.Kind.CALLEE_DOMAIN, List.of(inside), call.span(), Optional.empty());
    builder.picks(guard, List.of(results)).forEach(result -> given.put(given.size(), result));
  }

  private Affine error(BigFraction bound) {
    Affine error = Affine.ofVariable(usedInputs++);
    errorLimits.addAll(Interval.of(bound.negate(), bound).halfSpacesOf(error));
    return error;
  }
}
