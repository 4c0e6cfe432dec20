package dev.cpwl.synthesis.listing;

import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.pieces.ArmChoice;
import dev.cpwl.synthesis.pieces.Piece;
import java.util.List;

/**
 * An expression cut into cells, before any check. Pieces and gaps are in the order of their steps.
 *
 * @param gaps the cells where a branching was reached and none of its arms held
 * @param steps the evidence for the checker
 * @param overlapping whether pieces may overlap, since some {@link Cutting} was spared
 */
public record Listing(
    Polyhedron domain,
    List<Piece> pieces,
    List<Gap> gaps,
    List<ListingStep> steps,
    boolean overlapping) {
  public Listing {
    pieces = List.copyOf(pieces);
    gaps = List.copyOf(gaps);
    steps = List.copyOf(steps);
  }

  /**
   * A cell that a branching leaves uncovered.
   *
   * @param choices the arms that lead to it
   * @param rough whether the pieces are still to be taken away from it
   */
  public record Gap(Polyhedron shape, Branching branching, List<ArmChoice> choices, boolean rough) {
    public Gap {
      choices = List.copyOf(choices);
    }

    /** Whether a piece takes no other arm on the way here. */
    public boolean admits(Piece piece) {
      return choices.stream()
          .noneMatch(
              mine ->
                  piece.choices().stream()
                      .anyMatch(
                          other ->
                              other.branching() == mine.branching() && other.arm() != mine.arm()));
    }
  }
}
