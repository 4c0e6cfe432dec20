package dev.cpwl.synthesis.analysis;

import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.analysis.Comparison.Difference;
import dev.cpwl.synthesis.geometry.BoxIndex;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.pieces.Subtraction;
import dev.cpwl.synthesis.work.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares two lists of pieces by cutting each piece of one with those of the other that its
 * bounding box meets.
 *
 * <p>Under a tolerance, pieces may overlap and disagree a little, and only the first counts. So a
 * pair's difference is at first only a bound. The pairs are then taken from the largest bound down,
 * each without what earlier pieces hide, until no bound is above the best found.
 */
final class Overlay {
  private final Side first;
  private final Side second;
  private final boolean flats;
  private final Budget budget;

  private record Side(List<Cell> cells, BoxIndex index, boolean noisy) {
    static Side of(Synthesis function, Budget budget) {
      List<Cell> cells =
          Cell.of(function.regions().orElseThrow(), function.signature().inputs(), budget);
      return new Side(cells, Cell.index(cells), function.definition().tolerance().signum() > 0);
    }

    /** The earlier pieces that may hide part of one. */
    Stream<Polyhedron> hiding(int cell, Polyhedron part) {
      return Arrays.stream(noisy ? index.meeting(part.box()) : new int[0])
          .filter(other -> other < cell)
          .mapToObj(other -> cells.get(other).shape());
    }
  }

  private record Pair(int first, int second, Difference bound) {}

  /**
   * Reads the pieces of two functions.
   *
   * @param flats whether pieces that only touch count, as they must where the domains do
   */
  Overlay(Synthesis first, Synthesis second, boolean flats, Budget budget) {
    this.first = Side.of(first, budget);
    this.second = Side.of(second, budget);
    this.flats = flats;
    this.budget = budget;
  }

  Optional<Difference> largest() {
    List<Pair> pairs =
        budget.map("comparing pieces", first.cells.size(), this::pairs).stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparing(Pair::bound, Difference.ORDER.reversed()))
            .toList();
    Optional<Difference> best = Optional.empty();
    for (Pair pair : pairs) {
      if (best.isPresent() && Difference.ORDER.compare(best.get(), pair.bound) >= 0) {
        break;
      }
      best = Stream.concat(best.stream(), visible(pair)).max(Difference.ORDER);
    }
    return best;
  }

  /** The pairs of a piece; without noise, just the one that differs most. */
  private List<Pair> pairs(int cell) {
    Cell own = first.cells.get(cell);
    double[] centre = own.shape().estimateCentre();
    List<Pair> pairs = new ArrayList<>();
    for (int other : second.index.meeting(own.shape().box())) {
      Cell rival = second.cells.get(other);
      if (!pairs.isEmpty()
          && !first.noisy
          && !second.noisy
          && isWithin(own, rival, pairs.get(0).bound)) {
        continue;
      }
      if (!isApart(own.shape(), centre, rival.shape())) {
        meet(cell, other)
            .ifPresent(part -> pairs.add(new Pair(cell, other, on(part, cell, other))));
      }
      if (pairs.size() > 1 && !first.noisy && !second.noisy) {
        pairs.remove(Difference.ORDER.compare(pairs.get(0).bound, pairs.get(1).bound) < 0 ? 0 : 1);
      }
    }
    return pairs;
  }

  /** Whether the laws differ by no more than a known amount on all of the first cell. */
  private static boolean isWithin(Cell own, Cell rival, Difference known) {
    if (known.direction().isPresent() || own.laws().equals(rival.laws())) {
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

  /** Whether one wall shows, without any cutting, that the shapes have no part to compare. */
  private boolean isApart(Polyhedron own, double[] centre, Polyhedron rival) {
    return rival.halfspaces().stream()
        .anyMatch(
            side ->
                side.row().estimateAt(centre) > 0
                    && (flats ? own.cut(side).isEmpty() : own.isBeyond(side.row())));
  }

  private Optional<Polyhedron> meet(int cell, int other) {
    return first
        .cells
        .get(cell)
        .shape()
        .cut(second.cells.get(other).shape().halfspaces())
        .filter(part -> flats || part.isSolid());
  }

  /** A pair's differences on the parts that no earlier piece hides. */
  private Stream<Difference> visible(Pair pair) {
    Polyhedron whole = meet(pair.first, pair.second).orElseThrow();
    List<Polyhedron> hiding =
        Stream.concat(first.hiding(pair.first, whole), second.hiding(pair.second, whole)).toList();
    return Subtraction.of(whole, hiding, !whole.isSolid(), budget).stream()
        .map(part -> on(part, pair.first, pair.second));
  }

  private Difference on(Polyhedron part, int cell, int other) {
    List<Row> own = first.cells.get(cell).rows();
    List<Row> rival = second.cells.get(other).rows();
    List<Row> gaps =
        IntStream.range(0, own.size())
            .mapToObj(output -> own.get(output).minus(rival.get(output)))
            .toList();
    return Differences.largest(part, gaps, Point::coordinates);
  }
}
