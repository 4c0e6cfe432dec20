package dev.cpwl.check;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.atMostZero;
import static dev.cpwl.check.Forms.exact;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.numbers;
import static dev.cpwl.check.Line.RAMP;
import static dev.cpwl.check.Line.RAMP_STEPS;
import static dev.cpwl.check.Line.S1;
import static dev.cpwl.check.Line.S2;
import static dev.cpwl.check.Line.X;
import static dev.cpwl.check.polyhedra.Farkas.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.circuits.DistanceProof;
import dev.cpwl.check.circuits.DistanceProof.Knots;
import dev.cpwl.check.circuits.DistanceProof.Signs;
import dev.cpwl.check.circuits.LatticeProof;
import dev.cpwl.check.circuits.LatticeProof.MemberBound;
import dev.cpwl.check.circuits.Shape;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Polyline;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** The ramp min(max(x, 0), 2) in each of the three shapes, held against its three pieces. */
class CircuitCheckTest {
  private static final Pieces PIECES = Line.pieces(Scope.of(Line.subject(RAMP)), RAMP_STEPS);

  /** The multiplier 1 on a piece's first facet, or on its second. */
  private static final Farkas FIRST = exact(1, 1);

  private static final Farkas SECOND = exact(1, 0, 1);

  /** The members x, 0 and 2 are the nodes 0, 1 and 3. */
  static final Evidence LATTICE =
      new Evidence(
          new Circuit(
              1,
              List.of(Extremum.relu(X), new Extremum(Kind.MIN, List.of(S1, form(2)))),
              List.of(S2)),
          List.of(
              new LatticeProof(
                  List.of(new MemberBound(0, FIRST), new MemberBound(1, NONE)),
                  List.of(new MemberBound(1, NONE), new MemberBound(3, NONE))),
              new LatticeProof(
                  List.of(new MemberBound(0, NONE), new MemberBound(1, FIRST)),
                  List.of(new MemberBound(0, NONE), new MemberBound(3, SECOND))),
              new LatticeProof(
                  List.of(new MemberBound(3, NONE)),
                  List.of(new MemberBound(0, FIRST), new MemberBound(3, NONE)))));

  private static final Evidence RELU_SUM =
      new Evidence(
          new Circuit(
              1, List.of(Extremum.relu(X), Extremum.relu(form(1, -2))), List.of(S1.minus(S2))),
          List.of(
              new Signs(List.of(false, false), List.of(FIRST, FIRST), NONE, NONE),
              new Signs(List.of(true, false), List.of(FIRST, SECOND), NONE, NONE),
              new Signs(List.of(true, true), List.of(FIRST, FIRST), NONE, NONE)));

  static final Evidence CURVE = curve(2);

  record Evidence(Circuit circuit, List<DistanceProof> proofs) {
    Match check(Pieces pieces) {
      CircuitCheck check = new CircuitCheck(pieces, circuit);
      return check.match(
          IntStream.range(0, proofs.size())
              .mapToObj(i -> check.distance(i, 0, proofs.get(i)))
              .toList());
    }
  }

  /** A ramp that rises to some height between 0 and 2. */
  static Evidence curve(double height) {
    Polyline line =
        new Polyline(numbers(0, 2), numbers(0, height), BigFraction.ZERO, BigFraction.ZERO);
    return new Evidence(
        new Circuit(1, List.of(new Curve(X, line)), List.of(S1)),
        List.of(new Knots(), new Knots(), new Knots()));
  }

  @Test
  void eachShapeIsExactAndItsDamagedEvidenceGivesNoFalseBound() {
    for (Evidence valid : List.of(LATTICE, RELU_SUM, CURVE)) {
      assertThat(valid.check(PIECES).error()).isZero();
      Damage.assertRejectedOrTrue(
          valid, own -> own.check(PIECES), match -> Line.assertNear(match, RAMP));
    }
    assertThat(curve(2.25).check(PIECES).error()).isEqualTo(0.25);
  }

  @Test
  void theMembersOfAMinMayBeBoundedTogetherButOnlyFromAbove() {
    Shape shape =
        Shape.of(
            new Circuit(1, List.of(new Extremum(Kind.MIN, List.of(X, X.negate()))), List.of(S1)),
            0);
    Cell cell = Cell.space(1).cut(List.of(atMostZero(-1, -1), atMostZero(1, -1)));
    List<LatticeProof.Fact> together = List.of(new LatticeProof.Joint(2, 0, exact(0, 0, 0, 1, 1)));
    LatticeProof valid =
        new LatticeProof(together, List.of(new MemberBound(0, FIRST), new MemberBound(1, SECOND)));
    assertThat(shape.distance(cell, Affine.ZERO, valid)).isEqualTo(1);
    Damage.assertRejectedOrTrue(
        valid,
        proof -> shape.distance(cell, Affine.ZERO, proof),
        bound -> assertThat(bound).isGreaterThanOrEqualTo(1));
    assertRejected(
        "wrong side",
        () -> shape.distance(cell, Affine.ZERO, new LatticeProof(together, together)));
  }

  @Test
  void theEvidenceMustSuitTheShapeAndTheCell() {
    assertRejected(
        "another shape", () -> new Evidence(LATTICE.circuit, CURVE.proofs).check(PIECES));
    assertRejected(
        "another shape", () -> new Evidence(CURVE.circuit, RELU_SUM.proofs).check(PIECES));
    assertRejected(
        "another shape", () -> new Evidence(RELU_SUM.circuit, LATTICE.proofs).check(PIECES));
    assertRejected(
        "no shape",
        () -> Shape.of(new Circuit(1, LATTICE.circuit.gates(), List.of(S1.plus(S2))), 0));
    assertRejected(
        "another dimension",
        () -> Shape.of(CURVE.circuit, 0).distance(Cell.space(2), X, new Knots()));
  }

  @Test
  void eachPieceNeedsItsOwnDistanceFromTheSameCheck() {
    CircuitCheck check = new CircuitCheck(PIECES, CURVE.circuit);
    CircuitCheck.Distance first = check.distance(0, 0, new Knots());
    assertRejected("not held against", () -> check.match(List.of(first)));
    assertRejected("out of its place", () -> check.match(List.of(first, first, first)));
    assertRejected(
        "out of its place", () -> new CircuitCheck(PIECES, curve(5).circuit).match(List.of(first)));
    assertRejected("no output 1", () -> check.distance(0, 1, new Knots()));
  }
}
