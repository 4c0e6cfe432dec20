package dev.cpwl.check.meshes;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Region;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks that a circuit is exactly each region's law on that region. It has its tiles' laws on the
 * tiles, and each region is covered by tiles that agree with it where they meet it.
 */
public final class MeshCheck {
  private MeshCheck() {}

  /**
   * Returns if the circuit has each region's laws wherever the region is within the domain's walls.
   * The regions may overlap, be flat or be empty.
   *
   * @throws dev.cpwl.check.Rejection if the evidence does not show that
   */
  public static void check(
      List<Region> regions,
      List<Affine> domain,
      Circuit circuit,
      Mesh mesh,
      Prover prover,
      Budget budget) {
    require(mesh.covers().size() == regions.size(), "a region has no cover");
    for (Region tile : mesh.tiles()) {
      require(tile.laws().size() == circuit.outputs().size(), "a tile has other outputs");
    }
    if (mesh.shape() instanceof Mesh.Plane plane) {
      PlaneCheck.check(mesh.tiles(), circuit, plane, budget);
    } else {
      SimplexCheck.check(mesh.tiles(), circuit, (Mesh.Simplices) mesh.shape(), budget);
    }
    Set<Affine> outer = new HashSet<>(domain);
    AdvisedCell whole = AdvisedCell.space(circuit.inputs(), prover).cutBy(domain);
    for (int i = 0; i < regions.size(); i++) {
      Region region = regions.get(i);
      List<Region> tiles = mesh.covers().get(i).stream().map(mesh.tiles()::get).toList();
      if (tiles.stream().noneMatch(tile -> repeats(tile, region, outer))) {
        List<AdvisedCell> rest = List.of(whole.cutBy(region.walls()));
        for (Region tile : tiles) {
          budget.check();
          rest = rest.stream().flatMap(cell -> outside(tile, cell, region).stream()).toList();
        }
        require(rest.stream().allMatch(AdvisedCell::isEmpty), "part of a region is in no tile");
      }
    }
  }

  private static boolean repeats(Region tile, Region region, Set<Affine> domain) {
    return tile.laws().equals(region.laws())
        && tile.walls().stream()
            .allMatch(wall -> region.walls().contains(wall) || domain.contains(wall));
  }

  /** What a tile leaves of a cell. Where they meet, it must have the region's laws. */
  private static List<AdvisedCell> outside(Region tile, AdvisedCell cell, Region region) {
    if (cell.cutBy(tile.walls()).isEmpty()) {
      return List.of(cell);
    }
    List<AdvisedCell> parts = new ArrayList<>();
    AdvisedCell inside = cell;
    for (Affine form : tile.walls()) {
      HalfSpace wall = HalfSpace.of(cell.formOf(form));
      parts.add(inside.cut(wall.complement()));
      inside = inside.cut(wall);
    }
    for (int output = 0; output < region.laws().size(); output++) {
      Affine gap = tile.laws().get(output).minus(region.laws().get(output));
      require(
          inside.implies(HalfSpace.of(cell.formOf(gap)))
              && inside.implies(HalfSpace.of(cell.formOf(gap.negate()))),
          "a tile has another law than its region");
    }
    parts.removeIf(AdvisedCell::isEmpty);
    return parts;
  }
}
