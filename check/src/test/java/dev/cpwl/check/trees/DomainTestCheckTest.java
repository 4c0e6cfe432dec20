package dev.cpwl.check.trees;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.grid;
import static dev.cpwl.check.Forms.numbers;
import static dev.cpwl.check.Forms.rounded;
import static dev.cpwl.check.Forms.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Damage;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.DomainTest;
import dev.cpwl.model.ir.PlaneTree;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Walk;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Each test has one split, with one region on each side of it. */
class DomainTestCheckTest {
  private static final Walk WALK = new Walk(Precision.DOUBLE, List.of(0.0, 0.0));

  private static final List<Affine> SQUARE =
      List.of(form(1, 0, -2), form(-1, 0, -2), form(0, 1, -2), form(0, -1, -2));

  /** The band is where x + y is from -1 to 1. */
  private static final List<Affine> BAND = List.of(form(-1, -1, -1), form(1, 1, -1));

  private static final List<List<Affine>> STRIPS =
      List.of(List.of(form(1, 0, 1)), List.of(form(-1, 0, 1)));

  private record Search(
      Row plane, List<Optional<Separation>> separations, List<Integer> below, List<Integer> above) {
    static Search of(Row plane, Farkas certificate) {
      return new Search(
          plane,
          List.of(
              Optional.of(new Separation(true, Growth.ROUNDING, certificate)),
              Optional.of(new Separation(false, Growth.ROUNDING, certificate))),
          List.of(0),
          List.of(0));
    }

    DomainTest checkedBy(DomainTestCheck check) {
      BspNode.Split split = check.root().split(plane, separations);
      return check
          .finish(
              split.fork().join(check.leaf(split.below(), below), check.leaf(split.above(), above)))
          .test();
    }
  }

  private record UnionEvidence(Walk walk, List<List<Affine>> cells, Search search) {}

  private record FacetEvidence(List<Affine> facets, List<BigFraction> apex, Search search) {}

  /** A facet's cell has the square's half-spaces, the band's, and then its own turned round. */
  private static Search acrossTheBand(double offset) {
    return Search.of(row(1, 1, offset), rounded(0, 0, 0, 0, 0, 0, 1));
  }

  private static DomainTest check(FacetEvidence evidence) {
    return evidence.search.checkedBy(
        DomainTestCheck.ofFacets(WALK, SQUARE, BAND, evidence.facets, evidence.apex));
  }

  @Test
  void damagedEvidenceForAUnionIsRejectedOrTrue() {
    Damage.assertRejectedOrTrue(
        new UnionEvidence(WALK, STRIPS, Search.of(row(1, 0, 0), Farkas.NONE)),
        evidence ->
            evidence.search.checkedBy(
                DomainTestCheck.ofUnion(
                    evidence.walk,
                    SQUARE,
                    STRIPS,
                    evidence.cells.stream().map(Cell.space(2).cutBy(SQUARE)::cutBy).toList())),
        test -> assertTests(test, STRIPS));
  }

  @Test
  void damagedEvidenceForFacetsIsRejectedOrTrue() {
    Damage.assertRejectedOrTrue(
        new FacetEvidence(BAND, numbers(0, 0), acrossTheBand(0)),
        DomainTestCheckTest::check,
        test -> assertTests(test, List.of(BAND)));
  }

  @Test
  void theHyperplanesMustMeetInsideThePolyhedron() {
    assertRejected(
        "misses the apex", () -> check(new FacetEvidence(BAND, numbers(0, 0), acrossTheBand(0.5))));
    assertRejected(
        "outside the domain",
        () -> check(new FacetEvidence(BAND, numbers(3, -3), acrossTheBand(0))));
  }

  @Test
  void aResultKnowsItsDomain() {
    DomainTestCheck.Result plain = DomainTestCheck.plain(WALK, SQUARE, BAND);
    assertTests(plain.test(), List.of(BAND));
    assertThat(plain.isFor(SQUARE, List.of(BAND))).isTrue();
    assertThat(plain.isFor(SQUARE, STRIPS)).isFalse();
  }

  private static void assertTests(DomainTest test, List<List<Affine>> union) {
    for (List<BigFraction> x : grid(2, -3, 3)) {
      PlaneTree<List<List<Affine>>> node = test.root();
      if (node instanceof PlaneTree.Split<List<List<Affine>>> split) {
        node = split.plane().evaluate(x::get).signum() < 0 ? split.below() : split.above();
      }
      assertThat(holds(test.halfSpaces(), node.leaves().toList().get(0), x))
          .isEqualTo(holds(SQUARE, union, x));
    }
  }

  private static boolean holds(List<Affine> first, List<List<Affine>> union, List<BigFraction> x) {
    return holds(first, x) && union.stream().anyMatch(polyhedron -> holds(polyhedron, x));
  }

  private static boolean holds(List<Affine> halfSpaces, List<BigFraction> x) {
    return halfSpaces.stream().allMatch(side -> side.evaluate(x::get).signum() <= 0);
  }
}
