package dev.cpwl.check.meshes;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.circuits.Circuits;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Region;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks that a circuit is exactly each region's affine map on that region. It has its tiles' maps
 * on the tiles, and each point of a region is in a tile that has the region's value there.
 */
public final class MeshCheck {
  private MeshCheck() {}

  /**
   * Returns if the circuit has each region's maps wherever the region is within the domain. The
   * regions may overlap, be flat or be empty.
   *
   * @param domain forms that are all at most 0 on it
   * @throws dev.cpwl.check.Rejection if the evidence does not show that
   */
  public static void check(
      List<Region> regions, List<Affine> domain, Circuit circuit, Mesh mesh, Budget budget) {
    Circuits.requireWellFormed(circuit);
    List<Region> tiles = mesh.tiles().list();
    require(mesh.covers().size() == regions.size(), "a region has no cover");
    require(
        Stream.concat(tiles.stream(), regions.stream())
            .allMatch(region -> region.maps().size() == circuit.outputs().size()),
        "a tile has other outputs");
    if (mesh.tiles() instanceof Mesh.Polygons polygons) {
      PlaneCheck.check(circuit, polygons, budget);
    } else {
      SimplexCheck.check(circuit, (Mesh.Simplices) mesh.tiles(), budget);
    }
    Set<Affine> declared = new HashSet<>(domain);
    Cell whole = Cell.space(circuit.inputs()).cutBy(domain);
    for (int i = 0; i < regions.size(); i++) {
      budget.check();
      Region region = regions.get(i);
      Mesh.TileCover cover = mesh.covers().get(i);
      List<Region> own = cover.tiles().stream().map(tile -> element(tiles, tile, "tile")).toList();
      if (cover.certificate().isPresent()) {
        List<Cell> parts =
            own.stream().map(tile -> agreement(tile, region, circuit.inputs())).toList();
        cover.certificate().get().require(whole.cutBy(region.halfSpaces()), parts, budget);
      } else {
        require(repeats(own.get(0), region, declared), "part of a region is in no tile");
      }
    }
  }

  /** Whether a tile has a region's maps, and no half-space but the region's and the domain's. */
  public static boolean repeats(Region tile, Region region, Set<Affine> domain) {
    return tile.maps().equals(region.maps())
        && tile.halfSpaces().stream()
            .allMatch(side -> region.halfSpaces().contains(side) || domain.contains(side));
  }

  /** The part of a tile where its maps have the values of a region's. */
  public static Cell agreement(Region tile, Region region, int inputs) {
    return Cell.space(inputs).cutBy(tile.halfSpaces()).whereEqual(tile.maps(), region.maps());
  }
}
