package dev.cpwl.check.cover;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Numbers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The proved fact that each point of a region is within some distance of one of some cells.
 * Distance is Euclidean, with each axis measured in its crack width. Those points are a closed set,
 * so if the region has a point at all, the same holds on its closure.
 */
public final class Proximity {
  private final Cell region;
  private final List<Cell> sources;
  private final List<BigFraction> widths;
  private final double distance;

  private Proximity(Cell region, List<Cell> sources, List<BigFraction> widths, double distance) {
    this.region = region;
    this.sources = sources;
    this.widths = widths;
    this.distance = distance;
  }

  /**
   * What a cover by some patches shows.
   *
   * @throws Rejection if they do not cover the region
   */
  public static Proximity of(
      Cell region, List<Patch> patches, Cover cover, List<BigFraction> widths, Budget budget) {
    List<Patch> given = List.copyOf(patches);
    List<BigFraction> units = List.copyOf(widths);
    double[] least = roundedDown(units, region);
    cover.require(region, given.stream().map(Patch::cell).toList(), budget);
    List<Patch> used =
        cover.nodes().stream()
            .flatMap(
                node ->
                    node instanceof Cover.Within leaf
                        ? Stream.of(given.get(leaf.polyhedron()))
                        : Stream.empty())
            .distinct()
            .toList();
    return new Proximity(
        region,
        used.stream().map(Patch::source).toList(),
        units,
        used.stream().mapToDouble(patch -> patch.distance(units, least)).reduce(0, Math::max));
  }

  /** What a complex shows, if it covers the region. */
  public static Optional<Proximity> of(
      Cell region, CellComplex complex, List<BigFraction> widths, Budget budget) {
    List<BigFraction> units = List.copyOf(widths);
    double distance =
        new ComplexCheck(complex, region, roundedDown(units, region), budget).distance();
    return Optional.of(new Proximity(region, complex.sources, units, distance))
        .filter(shown -> distance < Double.POSITIVE_INFINITY);
  }

  private static double[] roundedDown(List<BigFraction> widths, Cell region) {
    Rejection.require(
        widths.size() == region.dimension() && widths.stream().allMatch(w -> w.signum() >= 0),
        "an axis has no width");
    return widths.stream().mapToDouble(Numbers::roundDown).toArray();
  }

  public Cell region() {
    return region;
  }

  public double distance() {
    return distance;
  }

  /** The cells that the region is near. */
  public List<Cell> sources() {
    return sources;
  }

  /** The widths that the distance is measured in. */
  public List<BigFraction> widths() {
    return widths;
  }
}
