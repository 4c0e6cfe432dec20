package dev.cpwl.check;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.atMostZero;
import static dev.cpwl.check.Forms.contains;
import static dev.cpwl.check.Forms.exact;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.numbers;
import static dev.cpwl.check.Forms.row;
import static dev.cpwl.check.Line.RAMP;
import static dev.cpwl.check.Line.RAMP_STEPS;
import static dev.cpwl.check.Line.S1;
import static dev.cpwl.check.Line.THREE_CASES;
import static dev.cpwl.check.Line.X;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.cover.Cover;
import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.pieces.ListingStep.Arm;
import dev.cpwl.check.pieces.ListingStep.Compare;
import dev.cpwl.check.pieces.ListingStep.Hidden;
import dev.cpwl.check.pieces.ListingStep.Piece;
import dev.cpwl.check.pieces.ListingStep.Segment;
import dev.cpwl.check.pieces.ListingStep.Split;
import dev.cpwl.check.pieces.ListingStep.Winners;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Polyline;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** A listing with each kind of step, and listings that leave something out or are malformed. */
class CasesTest {
  /** max(0, min(x, 4 - x)). */
  private static final Graph TENT =
      Line.gates(
          1,
          new Extremum(Kind.MIN, List.of(X, form(-1, 4))),
          new Extremum(Kind.MAX, List.of(Affine.ZERO, S1)));

  private static final ListingStep ANYWHERE = new Piece(List.of());
  private static final List<ListingStep> TENT_STEPS =
      List.of(
          new Winners(1, List.of(0, 1)),
          new Winners(2, List.of(0, 1)),
          new Piece(List.of(row(1, 0))),
          new Piece(List.of(row(-1, 0), row(1, -2))),
          new Winners(2, List.of(0, 1)),
          new Piece(List.of(row(-1, 4))),
          new Piece(List.of(row(-1, 2), row(1, -4))));

  private static Cases check(Graph graph, ListingStep... steps) {
    return Line.cases(Scope.of(Line.subject(graph)), List.of(steps));
  }

  private static void assertSound(Graph graph, List<ListingStep> valid) {
    Scope scope = Scope.of(Line.subject(graph));
    Damage.assertRejectedOrTrue(
        valid, steps -> Line.cases(scope, steps), cases -> assertListed(graph, cases));
  }

  private static void assertListed(Graph graph, Cases cases) {
    for (List<BigFraction> point : Line.POINTS) {
      Interpreter.evaluate(graph, point)
          .ifPresent(
              value ->
                  assertThat(cases.list())
                      .as("a case at %s", point)
                      .anyMatch(
                          own ->
                              contains(own.cell().halfSpaces(), point)
                                  && own.maps().get(0).evaluate(point::get).equals(value.get(0))));
    }
  }

  @Test
  void theWinnersOfMaxesAndMins() {
    assertSound(TENT, TENT_STEPS);
    assertRejected(
        "left out",
        () ->
            check(
                TENT,
                new Winners(1, List.of(0)),
                new Winners(2, List.of(0, 1)),
                ANYWHERE,
                ANYWHERE));
    assertRejected("out of order", () -> check(TENT, new Winners(1, List.of(1, 0))));
    assertRejected("before it is known", () -> check(TENT, new Winners(2, List.of(0))));
  }

  @Test
  void casesThatArePolyhedra() {
    assertSound(RAMP, RAMP_STEPS);
    assertRejected("not taken", () -> check(RAMP, new Arm(1)));
    assertRejected("hidden by a later one", () -> check(RAMP, new Hidden(0, 0)));
    assertRejected("clauses left", () -> check(RAMP, new ListingStep.Undefined(0)));
  }

  @Test
  void casesOneComparisonAtATime() {
    assertSound(
        RAMP,
        List.of(
            new Split(atMostZero(1, 0)),
            new Compare(0, List.of(true)),
            new Arm(1),
            new Piece(List.of(row(1, 0))),
            new Compare(0, List.of(false)),
            new Split(atMostZero(1, -2)),
            new Compare(0, List.of(true, true)),
            new Arm(1),
            new Piece(List.of(row(-1, 0), row(1, -2))),
            new Compare(0, List.of(true, false)),
            new Compare(0, List.of(true)),
            new Arm(1),
            new Piece(List.of(row(-1, 2)))));
  }

  @Test
  void aPointWithNoCaseIsDroppedOnlyFromAPartialFunction() {
    List<ListingStep> first =
        List.of(
            new ListingStep.Cases(0, 1), new Arm(1), new Piece(List.of(row(-1, -2), row(1, 0))));
    List<ListingStep> dropped =
        Stream.concat(first.stream(), Stream.of(new ListingStep.Undefined(0))).toList();
    List<ListingStep> gap =
        Stream.concat(first.stream(), Stream.of(new ListingStep.Gap(0))).toList();
    Graph total = Line.piecewise(Branching.Kind.CASES, THREE_CASES.subList(0, 1), X);
    assertSound(Line.piecewise(Branching.Kind.PARTIAL, THREE_CASES.subList(0, 1), X), dropped);
    assertSound(total, gap);
    Scope scope = Scope.of(Line.subject(total));
    assertRejected("was dropped", () -> Line.cases(scope, dropped));
    assertRejected("not covered", () -> Line.pieces(scope, gap));
  }

  /** The cases on the point 0 and on [1, 2] add nothing to those on [-2, 0] and [0, 6]. */
  @Test
  void aCaseIsRedundantWhereOthersHaveItsValues() {
    List<Condition> conditions =
        Stream.of(
                Forms.interval(0, 0),
                Forms.interval(1, 2),
                Forms.interval(-2, 0),
                Forms.interval(0, 6))
            .map(range -> Condition.inside(range.halfSpacesOf(X)))
            .toList();
    Graph graph = Line.piecewise(Branching.Kind.PARTIAL, conditions, form(5, 0), X, Affine.ZERO, X);
    Cases all =
        check(
            graph,
            new ListingStep.Cases(0, 4),
            new Arm(1),
            new Piece(List.of(row(-1, 0), row(1, 0))),
            new Arm(1),
            new Piece(List.of(row(-1, 1), row(1, -2))),
            new Arm(1),
            new Piece(List.of(row(-1, -2), row(1, 0))),
            new Arm(1),
            new Piece(List.of(row(-1, 0), row(1, -6))),
            new ListingStep.Undefined(0));
    Cover byBox =
        new Cover(
            Optional.empty(), List.of(new Cover.Within(0, Collections.nCopies(2, Farkas.NONE))));
    Cover atZero =
        new Cover(
            Optional.empty(),
            List.of(
                new Cover.Within(
                    0, List.of(Farkas.NONE, Farkas.NONE, exact(1, 0, 5), exact(1, 5)))));
    List<Cases.Redundancy> valid =
        List.of(
            new Cases.Redundancy(0, List.of(2), atZero),
            new Cases.Redundancy(1, List.of(3), byBox));
    assertThat(all.without(valid).list()).isEqualTo(all.list().subList(2, 4));
    Damage.assertRejectedOrTrue(valid, all::without, left -> assertListed(graph, left));
    assertRejected(
        "was dropped", () -> all.without(List.of(new Cases.Redundancy(1, List.of(1), byBox))));
    assertRejected(
        "reaches outside", () -> all.without(List.of(new Cases.Redundancy(3, List.of(1), byBox))));
  }

  @Test
  void theSegmentsOfACurveAndTheSimplicesOfAGrid() {
    Polyline abs = new Polyline(numbers(0), numbers(0), BigFraction.of(-1), BigFraction.ONE);
    assertSound(
        Line.gates(1, new Curve(X, abs)),
        List.of(
            new Split(atMostZero(1, 0)),
            new Segment(1, 0),
            new Piece(List.of(row(1, 0))),
            new Split(atMostZero(1, -7)),
            new Segment(1, 1),
            new Piece(List.of(row(-1, 0))),
            new ListingStep.Empty()));
    GridTable table = new GridTable(List.of(numbers(-2, 6), numbers(-2, 6)), numbers(0, 1, 2, 7));
    assertSound(
        Line.gates(1, new Grid(List.of(X, form(0.5, -1)), table)),
        List.of(new ListingStep.Simplex(1, List.of(true, false, true, false, true)), ANYWHERE));
  }

  /** Doubles would read the third entry's place as the constant, and exact arithmetic would not. */
  @Test
  void aHalfSpaceWithOneCoordinateTooManyCannotShowThatATentIsZero() {
    for (double offset : new double[] {0, -100, 100}) {
      HalfSpace longer = new HalfSpace(row(1, 0, 100), offset, false);
      assertRejected(
          "another dimension",
          () ->
              check(
                  TENT,
                  new Split(longer),
                  new Winners(1, List.of(0)),
                  new Winners(2, List.of(0)),
                  ANYWHERE,
                  new Winners(1, List.of(1)),
                  new Winners(2, List.of(0)),
                  ANYWHERE));
    }
    assertRejected(
        "another dimension", () -> check(Line.gates(1), new Piece(List.of(row(1, 0, -7)))));
  }

  @Test
  void countsIndicesAndLengthsAreChecked() {
    assertRejected("no count of cases -1", () -> check(RAMP, new ListingStep.Cases(0, -1)));
    assertRejected("no count of cases 7", () -> check(RAMP, new ListingStep.Cases(0, 7)));
    assertRejected("no branching 1", () -> check(RAMP, new ListingStep.Cases(1, 1)));
    assertRejected("no node -1", () -> check(RAMP, new Arm(0)));
    assertRejected("another kind", () -> check(RAMP, new Segment(1, 0)));
    assertRejected("has no piece", () -> check(RAMP));
    assertRejected("past its end", () -> check(Line.gates(1), ANYWHERE, ANYWHERE));
    assertRejected(
        "another dimension",
        () -> Cases.of(Scope.of(Line.subject(RAMP)), RAMP_STEPS, numbers(1, 1)));
  }

  @Test
  void theCasesAreHeldBackUntilTheirClaimsAreProved() {
    // The claim is x - 7 <= 0, and the domain's second half-space is x - 6 <= 0.
    Obligations<Cases> held =
        Cases.of(
            Scope.of(Line.subject(Line.gates(1))),
            List.of(new Split(atMostZero(1, -7)), ANYWHERE, new ListingStep.Empty()),
            numbers(1));
    assertThat(held.discharge(List.of(exact(0, 0, 1, 1)), Budget.UNLIMITED).list()).hasSize(1);
    assertRejected("not empty", () -> held.discharge(List.of(exact(0, 1, 0, 1)), Budget.UNLIMITED));
  }
}
