package dev.cpwl.check;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.interval;
import static dev.cpwl.check.Line.RAMP;
import static dev.cpwl.check.Line.RAMP_STEPS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.ir.Bound;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.ProgramPart;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** How proved parts are put together, and that none can stand in for another function's. */
class CheckerTest {
  private static final List<Integer> WIDTHS = List.of(1, 2, 1);

  private final Subject subject = Line.subject(RAMP);
  private final Pieces pieces = Line.pieces(Scope.of(subject), RAMP_STEPS);
  private final Match match = CircuitCheckTest.LATTICE.check(pieces);
  private final Checker checker = checker(match, subject.box());

  private static Checker checker(Match match, List<Interval> box) {
    return Line.proved(Checker.of(match, Optional.empty(), box));
  }

  @Test
  void aProgramHasJustThePartsThatPassed() {
    Checker.Passed ranges = Line.proved(checker.ranges(List.of(interval(0, 2)), pieces));
    Program program =
        checker.program(List.of(checker.circuit(match, match.circuit()), ranges), WIDTHS).program();
    assertThat(program.sought()).containsExactlyInAnyOrder(ProgramPart.CIRCUIT, ProgramPart.RANGES);
    assertThat(program.circuit()).contains(match.circuit());
    assertThat(program.ranges()).contains(List.of(interval(0, 2)));
    assertThat(program.network()).isEmpty();
  }

  @Test
  void anErrorMustBeWithinTheTolerance() {
    Match off = CircuitCheckTest.curve(2.25).check(pieces);
    assertRejected("over the tolerance", () -> checker(off, subject.box()));
    assertRejected("over the tolerance", () -> checker.circuit(off, off.circuit()));
  }

  @Test
  void nothingOfAnotherFunctionIsAccepted() {
    Pieces others = Line.pieces(Scope.of(Line.subject(RAMP)), RAMP_STEPS);
    Match other = CircuitCheckTest.LATTICE.check(others);
    Checker.Passed foreign = checker(other, subject.box()).circuit(other, other.circuit());
    assertRejected("not the function's", () -> checker.circuit(other, other.circuit()));
    assertRejected("not the function's", () -> checker.ranges(List.of(interval(0, 2)), others));
    assertRejected("not the function's", () -> Match.ofNodes(subject, List.of(other)));
    assertRejected("another function's", () -> checker.program(List.of(foreign), WIDTHS));
    assertRejected("another circuit's", () -> match.through(subject.box(), other));
  }

  @Test
  void damagedBoxesRangesAndWidthsAreRejectedOrTrue() {
    record Claims(List<Interval> box, List<Interval> ranges, List<Integer> widths) {}
    Damage.assertRejectedOrTrue(
        new Claims(subject.box(), List.of(interval(0, 2)), WIDTHS),
        claims -> {
          Checker own = checker(match, claims.box);
          return own.program(List.of(Line.proved(own.ranges(claims.ranges, pieces))), claims.widths)
              .program();
        },
        program -> {
          Interval range = program.ranges().orElseThrow().get(0);
          assertThat(range.meet(interval(0, 2))).isEqualTo(interval(0, 2));
          assertThat(program.domain().box()).containsExactly(interval(-2, 6));
          assertThat(program.layerWidths()).startsWith(1).endsWith(1).allMatch(width -> width >= 0);
          assertThat(program.hiddenNeurons()).isNotNegative();
        });
  }

  @Test
  void aSaturationIsAppliedLastAndMustHoldEveryValue() {
    Checker.Passed limits = Line.proved(checker.saturation(List.of(interval(0, 2)), 0, pieces));
    assertThat(checker.program(List.of(limits), WIDTHS).program().finalBounds().afterTree())
        .containsExactly(Bound.within(interval(0, 2)));
    assertRejected(
        "leaves its range",
        () -> Line.proved(checker.saturation(List.of(interval(0, 1)), 0, pieces)));
    assertRejected("has no range", () -> checker.saturation(List.of(), 0, pieces));
    for (double overshoot : new double[] {1, -1, Double.NaN}) {
      assertRejected(
          "over the tolerance",
          () -> checker.saturation(List.of(interval(0, 1)), overshoot, pieces));
    }
  }

  @Test
  void theErrorOfABlockIsFollowedThroughTheNodesThatReadIt() {
    Graph steep =
        new Graph(
            1,
            List.of(RAMP.nodes().get(0), Extremum.relu(form(0, 4, -1))),
            RAMP.branchings(),
            List.of(Line.S2));
    Subject nested = Line.subject(steep);
    Pieces own = Line.pieces(Scope.ofBlock(nested.ranges(), List.of(1), List.of(0)), RAMP_STEPS);
    Match block = CircuitCheckTest.curve(2.25).check(own);
    assertThat(Match.ofNodes(nested, List.of(block)).error()).isBetween(1.0, 1.000001);
    assertRejected("has no circuit", () -> Match.ofNodes(nested, List.of()));
    assertRejected(
        "not the function's", () -> checker(CircuitCheckTest.CURVE.check(own), nested.box()));
    Damage.assertRejectedOrTrue(
        CircuitCheckTest.CURVE,
        evidence -> Match.ofNodes(nested, List.of(evidence.check(own))),
        whole -> Line.assertNear(whole, steep));
  }
}
