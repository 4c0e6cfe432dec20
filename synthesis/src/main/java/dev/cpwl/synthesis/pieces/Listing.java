package dev.cpwl.synthesis.pieces;

import dev.cpwl.model.ir.Branching;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.List;

/**
 * An expression cut into cells, before any check.
 *
 * @param gaps the cells where a branching was reached and none of its arms held
 * @param hopeful whether some cases were left whole on the guess that earlier ones do not hide them
 */
record Listing(Polyhedron domain, List<Piece> pieces, List<Gap> gaps, boolean hopeful) {
  /**
   * A cell that a branching leaves uncovered.
   *
   * @param rough whether the pieces are still to be taken away from it
   */
  record Gap(Polyhedron shape, Branching branching, boolean rough) {}
}
