package dev.cpwl.synthesis.meshes;

import static java.util.stream.Collectors.toSet;

import dev.cpwl.check.cover.Cover;
import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.check.meshes.MeshCheck;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.domain.CoverSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** Finds the evidence that tiles cover regions, and have their values. */
final class TileCovers {
  private TileCovers() {}

  /**
   * A cover for each region; empty if one has a point that is in no tile with its value.
   *
   * @param candidates the tiles to try for a region
   */
  static Optional<List<Mesh.TileCover>> of(
      List<Region> regions,
      Cell domain,
      List<Region> tiles,
      IntFunction<List<Integer>> candidates,
      Budget budget) {
    Set<Affine> declared = domain.halfSpaces().stream().map(HalfSpace::toAffine).collect(toSet());
    List<Mesh.TileCover> covers = new ArrayList<>();
    for (Region region : regions) {
      budget.check();
      List<Integer> near = candidates.apply(covers.size());
      if (near.size() == 1 && MeshCheck.repeats(tiles.get(near.get(0)), region, declared)) {
        covers.add(new Mesh.TileCover(near, Optional.empty()));
      } else {
        List<Cell> parts =
            near.stream()
                .map(tile -> MeshCheck.agreement(tiles.get(tile), region, domain.dimension()))
                .toList();
        Optional<Cover> cover = CoverSearch.of(domain.cutBy(region.halfSpaces()), parts, budget);
        if (cover.isEmpty()) {
          return Optional.empty();
        }
        covers.add(new Mesh.TileCover(near, cover));
      }
    }
    return Optional.of(covers);
  }
}
