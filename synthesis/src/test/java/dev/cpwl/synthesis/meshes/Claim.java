package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.check.meshes.MeshCheck;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.List;
import java.util.Optional;

/** What {@link MeshCheck} is given. */
record Claim(List<Region> regions, List<Affine> domain, Circuit circuit, Mesh mesh) {
  static Claim of(List<Region> regions, List<Affine> domain, int inputs, int maxLayers) {
    Construction found = construct(regions, domain, inputs, maxLayers).orElseThrow();
    return new Claim(regions, domain, found.circuit(), found.evidence());
  }

  static Optional<Construction> construct(
      List<Region> regions, List<Affine> domain, int inputs, int maxLayers) {
    Cell cell = Cell.space(inputs).cutBy(domain);
    List<Optional<Polyhedron>> shapes =
        regions.stream()
            .map(
                region ->
                    Polyhedron.space(inputs).cut(cell.cutBy(region.halfSpaces()).halfSpaces()))
            .toList();
    return Construction.tiled(regions, shapes, cell, maxLayers, Budget.UNLIMITED);
  }

  void check() {
    MeshCheck.check(regions, domain, circuit, mesh, Budget.UNLIMITED);
  }

  boolean isAccepted() {
    try {
      check();
      return true;
    } catch (Rejection expected) {
      return false;
    }
  }

  Claim with(Circuit other) {
    return new Claim(regions, domain, other, mesh);
  }

  Claim with(Mesh other) {
    return new Claim(regions, domain, circuit, other);
  }

  Claim with(List<Region> others) {
    return new Claim(others, domain, circuit, mesh);
  }
}
