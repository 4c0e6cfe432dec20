package dev.cpwl.synthesis.verification;

import dev.cpwl.model.ir.Numbers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The best that a search has found.
 *
 * @param level only points whose objective is above it still matter
 * @param direction present if the objective grows without limit from the best point this way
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

  /** The better of two; of equal points, this one's. */
  Incumbent or(Incumbent other) {
    if (direction.isPresent() || other.direction.isPresent()) {
      return direction.isPresent() ? this : other;
    }
    return new Incumbent(
        Stream.concat(best.stream(), other.best.stream())
            .reduce((own, rival) -> rival.value().compareTo(own.value()) > 0 ? rival : own),
        Stream.concat(level.stream(), other.level.stream()).reduce(Numbers::max),
        Optional.empty());
  }

  /** Whether there is nothing better to look for. */
  boolean isFinal() {
    return direction.isPresent() || (best.isPresent() && level.isEmpty());
  }
}
