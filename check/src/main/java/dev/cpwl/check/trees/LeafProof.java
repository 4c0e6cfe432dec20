package dev.cpwl.check.trees;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.circuits.LatticeProof;
import dev.cpwl.check.polyhedra.Row;
import java.util.List;

/**
 * One output at a leaf of a value tree, with its evidence.
 *
 * @param terms a max of mins, before the output's clamp
 * @param distances for each fragment at the leaf, evidence that {@link ValueTreeCheck#clamped the
 *     clamped form} is near its region's affine map. It is evaluated at each growth.
 */
public record LeafProof(List<List<Row>> terms, List<LatticeProof> distances) {
  public LeafProof {
    terms = terms.stream().map(List::copyOf).toList();
    distances = List.copyOf(distances);
    require(!terms.isEmpty() && terms.stream().noneMatch(List::isEmpty), "a leaf has no member");
  }
}
