package dev.cpwl.synthesis.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A set of values in a branch-and-bound search for the largest.
 *
 * @param bound an upper bound on its values
 * @param values computes its values, which costs more than the bound
 */
record Candidate<T>(T bound, Supplier<Stream<T>> values) {
  /** Takes candidates from the largest bound down, until no bound is above the best value. */
  static <T> Optional<T> largest(List<Candidate<T>> candidates, Comparator<T> order) {
    Optional<T> best = Optional.empty();
    for (Candidate<T> next :
        candidates.stream()
            .sorted(Comparator.comparing(Candidate::bound, order.reversed()))
            .toList()) {
      if (best.isPresent() && order.compare(best.get(), next.bound) >= 0) {
        break;
      }
      best = Stream.concat(best.stream(), next.values.get()).max(order);
    }
    return best;
  }
}
