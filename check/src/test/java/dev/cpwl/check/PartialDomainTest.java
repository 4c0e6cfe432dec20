package dev.cpwl.check;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.contains;
import static dev.cpwl.check.Forms.interval;
import static dev.cpwl.check.Forms.row;
import static dev.cpwl.check.Line.X;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.cover.Cover;
import dev.cpwl.check.cover.Patch;
import dev.cpwl.check.cover.Proximity;
import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** The cases are [0, 1] and [2, 3], and the crack width is 1. */
class PartialDomainTest {
  private static final List<BigFraction> WIDTHS = Forms.numbers(1);
  private static final Graph GRAPH =
      Line.piecewise(
          Branching.Kind.PARTIAL,
          List.of(
              Condition.inside(interval(0, 1).halfSpacesOf(X)),
              Condition.inside(interval(2, 3).halfSpacesOf(X))),
          X,
          X);
  private static final List<Farkas> BY_BOX = List.of(Farkas.NONE, Farkas.NONE);

  private final Pieces pieces =
      Line.pieces(
          Scope.of(Line.subject(GRAPH, WIDTHS)),
          List.of(
              new ListingStep.Cases(0, 2),
              new ListingStep.Arm(1),
              new ListingStep.Piece(List.of(row(-1, 0), row(1, -1))),
              new ListingStep.Arm(1),
              new ListingStep.Piece(List.of(row(-1, 2), row(1, -3))),
              new ListingStep.Undefined(0)));
  private final Cell left = pieces.list().get(0).cell();
  private final Cell right = pieces.list().get(1).cell();
  private final Cell hull = between(-0.125, 3.125);

  @Test
  void aRegionRoundEachCase() {
    PartialDomain.CoreNeighbourhood first = region(0, left, 0.25);
    assertSound(new PartialDomain(Optional.empty(), List.of(first, region(1, right, 0.25))));
    assertRejected("leaves out a case", () -> check(Optional.empty(), first));
    assertRejected("too wide", () -> check(Optional.empty(), first, region(1, right, 2)));
    assertRejected("wrong case", () -> check(Optional.empty(), first, region(1, left, 0.25)));
    assertRejected(
        "leaves out a case", () -> check(Optional.empty(), first, region(1, right, -0.25)));
  }

  @Test
  void aRegionRoundTheHull() {
    Optional<PartialDomain.Hull> filled = filledHull();
    assertSound(new PartialDomain(filled, List.of(region(2, hull, 0.125))));
    assertRejected("leaves out a case", () -> check(filled));
    assertRejected("beyond the crack widths", () -> check(filled, region(2, hull, 0.5)));
  }

  /** Each case, 5/8 wider at both ends, covers its half of the hull. */
  private Optional<PartialDomain.Hull> filledHull() {
    Cover cover =
        new Cover(
            Optional.empty(),
            List.of(
                new Cover.Split(Forms.atMostZero(1, -1.5)),
                new Cover.Within(1, BY_BOX),
                new Cover.Within(0, BY_BOX)));
    List<Patch> patches = List.of(widened(left, 0.625), widened(right, 0.625));
    return Optional.of(
        new PartialDomain.Hull(
            Proximity.of(hull, patches, cover, WIDTHS, Budget.UNLIMITED),
            Map.of(0, BY_BOX, 1, BY_BOX)));
  }

  private static PartialDomain.CoreNeighbourhood region(int core, Cell cell, double rim) {
    Patch patch = widened(cell, rim);
    Cover cover = new Cover(Optional.empty(), List.of(new Cover.Within(0, BY_BOX)));
    return new PartialDomain.CoreNeighbourhood(
        core, Proximity.of(patch.cell(), List.of(patch), cover, WIDTHS, Budget.UNLIMITED), BY_BOX);
  }

  private static Patch widened(Cell cell, double rim) {
    double[] centre = {(cell.box().low(0) + cell.box().high(0)) / 2};
    return Patch.enlargement(cell, centre, new double[] {rim, rim});
  }

  private static Cell between(double low, double high) {
    return Cell.space(1).cutBy(interval(low, high).halfSpacesOf(X));
  }

  private void check(
      Optional<PartialDomain.Hull> filled, PartialDomain.CoreNeighbourhood... regions) {
    new PartialDomain(filled, List.of(regions)).check(pieces);
  }

  private void assertSound(PartialDomain valid) {
    Damage.assertRejectedOrTrue(valid, evidence -> evidence.check(pieces), this::assertTrue);
  }

  private void assertTrue(PartialDomain.Shown shown) {
    assertThat(shown.distance()).isBetween(0.0, 1.0);
    for (List<BigFraction> point : Line.POINTS) {
      double x = point.get(0).doubleValue();
      boolean inside = shown.parts().stream().anyMatch(part -> holds(part, point));
      double distance = Math.max(0, Math.min(Math.abs(x - 0.5), Math.abs(x - 2.5)) - 0.5);
      if (inside) {
        assertThat(distance).as("the distance of %s", x).isLessThanOrEqualTo(shown.distance());
      } else {
        assertThat(distance).as("the distance of %s, which is left out", x).isPositive();
      }
    }
  }

  private static boolean holds(List<Affine> part, List<BigFraction> point) {
    return contains(Cell.space(1).cutBy(part).halfSpaces(), point);
  }
}
