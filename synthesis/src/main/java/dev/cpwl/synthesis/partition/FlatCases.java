package dev.cpwl.synthesis.partition;

import dev.cpwl.check.Cases;
import dev.cpwl.check.cover.Cover;
import dev.cpwl.check.polyhedra.BoxIndex;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.domain.CoverSearch;
import dev.cpwl.synthesis.domain.Metric;
import dev.cpwl.synthesis.geometry.FlatParts;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.jumps.Refusal;
import dev.cpwl.synthesis.pieces.ListedCases;
import dev.cpwl.synthesis.pieces.Messages;
import dev.cpwl.synthesis.pieces.Piece;
import dev.cpwl.synthesis.pieces.Subtraction;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Deals with the cases that hold only on a flat set, such as {@code x == 0}. */
final class FlatCases {
  private final ListedCases all;
  private final Cases checked;
  private final Metric metric;
  private final BoxIndex index;
  private final Budget budget;

  private FlatCases(ListedCases all, Cases checked, Budget budget) {
    this.all = all;
    this.checked = checked;
    this.budget = budget;
    this.metric = new Metric(all.problem().scope().widths());
    this.index =
        new BoxIndex(
            all.pieces().stream().map(piece -> metric.around(piece.shape().box())).toList());
  }

  /**
   * Evidence that a flat piece is redundant, for each that lies in full-dimensional pieces and
   * agrees with them exactly.
   *
   * @throws Refusal if one sticks out of a partial function's others by more than a crack
   */
  static List<Cases.Redundancy> redundant(ListedCases all, Cases checked, Budget budget) {
    List<Integer> flat =
        IntStream.range(0, all.pieces().size())
            .filter(i -> !all.pieces().get(i).shape().isFullDimensional())
            .boxed()
            .toList();
    if (flat.isEmpty() || flat.size() == all.pieces().size()) {
      return List.of();
    }
    FlatCases flats = new FlatCases(all, checked, budget);
    return flat.stream().flatMap(i -> flats.redundancy(i).stream()).toList();
  }

  private Optional<Cases.Redundancy> redundancy(int number) {
    budget.check();
    Piece flat = all.pieces().get(number);
    List<Integer> near =
        Arrays.stream(index.meeting(flat.shape().box()))
            .filter(i -> all.pieces().get(i).shape().isFullDimensional())
            .boxed()
            .toList();
    Optional<Cover> cover =
        CoverSearch.of(
            checked.list().get(number).cell(),
            near.stream().map(other -> checked.agreement(number, other)).toList(),
            budget);
    if (cover.isEmpty() && all.problem().scope().isPartial()) {
      Optional<Polyhedron> spur = spurOf(flat, near);
      if (spur.isPresent()) {
        throw new Refusal(
            List.of(new Messages(all.problem()).spur(flat, spur.get().plainPoint())), List.of());
      }
    }
    return cover.map(found -> new Cases.Redundancy(number, near, found));
  }

  /** A part of a flat piece that is more than a crack beyond some facet of each of some others. */
  private Optional<Polyhedron> spurOf(Piece flat, List<Integer> others) {
    List<Polyhedron> grown =
        others.stream()
            .map(i -> all.pieces().get(i).shape().facets().stream().map(this::moved).toList())
            .flatMap(halfSpaces -> flat.shape().cut(halfSpaces).stream())
            .toList();
    return Subtraction.of(flat.shape(), grown, FlatParts.WANTED, budget).stream().findFirst();
  }

  private HalfSpace moved(Row halfSpace) {
    return HalfSpace.of(halfSpace.plus(metric.norm(halfSpace.toAffine()).negate()));
  }
}
