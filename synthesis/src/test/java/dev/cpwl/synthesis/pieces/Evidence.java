package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.Atlas;
import dev.cpwl.check.Cases;
import dev.cpwl.check.Pieces;
import dev.cpwl.check.Scope;
import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.polyhedra.Covering;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.synthesis.Programs;
import dev.cpwl.synthesis.mutants.Liar;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The steps for a function of two inputs, and a point inside its domain. */
record Evidence(List<ListingStep> steps, List<BigFraction> inner) {
  static Definition parse(String body) {
    return Programs.parse(
        "function f(x, y) { " + body + " } private function half(u) { domain u >= 0; return 2u; }");
  }

  static Evidence of(Definition function) {
    Problem problem = new Problem(Scope.of(Liar.subject(function)), BigFraction.ZERO);
    Listing listing = Lister.list(problem, Care.EXACT, PieceLimit.required(1000), Budget.UNLIMITED);
    return new Evidence(listing.steps(), listing.domain().inner().coordinates());
  }

  int cases() {
    return count(ListingStep.Piece.class);
  }

  Optional<Pieces> replay(Definition function) {
    return replay(function, 0, atlas -> {});
  }

  /**
   * The pieces after some requests, which add so many, and after each part of a gap has been
   * offered the pieces that reach into it.
   */
  Optional<Pieces> replay(Definition function, int added, Consumer<Atlas> requests) {
    Atlas atlas = new Atlas(Liar.proved(Cases.of(Scope.of(Liar.subject(function)), steps, inner)));
    requests.accept(atlas);
    Covering.Guide guide =
        (part, used) ->
            IntStream.range(0, cases() + added)
                .filter(piece -> !used.test(piece) && !part.cut(atlas.walls(piece)).isFlat())
                .findFirst()
                .orElse(-1);
    IntStream.range(0, count(ListingStep.Gap.class)).forEach(gap -> atlas.close(gap, guide));
    return Optional.of(atlas.pieces());
  }

  private int count(Class<? extends ListingStep> kind) {
    return (int) steps.stream().filter(kind::isInstance).count();
  }
}
