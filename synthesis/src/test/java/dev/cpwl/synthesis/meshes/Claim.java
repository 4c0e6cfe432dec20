package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.check.meshes.MeshCheck;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.Multipliers;
import java.util.List;

/** What {@link MeshCheck} is given. */
record Claim(List<Region> regions, List<Affine> domain, Circuit circuit, Mesh mesh) {
  static Claim of(List<Region> regions, List<Affine> domain, int inputs, int maxLayers) {
    Construction found =
        Construction.of(regions, domain, inputs, maxLayers, Budget.UNLIMITED).orElseThrow();
    return new Claim(regions, domain, found.circuit(), found.evidence());
  }

  void check() {
    MeshCheck.check(regions, domain, circuit, mesh,  Budget.UNLIMITED);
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
