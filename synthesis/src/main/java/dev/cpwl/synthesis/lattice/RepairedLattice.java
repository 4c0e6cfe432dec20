package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Lattice;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A lattice for one output, not yet proved.
 *
 * @param repairs how often a term has a member that is none of the output's affine maps
 */
public record RepairedLattice(Lattice lattice, int repairs) {
  static RepairedLattice of(List<List<Affine>> terms, List<Affine> components) {
    Set<Affine> maps = new HashSet<>(components);
    int repairs =
        (int) terms.stream().flatMap(List::stream).filter(member -> !maps.contains(member)).count();
    return new RepairedLattice(new Lattice(terms), repairs);
  }
}
