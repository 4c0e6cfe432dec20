package dev.cpwl.check.assertions;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.bounds.Refutation;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Assertion;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Implication;
import dev.cpwl.model.ir.Realization;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The statements that make an assertion true of some compiled functions: wherever its premise
 * holds, every side has a value, and the conclusion holds. Their graphs have an output for each
 * side. Their inputs are the assertion's variables, and then the errors of its calls.
 */
public final class AssertionCheck {
  private final Assertion assertion;
  private final Condition errors;
  private final Optional<Implication> definedness;
  private final Implication truth;

  /** Takes what the function of each call computes. */
  public AssertionCheck(Assertion assertion, List<Realization> callees) {
    require(callees.size() == assertion.calls().size(), "an assertion has other calls");
    Linker.Linked linked = Linker.link(assertion, callees);
    Definedness parts = new Definedness(linked.sides());
    this.assertion = assertion;
    this.errors = linked.errors();
    int probe = assertion.sides().size();
    Graph probed = parts.probed();
    this.definedness =
        probed.outputs().get(probe).isConstant()
            ? Optional.empty()
            : Optional.of(implying(probed, new Condition.Below(Affine.ofVariable(probe), false)));
    this.truth = implying(parts.total(), assertion.conclusion());
  }

  /** That the premise implies a condition, whose variables are a graph's outputs. */
  private Implication implying(Graph graph, Condition conclusion) {
    GraphBuilder builder = new GraphBuilder(graph.inputs());
    List<Affine> outputs = builder.apply(graph, builder.inputs());
    Function<Condition, Condition> spelled = c -> c.map(form -> form.substitute(outputs::get));
    Condition premise = spelled.apply(assertion.premise());
    return Implication.of(
        builder,
        errors.equals(Condition.ALWAYS) ? premise : new Condition.All(List.of(errors, premise)),
        spelled.apply(conclusion),
        outputs);
  }

  /**
   * That each side has a value, unless that is plain. Its graph's last output has none just where
   * one of them has none.
   */
  public Optional<Implication> definedness() {
    return definedness;
  }

  /** That the conclusion holds, given that the sides have values. */
  public Implication truth() {
    return truth;
  }

  /** Accepts a proof of each statement. */
  public ProvedAssertion accept(Optional<Refutation> ofDefinedness, Refutation ofTruth) {
    require(
        definedness.stream()
                .allMatch(claim -> ofDefinedness.filter(p -> p.proves(claim)).isPresent())
            && ofTruth.proves(truth),
        "a proof is another assertion's");
    return new ProvedAssertion(assertion);
  }
}
