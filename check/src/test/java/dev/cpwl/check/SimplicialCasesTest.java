package dev.cpwl.check;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.contains;
import static dev.cpwl.check.Forms.exact;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.grid;
import static dev.cpwl.check.Forms.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.SimplicialCases.Clip;
import dev.cpwl.check.meshes.Triangulation;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Region;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/**
 * The two triangles of |x - y| on the square from (0, 0) to (2, 2), of which the domain has one.
 */
class SimplicialCasesTest {
  private static final Affine RISE = form(1, -1, 0);
  private static final List<Region> TRIANGLES =
      List.of(
          new Region(List.of(form(1, 0, -2), RISE.negate(), form(0, -1, 0)), List.of(RISE)),
          new Region(List.of(form(0, 1, -2), form(-1, 0, 0), RISE), List.of(RISE.negate())));
  private static final Triangulation MESH =
      Triangulation.of(
              TRIANGLES,
              List.of(numbers(0, 0), numbers(2, 0), numbers(2, 2), numbers(0, 2)),
              List.of(List.of(0, 1, 2), List.of(0, 2, 3)),
              Budget.UNLIMITED)
          .orElseThrow();

  /** The lower triangle up to y = 1. */
  private static final List<Affine> DOMAIN =
      List.of(RISE.negate(), form(0, 1, -1), form(0, -1, 0), form(1, 0, -2));

  /** The domain has x >= 0 since x >= y >= 0, and the upper triangle's interior has y > x. */
  private static final Evidence VALID =
      new Evidence(
          DOMAIN,
          numbers(1, 0.5),
          List.of(
              new Clip(List.of(1), true, Optional.empty()),
              new Clip(List.of(0), false, Optional.empty())),
          List.of(exact(1, 1, 0, 1), exact(0, 0, 0, 1, 1)));

  private record Evidence(
      List<Affine> domain, List<BigFraction> inner, List<Clip> clips, List<Farkas> certificates) {
    Pieces check() {
      return SimplicialCases.of(scopeOf(domain))
          .orElseThrow()
          .pieces(MESH, inner, clips)
          .discharge(certificates, Budget.UNLIMITED);
    }
  }

  @Test
  void acceptedPiecesCoverTheDomainAndHaveItsValues() {
    assertThat(VALID.check().list()).hasSize(1);
    Damage.assertRejectedOrTrue(VALID, Evidence::check, SimplicialCasesTest::assertTrue);
  }

  @Test
  void aDomainMayNotLeaveTheSimplices() {
    List<Affine> wider = List.of(DOMAIN.get(0), DOMAIN.get(1), DOMAIN.get(2), form(1, 0, -3));
    List<Farkas> more = new ArrayList<>(VALID.certificates);
    more.add(0, exact(1, 0, 0, 0, 1));
    assertRejected(
        "leaves the simplices", new Evidence(wider, VALID.inner, VALID.clips, more)::check);
  }

  private static void assertTrue(Pieces pieces) {
    for (List<BigFraction> point : grid(2, -1, 3)) {
      if (contains(pieces.scope().domain().halfSpaces(), point)) {
        assertThat(pieces.list())
            .filteredOn(piece -> contains(piece.cell().halfSpaces(), point))
            .isNotEmpty()
            .allMatch(
                piece ->
                    piece
                        .maps()
                        .get(0)
                        .evaluate(point::get)
                        .equals(RISE.evaluate(point::get).abs()));
      }
    }
  }

  private static Scope scopeOf(List<Affine> domain) {
    // A parsed domain reads only the inputs. This rejects a damaged one that does not.
    domain.forEach(side -> Row.of(side, 2));
    Span span = Span.ofFile("f.cpwl");
    List<Branching.Arm> arms =
        TRIANGLES.stream()
            .map(own -> new Branching.Arm(Condition.inside(own.halfSpaces()), span))
            .toList();
    Graph graph =
        new Graph(
            2,
            List.of(new Pick(0, List.of(RISE, RISE.negate()))),
            List.of(new Branching(Branching.Kind.CASES, arms, span, Optional.empty())),
            List.of(Affine.ofVariable(2)));
    Signature names =
        new Signature("", "f", "", List.of(new Signature.Parameter("x", 2, true)), 1, false, span);
    Definition function = new Definition(names, graph, domain, span, BigFraction.ZERO);
    return Scope.of(
        Subject.of(function, Subject.plainBox(domain, 2), Budget.UNLIMITED)
            .discharge(List.of(), Budget.UNLIMITED));
  }
}
