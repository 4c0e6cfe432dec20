package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Branch;
import dev.cpwl.model.ir.Numbers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The best that a search has found.
 *
 * @param level only points whose objective is above it still matter
 * @param direction one from the best point along which the objective grows without limit
 */
record Incumbent(
    Optional<Maximum.Attained> best,
    Optional<BigFraction> level,
    Optional<List<BigFraction>> direction) {
  static final Incumbent NONE = new Incumbent(Optional.empty(), Optional.empty(), Optional.empty());

  static Incumbent of(Goal goal, Maximum.Attained found) {
    return new Incumbent(
        Optional.of(found),
        goal.objective().map(any -> found.value().add(goal.gap())),
        Optional.empty());
  }

  /** For a value that some points come as near to as is wished. */
  static Incumbent approaching(Goal goal, BigFraction value) {
    return new Incumbent(Optional.empty(), Optional.of(value.add(goal.gap())), Optional.empty());
  }

  static Incumbent unbounded(Maximum.Attained from, List<BigFraction> direction) {
    return new Incumbent(Optional.of(from), Optional.empty(), Optional.of(direction));
  }

  /** The better of two; of equal ones, this. */
  Incumbent or(Incumbent other) {
    if (isFinal() || other.isFinal()) {
      return isFinal() ? this : other;
    }
    return new Incumbent(
        Stream.concat(best.stream(), other.best.stream())
            .reduce((own, rival) -> rival.value().compareTo(own.value()) > 0 ? rival : own),
        Stream.concat(level.stream(), other.level.stream()).reduce(Numbers::max),
        Optional.empty());
  }

  /** The part of a branch that still matters. */
  Branch restrict(Branch branch) {
    return level.map(branch::above).orElse(branch);
  }

  /** Whether there is nothing better to look for. */
  boolean isFinal() {
    return best.isPresent() && level.isEmpty();
  }
}
