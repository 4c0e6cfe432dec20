package dev.cpwl.synthesis.partition;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Rows;
import dev.cpwl.synthesis.listing.Work;
import dev.cpwl.synthesis.pieces.FacetGraph;
import dev.cpwl.synthesis.pieces.ListedCases;
import dev.cpwl.synthesis.pieces.Piece;
import dev.cpwl.synthesis.pieces.PieceLimit;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Merges neighbouring cells that have the same affine maps into fewer convex pieces. A listing cuts
 * wherever the source has a kink, even if that kink cancels or is hidden under a max.
 *
 * <p>A <em>region</em> is a connected set of cells with the same maps. Its <em>envelope</em> is the
 * intersection of those half-spaces of its boundary that hold all of it, and equals the region just
 * if that is convex. Otherwise the region is covered greedily: more of the half-spaces are added,
 * those that lose the fewest cells first, until no cell with other maps reaches inside.
 *
 * <p>Doubles propose the neighbours, and each piece is confirmed exactly. Pieces with the same maps
 * may overlap. Every cell lies whole in one piece, so what holds piece by piece can be checked cell
 * by cell. The work is counted, and the cells that it does not reach stay as they are.
 */
public final class Merging {
  /** The steps that merging may take for each cell. */
  private static final long STEPS_PER_CELL = 200;

  private static final long LEAST_STEPS = 100_000;
  private static final long MOST_STEPS = 2_000_000;

  /** Some cells, by index, and the half-spaces of the facets that lead out of them. */
  private record CellGroup(List<Integer> cells, List<Row> boundary) {}

  /** A half-space, and the cells of a region that lie in it, by their places in that region. */
  private record Separator(Row row, BitSet holds) {}

  private final ListedCases cases;
  private final List<Piece> cells;
  private final Work work;
  private final Budget budget;

  /** What stands in the place of each cell: itself, a merged piece, or nothing. */
  private final List<Optional<Piece>> result;

  private Merging(ListedCases cases, Budget budget) {
    this.cases = cases;
    this.cells = cases.pieces();
    long steps = Math.min(LEAST_STEPS + STEPS_PER_CELL * cells.size(), MOST_STEPS);
    this.work = new Work(new PieceLimit(cells.size(), steps, 1));
    this.budget = budget;
    this.result = cells.stream().map(Optional::of).collect(Collectors.toCollection(ArrayList::new));
  }

  /** The merged pieces of some cells that cover their domain, in the cells' order. */
  static List<Piece> of(ListedCases cases, Budget budget) {
    return new Merging(cases, budget).merge();
  }

  private List<Piece> merge() {
    Map<List<Affine>, Long> counts =
        cells.stream().collect(Collectors.groupingBy(Piece::maps, Collectors.counting()));
    BitSet seen = new BitSet();
    try {
      for (int cell = 0; cell < cells.size(); cell++) {
        if (!seen.get(cell)
            && counts.getOrDefault(cells.get(cell).maps(), 0L) > 1
            && cells.get(cell).shape().isFullDimensional()) {
          cover(regionOf(cell, seen));
        }
      }
    } catch (PieceLimit.Exceeded e) {
      // The pieces so far and the remaining cells still cover the domain.
    }
    return result.stream().flatMap(Optional::stream).toList();
  }

  /** Searches breadth first across the facets. */
  private CellGroup regionOf(int first, BitSet seen) {
    List<Integer> members = new ArrayList<>(List.of(first));
    Map<List<BigInteger>, Row> boundary = new LinkedHashMap<>();
    seen.set(first);
    for (int next = 0; next < members.size(); next++) {
      budget.check();
      int cell = members.get(next);
      for (Row facet : cases.graph().facets(cell)) {
        work.cuts(1, cells.get(cell).shape());
        Optional<Integer> same =
            cases
                .graph()
                .across(cell, facet, 0)
                .map(FacetGraph.Across::piece)
                .filter(other -> cells.get(other).maps().equals(cells.get(first).maps()));
        if (same.isEmpty()) {
          boundary.putIfAbsent(Rows.direction(facet), facet);
        } else if (!seen.get(same.get())) {
          seen.set(same.get());
          members.add(same.get());
        }
      }
    }
    return new CellGroup(members, List.copyOf(boundary.values()));
  }

  private void cover(CellGroup region) {
    if (region.cells.size() == 1) {
      return;
    }
    List<Separator> bounds = region.boundary.stream().map(row -> bound(row, region)).toList();
    List<Row> outer =
        bounds.stream()
            .filter(bound -> bound.holds.cardinality() == region.cells.size())
            .map(Separator::row)
            .toList();
    Polyhedron envelope = cases.domain().closure().cutBy(outer).orElseThrow();
    List<Affine> maps = cells.get(region.cells.get(0)).maps();
    List<Polyhedron> intruders =
        Arrays.stream(cases.graph().near(envelope.box()))
            .mapToObj(cells::get)
            .filter(cell -> !cell.maps().equals(maps))
            .flatMap(cell -> part(cell.shape(), envelope.facets()).stream())
            .toList();
    BitSet open = new BitSet();
    open.set(0, region.cells.size());
    for (int seed = 0; seed >= 0; seed = open.nextSetBit(seed + 1)) {
      budget.check();
      List<Separator> cuts = new ArrayList<>();
      if (excludes(intruders, holding(seed, bounds, open), cuts)) {
        BitSet inside = (BitSet) open.clone();
        cuts.forEach(cut -> inside.and(cut.holds));
        replace(
            inside.stream().map(region.cells::get).sorted().toArray(),
            envelope.cutBy(cuts.stream().map(Separator::row).toList()).orElseThrow());
        open.andNot(inside);
      }
    }
  }

  private Separator bound(Row row, CellGroup region) {
    BitSet holds = new BitSet();
    for (int i = 0; i < region.cells.size(); i++) {
      holds.set(i, isBeyond(cells.get(region.cells.get(i)).shape(), row.negate()));
    }
    return new Separator(row, holds);
  }

  /** The bounds that hold a cell, those first that hold the most of some others. */
  private List<Separator> holding(int cell, List<Separator> bounds, BitSet others) {
    work.spend(bounds.size());
    return bounds.stream()
        .filter(bound -> bound.holds.get(cell))
        .sorted(
            Comparator.comparingLong(bound -> -bound.holds.stream().filter(others::get).count()))
        .toList();
  }

  /** Adds bounds to some cuts until they keep all the intruders out, and says whether they do. */
  private boolean excludes(
      List<Polyhedron> intruders, List<Separator> usable, List<Separator> cuts) {
    for (Polyhedron intruder : intruders) {
      Optional<Polyhedron> left = part(intruder, cuts.stream().map(Separator::row).toList());
      while (left.isPresent()) {
        Polyhedron shape = left.get();
        Optional<Separator> cut =
            usable.stream()
                .filter(bound -> isBeyond(shape, bound.row))
                .findFirst()
                .or(
                    () ->
                        usable.stream()
                            .filter(bound -> !isBeyond(shape, bound.row.negate()))
                            .findFirst());
        if (cut.isEmpty()) {
          return false;
        }
        cuts.add(cut.get());
        left = part(shape, List.of(cut.get().row));
      }
    }
    return true;
  }

  private void replace(int[] merged, Polyhedron shape) {
    Arrays.stream(merged).forEach(cell -> result.set(cell, Optional.empty()));
    result.set(merged[0], Optional.of(cells.get(merged[0]).over(shape)));
  }

  private boolean isBeyond(Polyhedron shape, Row row) {
    work.spend(shape.isEnumerated() ? 1 : shape.effort() / 8);
    return shape.isBeyond(row);
  }

  /** The part of a polyhedron in some half-spaces, if that is full-dimensional. */
  private Optional<Polyhedron> part(Polyhedron shape, List<Row> rows) {
    budget.check();
    work.spend(1);
    if (shape.isEnumerated() && rows.stream().anyMatch(shape::isBeyond)) {
      return Optional.empty();
    }
    work.cuts(rows.size(), shape);
    return shape.fullDimensionalCutBy(rows);
  }
}
