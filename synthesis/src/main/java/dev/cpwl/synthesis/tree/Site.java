package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.trees.Sides;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Walk;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A polyhedron that a search has to find.
 *
 * @param cell its box fits it. Questions go to cells cut from it, so that threads may share it.
 * @param walls those that a search may split by
 */
record Site(int index, AdvisedCell cell, List<Row> walls, Cloud cloud) {
  /** Cells are grown this many times as much as the checker's. */
  private static final double GROWTH = 4;

  /** The sites of some polyhedra, given their walls. */
  static List<Site> all(List<List<Affine>> polyhedra, AdvisedCell space, Budget budget) {
    List<Row> axes = axes(space);
    return budget.map(
        "building the search",
        polyhedra.size(),
        i -> {
          AdvisedCell cell = space.cutBy(polyhedra.get(i)).tighten();
          Cloud cloud = Cloud.of(cell, axes);
          List<Row> walls =
              cell.walls().stream().map(HalfSpace::row).filter(wall -> !wall.isConstant()).toList();
          return new Site(i, cell.cut(List.of()), walls, cloud);
        });
  }

  /** The forms that are each one input. */
  static List<Row> axes(AdvisedCell any) {
    return IntStream.range(0, any.zero().dimension())
        .mapToObj(i -> any.formOf(Affine.ofVariable(i)))
        .toList();
  }

  /** An interval that holds an input's values on some sites. */
  static Interval range(List<Site> sites, int input) {
    double low = sites.stream().mapToDouble(site -> site.cell.box().low(input)).min().orElseThrow();
    double high =
        sites.stream().mapToDouble(site -> site.cell.box().high(input)).max().orElseThrow();
    return new Interval(end(low), end(high));
  }

  private static Optional<BigFraction> end(double end) {
    return Double.isFinite(end) ? Optional.of(BigFraction.from(end)) : Optional.empty();
  }

  /**
   * The rule by which a rounded walk takes its points, with room for the checker's own rounding.
   */
  Sides.Grown grown(Walk walk) {
    return Sides.Grown.of(walk, cell.box()).times(GROWTH);
  }

  /**
   * For each site, a guess at how often it is sought: half of the queries are spread evenly over
   * space, and half over the sites. They add up to 1.
   */
  static double[] weights(List<Site> sites) {
    double[] volumes = sites.stream().mapToDouble(site -> site.cloud.estimateVolume()).toArray();
    double total = Arrays.stream(volumes).sum();
    double even = 1.0 / sites.size();
    return Arrays.stream(volumes)
        .map(volume -> total > 0 && Double.isFinite(total) ? (volume / total + even) / 2 : even)
        .toArray();
  }
}
