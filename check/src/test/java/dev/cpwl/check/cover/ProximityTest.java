package dev.cpwl.check.cover;

import static dev.cpwl.check.cover.Cells.atMost;
import static dev.cpwl.check.cover.Cells.between;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Damage;
import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Each claim is that the interval from 0 to some end is near [0, 2], or near that and [3, 5]. */
class ProximityTest {
  private static final Budget BUDGET = Budget.UNLIMITED;
  private static final List<Cell> CASES = List.of(between(0, 2), between(3, 5));

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Enlarged(
      int end, List<BigFraction> widths, double[] centre, double[] shift, double[] offsets) {}

  private record Stepped(
      int end,
      List<BigFraction> widths,
      List<Affine> step,
      List<Interval> ranges,
      List<BigFraction> radii) {}

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Welded(
      int end,
      List<BigFraction> widths,
      double[] inner,
      List<double[]> vertices,
      List<List<int[]>> faces,
      List<Integer> cases,
      List<Map<Integer, double[]>> anchors) {}

  @Test
  void anEnlargement() {
    Enlarged valid =
        new Enlarged(
            3,
            List.of(BigFraction.of(2)),
            new double[] {1},
            new double[] {0.5},
            new double[] {0, 1.25});
    assertThat(check(valid).distance()).isBetween(0.625, 0.626);
    Damage.assertRejectedOrTrue(valid, ProximityTest::check, ProximityTest::assertTrue);
  }

  private static Proximity check(Enlarged claim) {
    Patch patch = Patch.enlargement(CASES.get(0), claim.centre, claim.shift, claim.offsets);
    Cover cover = new Cover(Optional.empty(), List.of(within(0, patch)));
    return Proximity.of(between(0, claim.end), List.of(patch), cover, claim.widths, BUDGET);
  }

  /** The step from x to 2 is exactly one width long at the end of the region. */
  @Test
  void anAffineStep() {
    Stepped valid =
        new Stepped(
            3,
            List.of(BigFraction.ONE),
            List.of(Affine.ofVariable(0).negate().plus(BigFraction.of(2))),
            List.of(Interval.of(BigFraction.of(-1), BigFraction.ZERO)),
            List.of(BigFraction.ONE));
    assertThat(check(valid).distance()).isEqualTo(1);
    Damage.assertRejectedOrTrue(valid, ProximityTest::check, ProximityTest::assertTrue);
  }

  private static Proximity check(Stepped claim) {
    Patch own = Patch.enlargement(CASES.get(0), new double[1], new double[2]);
    Patch step = Patch.step(CASES.get(0), claim.step, claim.ranges, claim.radii);
    // Beyond the split, half-space 1 is x <= 3 and half-space 2 is x > 2.
    List<Farkas> landing = List.of(by(1), by(2), by(1), Farkas.NONE, Farkas.NONE);
    Cover cover =
        new Cover(
            Optional.empty(),
            List.of(new Cover.Split(atMost(2)), new Cover.Within(1, landing), within(0, own)));
    return Proximity.of(between(0, claim.end), List.of(own, step), cover, claim.widths, BUDGET);
  }

  /** Two edges that share a vertex in the middle of the crack. */
  @Test
  void aComplex() {
    Welded valid =
        new Welded(
            5,
            List.of(BigFraction.ONE),
            new double[] {1},
            List.of(new double[] {-0.125}, new double[] {2.5}, new double[] {5.125}),
            List.of(List.of(new int[] {0, 1}, new int[] {1, 2})),
            List.of(0, 1),
            List.of(
                Map.of(0, new double[] {0.125}, 1, new double[] {1.875}),
                Map.of(1, new double[] {3.125}, 2, new double[] {4.875})));
    assertThat(check(valid).distance()).isBetween(0.625, 0.626);
    Damage.assertRejectedOrTrue(valid, ProximityTest::check, ProximityTest::assertTrue);
  }

  private static Proximity check(Welded claim) {
    List<Cell> cases = claim.cases.stream().map(i -> Rejection.element(CASES, i, "case")).toList();
    CellComplex complex =
        new CellComplex(claim.inner, claim.vertices, claim.faces, cases, claim.anchors);
    return Proximity.of(between(0, claim.end), complex, claim.widths, BUDGET)
        .orElseThrow(() -> new Rejection("the complex shows nothing"));
  }

  private static Farkas by(int halfSpace) {
    return new Farkas.Exact(BigInteger.ONE, List.of(halfSpace), List.of(BigInteger.ONE));
  }

  private static Cover.Node within(int number, Patch patch) {
    return new Cover.Within(
        number, Collections.nCopies(patch.cell().halfSpaces().size(), Farkas.NONE));
  }

  private static void assertTrue(Proximity shown) {
    double reach = shown.distance() * shown.widths().get(0).doubleValue();
    double end = -shown.region().halfSpaces().get(1).row().image(1);
    for (int quarter = 0; quarter <= Math.min(100, 4 * end) && !Double.isNaN(reach); quarter++) {
      double[] x = {quarter / 4.0};
      assertThat(shown.sources())
          .as("a case near %s", x[0])
          .anyMatch(
              source ->
                  source.halfSpaces().stream().allMatch(side -> side.row().estimateAt(x) <= reach));
    }
  }
}
