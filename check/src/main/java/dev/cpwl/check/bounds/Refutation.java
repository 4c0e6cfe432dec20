package dev.cpwl.check.bounds;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Rejection;
import dev.cpwl.model.ir.Implication;
import dev.cpwl.model.ir.Numbers;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The proof that a branch has no point which meets its query's condition or, if there is a level,
 * none with an objective above that. Only the checker can make one.
 */
public final class Refutation {
  private final Query query;
  private final Place place;
  private final Optional<BigFraction> level;

  Refutation(Query query, Place place, Optional<BigFraction> level) {
    this.query = query;
    this.place = place;
    this.level = level;
  }

  /** The refutation of a branch that was split, from those of all its parts, in their order. */
  public static Refutation join(List<Refutation> parts) {
    Refutation first = element(parts, 0, "part");
    Place.Split split =
        first.place.split().orElseThrow(() -> new Rejection("a root is no part of a split"));
    require(parts.size() == split.parts, "a split has another number of parts");
    Optional<BigFraction> level = Optional.empty();
    for (int i = 0; i < parts.size(); i++) {
      Refutation part = parts.get(i);
      require(part.place.equals(split.place(i)), "a refutation is another branch's");
      if (part.level.isPresent()) {
        level = Optional.of(Numbers.max(part.level.get(), level.orElse(part.level.get())));
      }
    }
    return new Refutation(first.query, split.whole, level);
  }

  /** Whether it shows that a statement has no counterexample. */
  public boolean proves(Implication claim) {
    return place.split().isEmpty()
        && level.isEmpty()
        && query.graph.equals(claim.graph())
        && (query.condition.equals(claim.violation()) || query.condition.equals(claim.premise()));
  }

  /** An upper bound on a query's objective; empty if no point meets its condition. */
  public Optional<BigFraction> boundOn(Query whole) {
    require(whole == query && place.split().isEmpty(), "a refutation is not the whole query's");
    return level;
  }
}
