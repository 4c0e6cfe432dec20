package dev.cpwl.model.ir;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * For each output, the bounds that are applied last, the innermost first. A program's error bounds
 * hold with them and without them. With them, rounding cannot move a result beyond a final clamp.
 *
 * @param afterTree those that the source ends with, and then the levels at which it saturates
 * @param afterCircuit the same, less those of the source where the circuit ends with them already
 */
public record FinalBounds(List<List<Bound>> afterTree, List<List<Bound>> afterCircuit) {
  public FinalBounds {
    afterTree = afterTree.stream().map(List::copyOf).toList();
    afterCircuit = afterCircuit.stream().map(List::copyOf).toList();
  }

  /** These bounds, followed by a clamp to an interval for each output, unless there are none. */
  public FinalBounds then(List<Interval> limits) {
    return limits.isEmpty()
        ? this
        : new FinalBounds(then(afterTree, limits), then(afterCircuit, limits));
  }

  private static List<List<Bound>> then(List<List<Bound>> bounds, List<Interval> limits) {
    return IntStream.range(0, bounds.size())
        .mapToObj(
            k ->
                Stream.concat(bounds.get(k).stream(), Bound.within(limits.get(k)).stream())
                    .toList())
        .toList();
  }
}
