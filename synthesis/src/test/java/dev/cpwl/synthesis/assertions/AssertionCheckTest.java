package dev.cpwl.synthesis.assertions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.assertions.AssertionCheck;
import dev.cpwl.check.bounds.Refutation;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Assertion;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Implication;
import dev.cpwl.model.ir.Realization;
import dev.cpwl.model.ir.Source;
import dev.cpwl.parser.Parser;
import dev.cpwl.parser.input.DataFiles;
import dev.cpwl.synthesis.verification.Verdict;
import dev.cpwl.synthesis.verification.Verifier;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** The checker takes a proof only for the statement that it is of. */
class AssertionCheckTest {
  private static final String TEXT =
      """
      function f(x) { domain x <= 9; return abs(x); }
      assert forall (x) x <= 1 -> f(x) >= -1;
      """;

  private final Assertion assertion =
      Parser.parse(new Source("f.cpwl", TEXT), DataFiles.NONE).assertions().get(0);

  private AssertionCheck withError(int error) {
    Definition f = assertion.calls().get(0).function();
    Realization exact = new Realization(f.graph(), Condition.inside(f.halfSpaces()));
    return new AssertionCheck(assertion, List.of(exact.within(BigFraction.of(error))));
  }

  private static Refutation proof(Implication claim) {
    return ((Verdict.Holds) new Verifier(Budget.UNLIMITED).prove(claim)).proof();
  }

  @Test
  void bothStatementsNeedTheirOwnProofs() {
    AssertionCheck check = withError(1);
    Refutation defined = proof(check.definedness().orElseThrow());
    Refutation truth = proof(check.truth());

    assertThat(check.accept(Optional.of(defined), truth).text()).startsWith("forall (x)");
    assertThatThrownBy(() -> check.accept(Optional.empty(), truth)).isInstanceOf(Rejection.class);
    assertThatThrownBy(() -> check.accept(Optional.of(truth), truth)).isInstanceOf(Rejection.class);
    assertThatThrownBy(() -> check.accept(Optional.of(defined), defined))
        .isInstanceOf(Rejection.class);
  }

  @Test
  void aProofForASmallerErrorIsRejected() {
    AssertionCheck check = withError(2);
    Optional<Refutation> defined = check.definedness().map(AssertionCheckTest::proof);

    assertThat(new Verifier(Budget.UNLIMITED).prove(check.truth()))
        .isInstanceOf(Verdict.Counterexample.class);
    assertThatThrownBy(() -> check.accept(defined, proof(withError(1).truth())))
        .isInstanceOf(Rejection.class);
  }
}
