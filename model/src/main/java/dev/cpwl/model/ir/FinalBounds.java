package dev.cpwl.model.ir;

import java.util.List;

/**
 * For each output, the bounds that are applied last, the innermost first. A program's error bounds
 * hold with them and without them. With them, rounding cannot move a result beyond a final clamp.
 *
 * @param afterTree those that the source ends with
 * @param afterCircuit the same, or none where the circuit ends with them already
 */
public record FinalBounds(List<List<Bound>> afterTree, List<List<Bound>> afterCircuit) {
  public FinalBounds {
    afterTree = afterTree.stream().map(List::copyOf).toList();
    afterCircuit = afterCircuit.stream().map(List::copyOf).toList();
  }
}
