package dev.cpwl.model.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * For each output, the bounds that are applied last, the innermost first. A program's error bounds
 * hold with them and without them. With them, rounding cannot move a result beyond a final clamp.
 *
 * @param afterTree the levels at which the source saturates, and then the bounds that it ends with
 * @param afterCircuit the same, or none where the circuit ends with them already
 */
public record FinalBounds(List<List<Bound>> afterTree, List<List<Bound>> afterCircuit) {
  public FinalBounds {
    afterTree = afterTree.stream().map(List::copyOf).toList();
    afterCircuit = afterCircuit.stream().map(List::copyOf).toList();
  }

  /**
   * These bounds after a clamp to an interval for each output, unless there are no intervals. The
   * source's own come last, so that they hold in cracks too.
   */
  public FinalBounds after(List<Interval> limits) {
    List<List<Bound>> tree = new ArrayList<>(afterTree);
    List<List<Bound>> circuit = new ArrayList<>(afterCircuit);
    for (int k = 0; k < limits.size(); k++) {
      List<Bound> clamp = Bound.within(limits.get(k));
      if (!clamp.isEmpty()) {
        tree.set(k, Stream.concat(clamp.stream(), afterTree.get(k).stream()).toList());
        circuit.set(k, tree.get(k));
      }
    }
    return new FinalBounds(tree, circuit);
  }
}
