package dev.cpwl.check.polyhedra;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.atMostZero;
import static dev.cpwl.check.Forms.contains;
import static dev.cpwl.check.Forms.exact;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.grid;
import static dev.cpwl.check.Forms.rounded;
import static dev.cpwl.check.Forms.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cpwl.check.Damage;
import dev.cpwl.model.Budget;
import java.math.BigInteger;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Certificates on the triangle with the vertices (0, 0), (2, 0) and (0, 2). */
class CellTest {
  private static final List<HalfSpace> SIDES =
      List.of(atMostZero(-1, 0, 0), atMostZero(0, -1, 0), atMostZero(1, 1, -2));
  private static final Cell TRIANGLE = Cell.space(2).cut(SIDES);
  private static final BoxProof BOX =
      new BoxProof(
          Box.of(new double[] {-1, -1}, new double[] {3, 3}),
          List.of(0.5, 0.5),
          List.of(rounded(1), rounded(0, 1)),
          List.of(rounded(0, 1, 1), rounded(1, 0, 1)));
  private static final List<List<BigFraction>> POINTS = grid(2, -2, 4);

  /** It is at most 4 on the triangle, since 2x + y = 2 (x + y - 2) - y + 4. */
  private static final Row OBJECTIVE = row(2, 1, 0);

  private record Implication(
      List<HalfSpace> sides, BoxProof box, HalfSpace goal, Farkas certificate) {
    Implication check() {
      Obligations.Builder claims = new Obligations.Builder();
      claims.inside(Cell.space(2).cut(sides).boxed(box), goal, "not implied");
      Obligations<Implication> held = claims.toProve(this);
      return held.discharge(
          held.claims().stream().map(claim -> certificate).toList(), Budget.UNLIMITED);
    }

    void assertTrue() {
      assertThat(POINTS)
          .filteredOn(point -> contains(sides, point))
          .allMatch(point -> contains(List.of(goal), point));
    }
  }

  @Test
  void exactMultipliersGiveTheBoundOnlyIfTheyLeaveNoSlope() {
    assertThat(TRIANGLE.bound(OBJECTIVE, TRIANGLE.zero(), exact(1, 0, 1, 2))).isEqualTo(4);
    assertThat(TRIANGLE.bound(OBJECTIVE, TRIANGLE.zero(), exact(3, 0, 3, 6))).isEqualTo(4);
    assertThat(TRIANGLE.bound(OBJECTIVE, TRIANGLE.zero(), exact(1, 0, 0, 1)))
        .isEqualTo(Double.POSITIVE_INFINITY);
  }

  @Test
  void roundedMultipliersNeedABoxAndErrUpwards() {
    Farkas certificate = rounded(0, 1, 2);
    assertThat(TRIANGLE.bound(OBJECTIVE, TRIANGLE.zero(), certificate))
        .isEqualTo(Double.POSITIVE_INFINITY);
    assertThat(TRIANGLE.boxed(BOX).bound(OBJECTIVE, TRIANGLE.zero(), certificate))
        .isGreaterThan(4)
        .isCloseTo(4, within(1e-12));
  }

  @Test
  void aSumOfZeroIsAContradictionOnlyWithAStrictHalfSpace() {
    Cell edge = TRIANGLE.cut(atMostZero(-1, -1, 2));
    assertThat(edge.isEmpty(exact(0, 0, 0, 1, 1))).isFalse();
    assertThat(edge.interior().isEmpty(exact(0, 0, 0, 1, 1))).isTrue();
    assertThat(edge.interior().isEmpty(exact(0, 0, 0, 0, 0))).isFalse();
    assertThat(edge.interior().closure().isEmpty(exact(0, 0, 0, 1, 1))).isFalse();
  }

  @Test
  void aTrialBoxMustHoldAPointOfTheCellAndAllOfItsBounds() {
    assertThat(TRIANGLE.boxed(BOX).box().high(0)).isBetween(2.0, 2.001);
    Box small = Box.of(new double[] {-1, -1}, new double[] {1, 3});
    Box far = Box.of(new double[] {-9, -9}, new double[] {-8, -8});
    assertThat(
            List.of(
                new BoxProof(small, BOX.inner(), BOX.lows(), BOX.highs()),
                new BoxProof(far, List.of(-8.5, -8.5), BOX.lows(), BOX.highs()),
                new BoxProof(far, BOX.inner(), BOX.lows(), BOX.highs())))
        .noneMatch(proof -> TRIANGLE.boxed(proof).box().isBounded());
  }

  @Test
  void malformedCertificatesAreRejected() {
    assertRejected("negative", () -> exact(1, -1));
    assertRejected("negative", () -> exact(-1, 1));
    assertRejected(
        "not finite", () -> new Farkas.Rounded(false, new int[1], new double[] {Double.NaN}));
    assertRejected("no half-space", () -> new Farkas.Rounded(false, new int[2], new double[1]));
    assertRejected("no half-space 3", () -> TRIANGLE.isEmpty(exact(0, 0, 0, 0, 1)));
    assertRejected("no half-space 3", () -> TRIANGLE.isEmpty(rounded(0, 0, 0, 1)));
    assertRejected("denominator", () -> Row.of(OBJECTIVE.entries(), BigInteger.ZERO));
    assertRejected("finite offset", () -> new HalfSpace(OBJECTIVE, Double.NaN, false));
    assertRejected(
        "an axis", () -> new BoxProof(BOX.trial(), List.of(0.5), BOX.lows(), BOX.highs()));
  }

  @Test
  void everythingMustHaveTheDimensionOfItsCell() {
    Row longer = row(2, 1, 0, 5);
    assertRejected("dimension", () -> TRIANGLE.cut(HalfSpace.of(longer)));
    assertRejected("dimension", () -> TRIANGLE.cut(atMostZero(1, 0)));
    assertRejected("dimension", () -> TRIANGLE.bound(longer, TRIANGLE.zero(), Farkas.NONE));
    assertRejected("dimension", () -> TRIANGLE.box().ceiling(longer, longer));
    assertRejected("dimension", () -> TRIANGLE.box().meets(Box.at(new double[3])));
    assertRejected("dimension", () -> Cell.space(3).boxed(BOX));
    assertRejected("dimension", () -> Cell.space(-1));
    assertRejected("no variable 2", () -> TRIANGLE.rowOf(form(0, 0, 1, 0)));
  }

  @Test
  void aResultIsHeldBackUntilEachClaimHasItsCertificate() {
    Obligations.Builder claims = new Obligations.Builder();
    claims.atMostZero(TRIANGLE, form(2, 1, -4), "too high");
    Obligations<String> held = claims.toProve("result");
    claims.empty(TRIANGLE, "a later claim is not among them");
    Farkas right = exact(1, 0, 1, 2);
    assertThat(held.discharge(List.of(right), Budget.UNLIMITED)).isEqualTo("result");
    assertRejected("no certificate", () -> held.discharge(List.of(), Budget.UNLIMITED));
    assertRejected("no certificate", () -> held.discharge(List.of(right, right), Budget.UNLIMITED));
    assertRejected("too high", () -> held.discharge(List.of(Farkas.NONE), Budget.UNLIMITED));
  }

  @Test
  void damagedImplicationsAreRejectedOrTrue() {
    for (Implication valid :
        List.of(
            new Implication(SIDES, BOX, atMostZero(2, 1, -4), exact(1, 0, 1, 2)),
            new Implication(SIDES, BOX, new HalfSpace(OBJECTIVE, 4.25, false), rounded(0, 1, 2)),
            new Implication(
                SIDES, BOX, new HalfSpace(row(2, 1, -5), true), exact(0, 0, 1, 2, 1)))) {
      Damage.assertRejectedOrTrue(valid, Implication::check, Implication::assertTrue);
    }
  }
}
