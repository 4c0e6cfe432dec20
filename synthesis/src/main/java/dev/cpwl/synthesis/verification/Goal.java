package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Query;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Implication;
import dev.cpwl.model.ir.Interpreter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What a search looks for: any point that meets a condition or, with an objective, the highest.
 *
 * @param gap how much higher than the best so far a point must be to matter
 * @param measured the compared forms whose distance below 0 is reported if the search is cut short
 */
record Goal(
    Graph graph,
    Condition condition,
    Optional<Affine> objective,
    BigFraction gap,
    Set<Affine> measured) {
  static Goal counterexampleTo(Implication claim) {
    Set<Affine> failures = claim.conclusion().not().forms().collect(Collectors.toSet());
    return new Goal(claim.graph(), claim.violation(), Optional.empty(), BigFraction.ZERO, failures);
  }

  static Goal premiseOf(Implication claim) {
    return new Goal(claim.graph(), claim.premise(), Optional.empty(), BigFraction.ZERO, Set.of());
  }

  Query query() {
    return objective
        .map(form -> Query.of(graph, condition, form))
        .orElseGet(() -> Query.of(graph, condition));
  }

  Incumbent incumbentAt(List<BigFraction> point) {
    return confirm(point).map(found -> Incumbent.of(this, found)).orElse(Incumbent.NONE);
  }

  /** A point with its objective, or with 0 if there is none, if it meets the condition exactly. */
  Optional<Maximum.Attained> confirm(List<BigFraction> point) {
    List<Optional<BigFraction>> signals = Interpreter.signals(graph, point);
    boolean meets =
        condition.holds(
            test -> Interpreter.valueOf(test.form(), signals).map(test::isMetBy).orElse(true));
    return Interpreter.valueOf(objective.orElse(Affine.ZERO), signals)
        .filter(value -> meets)
        .map(value -> new Maximum.Attained(point, value));
  }
}
