package dev.cpwl.model.ir;

import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What a function's code or network computes before rounding. In the domain, each output is the
 * graph's, moved by at most the error, and then put through its bounds.
 *
 * @param domain a condition on the inputs
 * @param bounds for each output, the innermost first
 */
public record Realization(
    Graph graph, Condition domain, BigFraction error, List<List<Bound>> bounds) {
  public Realization {
    bounds = bounds.stream().map(List::copyOf).toList();
  }

  /** Just the graph. */
  public Realization(Graph graph, Condition domain) {
    this(graph, domain, BigFraction.ZERO, Collections.nCopies(graph.outputs().size(), List.of()));
  }

  /** The same with another error. */
  public Realization within(BigFraction bound) {
    return new Realization(graph, domain, bound, bounds);
  }

  /** The same with more bounds after each output's own. */
  public Realization then(IntFunction<List<Bound>> more) {
    return new Realization(
        graph,
        domain,
        error,
        IntStream.range(0, bounds.size())
            .mapToObj(k -> Stream.concat(bounds.get(k).stream(), more.apply(k).stream()).toList())
            .toList());
  }
}
