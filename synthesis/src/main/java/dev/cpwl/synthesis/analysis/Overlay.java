package dev.cpwl.synthesis.analysis;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.analysis.Comparison.Difference;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Slack;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares two lists of pieces by cutting each piece of one with those of the other that its
 * bounding box meets.
 */
final class Overlay {
  private final Tiles first;
  private final Tiles second;
  private final boolean noisy;
  private final boolean flats;
  private final Budget budget;

  /**
   * Reads the pieces of two functions.
   *
   * @param domainsDiffer if so, the domains may only touch, and pieces that only touch must count
   */
  Overlay(Synthesis first, Synthesis second, boolean domainsDiffer, Budget budget) {
    this.first = new Tiles(first.definition(), first.regions().orElseThrow(), budget);
    this.second = new Tiles(second.definition(), second.regions().orElseThrow(), budget);
    this.noisy = this.first.mayDisagree() || this.second.mayDisagree();
    // Where a jump is within the tolerance, two functions may differ on just the facet between two
    // pieces.
    this.flats = domainsDiffer || noisy;
    this.budget = budget;
  }

  Optional<Difference> largest() {
    return Candidate.largest(
        budget.map("comparing pieces", first.size(), this::pairs).stream()
            .flatMap(List::stream)
            .toList(),
        Difference.ORDER);
  }

  /**
   * A candidate for each piece of the second function that meets a piece of the first. If neither
   * function's pieces disagree where they overlap, only the largest is kept.
   */
  private List<Candidate<Difference>> pairs(int tile) {
    Tile own = first.get(tile);
    double[] centre = own.shape().estimateCentre();
    List<Candidate<Difference>> pairs = new ArrayList<>();
    for (int other : second.near(own.shape())) {
      Tile rival = second.get(other);
      if (!noisy && !pairs.isEmpty() && isWithin(own, rival, pairs.get(0).bound())) {
        continue;
      }
      if (!isApart(own.shape(), centre, rival.shape())) {
        meet(tile, other)
            .map(part -> new Candidate<>(on(part, tile, other), () -> visible(tile, other)))
            .ifPresent(pairs::add);
      }
      if (!noisy && pairs.size() > 1) {
        pairs.remove(
            Difference.ORDER.compare(pairs.get(0).bound(), pairs.get(1).bound()) < 0 ? 0 : 1);
      }
    }
    return pairs;
  }

  /** Whether the affine maps differ by no more than a known amount on all of the first tile. */
  private static boolean isWithin(Tile own, Tile rival, Difference known) {
    if (known.direction().isPresent() || own.maps().equals(rival.maps())) {
      return true;
    }
    Slack slack = Slack.of(known.size());
    return IntStream.range(0, own.rows().size())
        .allMatch(
            output ->
                own.shape().isAtMost(own.rows().get(output), rival.rows().get(output), slack)
                    && own.shape()
                        .isAtMost(rival.rows().get(output), own.rows().get(output), slack));
  }

  /**
   * Whether one separating hyperplane shows, without any cutting, that the polyhedra have no common
   * part to compare.
   */
  private boolean isApart(Polyhedron own, double[] centre, Polyhedron rival) {
    return rival.halfSpaces().stream()
        .anyMatch(
            side ->
                side.row().estimateAt(centre) > 0
                    && (flats ? own.cut(side).isEmpty() : own.isBeyond(side.row())));
  }

  private Optional<Polyhedron> meet(int tile, int other) {
    return first
        .get(tile)
        .shape()
        .cut(second.get(other).shape().halfSpaces())
        .filter(part -> flats || part.isFullDimensional());
  }

  /** A pair's differences where both are the first match. */
  private Stream<Difference> visible(int tile, int other) {
    return first.visible(tile, meet(tile, other).orElseThrow()).stream()
        .flatMap(part -> second.visible(other, part).stream())
        .map(part -> on(part, tile, other));
  }

  private Difference on(Polyhedron part, int tile, int other) {
    List<Row> own = first.get(tile).rows();
    List<Row> rival = second.get(other).rows();
    List<Row> gaps =
        IntStream.range(0, own.size())
            .mapToObj(output -> own.get(output).minus(rival.get(output)))
            .toList();
    return Differences.largest(part, gaps, Point::coordinates);
  }
}
