package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.Atlas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Deals with the cases that hold only on a flat set, such as {@code x == 0}. */
final class Flats {
  private final ListedCases all;
  private final List<Piece> solids;
  private final Metric metric;
  private final Locator locator;
  private final Atlas atlas;
  private final Budget budget;

  private Flats(ListedCases all, List<Piece> solids, Atlas atlas, Budget budget) {
    this.all = all;
    this.solids = solids;
    this.atlas = atlas;
    this.budget = budget;
    this.metric = new Metric(all.problem().scope().widths());
    this.locator =
        new Locator(
            i -> atlas.walls(solids.get(i).number()),
            solids.stream().map(piece -> metric.around(piece.shape().box())).toList());
  }

  /**
   * Drops each flat piece that lies in the solid ones and says exactly what they say.
   *
   * @throws Refusal if one sticks out of a partial function's solid ones by more than a crack
   */
  static ListedCases dropAgreeing(ListedCases all, Atlas atlas, Budget budget) {
    List<Piece> solids = all.pieces().stream().filter(piece -> piece.shape().isSolid()).toList();
    if (solids.size() == all.pieces().size() || solids.isEmpty()) {
      return all;
    }
    Flats flats = new Flats(all, solids, atlas, budget);
    return all.keeping(
        all.pieces().stream()
            .filter(piece -> piece.shape().isSolid() || flats.stays(piece))
            .toList());
  }

  private boolean stays(Piece flat) {
    budget.check();
    boolean absorbed =
        atlas.absorb(
            flat.number(),
            (part, used) -> {
              int found = locator.findExactly(part, i -> !used.test(solids.get(i).number()));
              return found < 0 ? found : solids.get(found).number();
            });
    if (!absorbed && all.problem().scope().isPartial()) {
      Optional<Polyhedron> spur = spurOf(flat);
      if (spur.isPresent()) {
        throw new Refusal(
            List.of(new Messages(all.problem()).spur(flat, spur.get().plainPoint())), List.of());
      }
    }
    return !absorbed;
  }

  /** A part of a flat piece that is more than a crack beyond some wall of each solid one. */
  private Optional<Polyhedron> spurOf(Piece flat) {
    List<Polyhedron> grown =
        Arrays.stream(locator.near(flat.shape().box()))
            .mapToObj(i -> solids.get(i).shape().walls().stream().map(this::moved).toList())
            .flatMap(walls -> flat.shape().cut(walls).stream())
            .toList();
    return Subtraction.of(flat.shape(), grown, true, budget).stream().findFirst();
  }

  private HalfSpace moved(Row wall) {
    return HalfSpace.of(wall.plus(metric.norm(wall.toAffine()).negate()));
  }
}
