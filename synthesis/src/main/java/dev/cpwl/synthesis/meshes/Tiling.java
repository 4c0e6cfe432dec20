package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.BoxIndex;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Slack;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Regions cut down to solid tiles within the domain, of which no two with the same laws overlap.
 * Tiles with other laws are not compared: if they overlap, the function is not continuous.
 */
final class Tiling {
  private final List<Region> regions;
  private final int inputs;
  private final Budget budget;
  private final List<Optional<Polyhedron>> shapes;
  private final List<Region> tiles = new ArrayList<>();
  private final List<Polyhedron> solids = new ArrayList<>();
  private final List<List<Integer>> covers = new ArrayList<>();

  private Tiling(List<Region> regions, List<Affine> walls, int inputs, Budget budget) {
    this.regions = regions;
    this.inputs = inputs;
    this.budget = budget;
    List<Row> rim = rows(walls);
    Polyhedron space = Polyhedron.space(inputs);
    this.shapes =
        budget.map(
            "tiling",
            regions.size(),
            i -> space.cutBy(rows(regions.get(i).walls())).flatMap(whole -> clip(whole, rim)));
    regions.forEach(region -> covers.add(new ArrayList<>(1)));
  }

  /** The tiles, unless there are none or a flat region has a value that they do not. */
  static Optional<Tiling> of(List<Region> regions, List<Affine> domain, int inputs, Budget budget) {
    Tiling tiles = new Tiling(regions, domain, inputs, budget);
    Map<List<Affine>, List<Integer>> byLaws = new LinkedHashMap<>();
    List<Integer> flat = new ArrayList<>();
    for (int i = 0; i < regions.size(); i++) {
      if (tiles.shapes.get(i).isPresent()) {
        (tiles.shape(i).isSolid()
                ? byLaws.computeIfAbsent(regions.get(i).laws(), unseen -> new ArrayList<>(1))
                : flat)
            .add(i);
      }
    }
    byLaws.values().forEach(tiles::separate);
    return Optional.of(tiles).filter(all -> !byLaws.isEmpty() && tiles.cover(flat));
  }

  List<Region> list() {
    return tiles;
  }

  Polyhedron solid(int tile) {
    return solids.get(tile);
  }

  Mesh evidence(Mesh.Shape shape) {
    return new Mesh(tiles, covers, shape);
  }

  private Polyhedron shape(int region) {
    return shapes.get(region).orElseThrow();
  }

  private List<Row> rows(List<Affine> forms) {
    return forms.stream().map(form -> Row.of(form, inputs)).toList();
  }

  private Optional<Polyhedron> clip(Polyhedron shape, List<Row> rim) {
    Row zero = Row.zero(inputs);
    return shape.cutBy(
        rim.stream().filter(wall -> !shape.isAtMost(wall, zero, Slack.NONE)).toList());
  }

  /** Makes tiles of some regions with the same laws, each less the tiles of those before it. */
  private void separate(List<Integer> alike) {
    BoxIndex index = new BoxIndex(alike.stream().map(region -> shape(region).box()).toList());
    int[] firstTiles = new int[alike.size() + 1];
    firstTiles[0] = tiles.size();
    for (int i = 0; i < alike.size(); i++) {
      int region = alike.get(i);
      List<Polyhedron> rest = List.of(shape(region));
      for (int other : index.meeting(shape(region).box())) {
        for (int tile = firstTiles[other]; other < i && tile < firstTiles[other + 1]; tile++) {
          budget.check();
          List<Polyhedron> less = without(rest, solids.get(tile));
          if (!less.equals(rest)) {
            covers.get(region).add(tile);
            rest = less;
          }
        }
      }
      rest.forEach(solid -> add(region, solid));
      firstTiles[i + 1] = tiles.size();
    }
  }

  private void add(int region, Polyhedron solid) {
    Region whole = regions.get(region);
    List<Affine> walls = solid.walls().stream().map(Row::toAffine).toList();
    covers.get(region).add(tiles.size());
    tiles.add(walls.equals(whole.walls()) ? whole : new Region(walls, whole.laws()));
    solids.add(solid);
  }

  /** What a tile leaves of some solid shapes. */
  private static List<Polyhedron> without(List<Polyhedron> shapes, Polyhedron tile) {
    List<Row> walls = tile.walls();
    List<Polyhedron> parts = new ArrayList<>();
    for (Polyhedron shape : shapes) {
      boolean apart =
          walls.stream().anyMatch(shape::isBeyond)
              || shape.cutBy(walls).filter(Polyhedron::isSolid).isEmpty();
      parts.addAll(apart ? List.of(shape) : outside(shape, walls));
    }
    return parts;
  }

  /** Finds the tiles that cover each flat region, and tells whether they do and agree with it. */
  private boolean cover(List<Integer> flat) {
    if (flat.isEmpty()) {
      return true;
    }
    BoxIndex index = new BoxIndex(solids.stream().map(Polyhedron::box).toList());
    return flat.stream().allMatch(region -> cover(region, index.meeting(shape(region).box())));
  }

  private boolean cover(int region, int[] near) {
    List<Polyhedron> rest = List.of(shape(region));
    for (int tile : near) {
      budget.check();
      List<Row> walls = solids.get(tile).walls();
      List<Polyhedron> less = new ArrayList<>();
      for (Polyhedron shape : rest) {
        Optional<Polyhedron> inside = shape.cutBy(walls);
        if (inside.isPresent() && !agree(regions.get(region), tiles.get(tile), inside.get())) {
          return false;
        }
        less.addAll(inside.isPresent() ? outside(shape, walls) : List.of(shape));
      }
      if (!less.equals(rest)) {
        covers.get(region).add(tile);
        rest = less;
      }
    }
    return rest.isEmpty();
  }

  private static List<Polyhedron> outside(Polyhedron shape, List<Row> walls) {
    List<Polyhedron> parts = new ArrayList<>();
    Polyhedron inside = shape;
    for (Row wall : walls) {
      inside.cut(HalfSpace.of(wall).complement()).ifPresent(parts::add);
      inside = inside.cutBy(List.of(wall)).orElseThrow();
    }
    return parts;
  }

  private boolean agree(Region one, Region other, Polyhedron where) {
    return IntStream.range(0, one.laws().size())
        .mapToObj(output -> Row.of(one.laws().get(output).minus(other.laws().get(output)), inputs))
        .allMatch(gap -> where.isBeyond(gap) && where.isBeyond(gap.negate()));
  }
}
