package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.polyhedra.BoxIndex;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.FlatParts;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.pieces.Subtraction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Regions cut down to full-dimensional tiles, of which no two with the same affine maps overlap.
 * Tiles with other maps are not compared: if they overlap, the function is not continuous.
 */
final class Tiling {
  private final List<Region> regions;
  private final List<Optional<Polyhedron>> shapes;
  private final Budget budget;
  private final List<Region> tiles = new ArrayList<>();
  private final List<Polyhedron> tileShapes = new ArrayList<>();

  /** For each full-dimensional region, the tiles with its maps that overlap it. */
  private final List<List<Integer>> overlapping = new ArrayList<>();

  private @Nullable BoxIndex index;

  /**
   * Makes the tiles.
   *
   * @param shapes each region's part within the domain, if it has one
   */
  Tiling(List<Region> regions, List<Optional<Polyhedron>> shapes, Budget budget) {
    this.regions = regions;
    this.shapes = shapes;
    this.budget = budget;
    Map<List<Affine>, List<Integer>> byMaps = new LinkedHashMap<>();
    for (int i = 0; i < regions.size(); i++) {
      overlapping.add(new ArrayList<>(1));
      if (shapes.get(i).filter(Polyhedron::isFullDimensional).isPresent()) {
        byMaps.computeIfAbsent(regions.get(i).maps(), unseen -> new ArrayList<>(1)).add(i);
      }
    }
    byMaps.values().forEach(this::separate);
  }

  List<Region> tiles() {
    return tiles;
  }

  /** The tiles that should cover a region. For a flat one, those are all the tiles near it. */
  List<Integer> near(int region) {
    if (shapes.get(region).isEmpty() || shape(region).isFullDimensional()) {
      return overlapping.get(region);
    }
    if (index == null) {
      index = new BoxIndex(tileShapes.stream().map(Polyhedron::box).toList());
    }
    return Arrays.stream(index.meeting(shape(region).box())).boxed().toList();
  }

  private Polyhedron shape(int region) {
    return shapes.get(region).orElseThrow();
  }

  /** Makes tiles of some regions with the same maps, each less the tiles of those before it. */
  private void separate(List<Integer> alike) {
    BoxIndex boxes = new BoxIndex(alike.stream().map(region -> shape(region).box()).toList());
    int[] firstTiles = new int[alike.size() + 1];
    firstTiles[0] = tiles.size();
    for (int i = 0; i < alike.size(); i++) {
      budget.check();
      int region = alike.get(i);
      List<Polyhedron> rest = List.of(shape(region));
      for (int other : boxes.meeting(shape(region).box())) {
        for (int tile = firstTiles[other]; other < i && tile < firstTiles[other + 1]; tile++) {
          List<Polyhedron> cover = tileShapes.subList(tile, tile + 1);
          List<Polyhedron> less =
              rest.stream()
                  .flatMap(part -> Subtraction.of(part, cover, FlatParts.IGNORED, budget).stream())
                  .toList();
          if (!less.equals(rest)) {
            overlapping.get(region).add(tile);
            rest = less;
          }
        }
      }
      rest.forEach(part -> add(region, part));
      firstTiles[i + 1] = tiles.size();
    }
  }

  private void add(int region, Polyhedron part) {
    Region whole = regions.get(region);
    List<Affine> facets = part.facets().stream().map(Row::toAffine).toList();
    overlapping.get(region).add(tiles.size());
    tiles.add(facets.equals(whole.halfSpaces()) ? whole : new Region(facets, whole.maps()));
    tileShapes.add(part);
  }
}
