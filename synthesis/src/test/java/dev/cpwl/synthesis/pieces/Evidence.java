package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.Cases;
import dev.cpwl.check.Pieces;
import dev.cpwl.check.Scope;
import dev.cpwl.check.cover.Cover;
import dev.cpwl.check.cover.Patch;
import dev.cpwl.check.cover.Proximity;
import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.pieces.Replay;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.synthesis.Programs;
import dev.cpwl.synthesis.domain.CoverSearch;
import dev.cpwl.synthesis.listing.Cutting;
import dev.cpwl.synthesis.listing.Lister;
import dev.cpwl.synthesis.listing.Listing;
import dev.cpwl.synthesis.mutants.Subjects;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** The steps for a function of two inputs, and a point inside its domain. */
record Evidence(List<ListingStep> steps, List<BigFraction> inner) {
  static Definition parse(String body) {
    return Programs.parse(
        "function f(x, y) { " + body + " } private function half(u) { domain u >= 0; return 2u; }");
  }

  static Evidence of(Definition function) {
    Problem problem = new Problem(Scope.of(Subjects.of(function)), BigFraction.ZERO);
    Listing listing =
        Lister.list(problem, Cutting.ALL_OVERLAPS, PieceLimit.required(1000), Budget.UNLIMITED);
    return new Evidence(listing.steps(), listing.domain().inner().coordinates());
  }

  Cases cases(Definition function) {
    return Subjects.proved(Cases.of(Scope.of(Subjects.of(function)), steps, inner));
  }

  /** The pieces, if the checker lets every case that reaches into a gap help to close it. */
  Optional<Pieces> replay(Definition function) {
    Cases cases = cases(function);
    List<Proximity> closed = new ArrayList<>();
    for (Replay.UncoveredCell gap : cases.gaps()) {
      List<Cell> cells = cases.list().stream().map(Replay.Case::cell).toList();
      Optional<Cover> cover = CoverSearch.of(gap.cell(), cells, Budget.UNLIMITED);
      if (cover.isEmpty()) {
        return Optional.empty();
      }
      List<Patch> patches =
          cells.stream()
              .map(
                  cell ->
                      Patch.enlargement(cell, new double[2], new double[cell.halfSpaces().size()]))
              .toList();
      closed.add(
          Proximity.of(gap.cell(), patches, cover.get(), function.crackWidths(), Budget.UNLIMITED));
    }
    return Optional.of(cases.covered(closed));
  }
}
