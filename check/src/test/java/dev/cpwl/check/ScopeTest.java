package dev.cpwl.check;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.contains;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Forms.interval;
import static dev.cpwl.check.Line.RAMP;
import static dev.cpwl.check.Line.RAMP_STEPS;
import static dev.cpwl.check.Line.S1;
import static dev.cpwl.check.Line.S2;
import static dev.cpwl.check.Line.X;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Interval;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Blocks of a function, their coordinates, and the ranges of the signals that they read. */
class ScopeTest {
  /** The signals x, y, s = relu(x + 2y) and relu(s - x). */
  private static final Graph PLANE =
      Line.gates(2, Extremum.relu(form(1, 2, 0)), Extremum.relu(form(-1, 0, 1, 0)));

  private static final Subject SUBJECT = Line.subject(PLANE);

  /** The signals x, s = ramp(x) and relu(s - 1). */
  static final Graph AFTER_RAMP =
      new Graph(
          1,
          List.of(RAMP.nodes().get(0), Extremum.relu(form(0, 1, -1))),
          RAMP.branchings(),
          List.of(S2));

  private record Block(List<Integer> results, List<Integer> frontier, List<Affine> rows) {
    Scope check() {
      return Scope.ofBlock(SUBJECT.ranges(), results, frontier)
          .within(rows)
          .orElseThrow(() -> new Rejection("not spanned"));
    }
  }

  private static List<BigFraction> signals(Graph graph, List<BigFraction> point) {
    List<Affine> all = IntStream.range(0, graph.signals()).mapToObj(Affine::ofVariable).toList();
    return Interpreter.evaluate(
            new Graph(graph.inputs(), graph.nodes(), graph.branchings(), all), point)
        .orElseThrow();
  }

  private static void assertGivesItsResults(Scope scope) {
    for (List<BigFraction> point : Forms.grid(2, -2, 2)) {
      List<BigFraction> signals = signals(PLANE, point);
      List<BigFraction> at =
          scope.coordinates().stream().map(row -> row.evaluate(signals::get)).toList();
      assertThat(contains(scope.domain().halfSpaces(), at)).isTrue();
      assertThat(Interpreter.evaluate(scope.graph(), at))
          .contains(scope.results.stream().map(result -> result.evaluate(signals::get)).toList());
    }
  }

  @Test
  void aDamagedBlockIsRejectedOrStillGivesItsResults() {
    for (Block valid :
        List.of(
            new Block(List.of(2), List.of(0, 1), List.of(form(1, 2, 0))),
            new Block(List.of(3), List.of(0, 2), List.of(form(1, -1, 0))),
            new Block(List.of(2, 3), List.of(0, 1), List.of(X, S1)))) {
      Damage.assertRejectedOrTrue(valid, Block::check, ScopeTest::assertGivesItsResults);
    }
  }

  @Test
  void coordinatesMustBeIndependentAndTellAllThatIsRead() {
    Scope whole = Scope.of(SUBJECT);
    assertThat(whole.within(List.of(form(1, 2, 0)))).isEmpty();
    for (List<Affine> rows :
        List.of(
            List.of(form(3)),
            List.of(X, X),
            List.of(S1, X),
            List.of(form(2, 0)),
            List.of(form(1, 5)),
            List.of(form(1, 1, 0), S1))) {
      assertRejected("echelon", () -> whole.within(rows));
    }
    assertRejected("no signal 2", () -> whole.within(List.of(S2)));
  }

  @Test
  void aFrontierMustCutABlockOffFromTheInputs() {
    assertRejected(
        "not on its frontier", () -> Scope.ofBlock(SUBJECT.ranges(), List.of(3), List.of(2)));
    assertRejected("twice", () -> Scope.ofBlock(SUBJECT.ranges(), List.of(2), List.of(0, 1, 1)));
    assertRejected("no signal 4", () -> Scope.ofBlock(SUBJECT.ranges(), List.of(4), List.of(0, 1)));
    assertRejected("partial", () -> Scope.ofDomain(SUBJECT));
  }

  @Test
  void theRangeOfABlockNarrowsTheSignalsAfterIt() {
    SignalRanges wide = Line.subject(AFTER_RAMP).ranges();
    Pieces block = Line.pieces(Scope.ofBlock(wide, List.of(1), List.of(0)), RAMP_STEPS);
    List<Interval> valid = List.of(interval(0, 2));
    assertThat(Line.proved(wide.narrowed(block, valid)).of(2)).isEqualTo(interval(0, 1));
    assertThat(wide.of(2)).isEqualTo(interval(0, 5));
    assertRejected("not those of a block", () -> SUBJECT.ranges().narrowed(block, valid));
    Damage.assertRejectedOrTrue(
        valid,
        ranges -> Line.proved(wide.narrowed(block, ranges)),
        ScopeTest::assertHoldEveryValue);
  }

  private static void assertHoldEveryValue(SignalRanges ranges) {
    for (List<BigFraction> point : Line.POINTS) {
      List<BigFraction> values = signals(AFTER_RAMP, point);
      for (int signal = 0; signal < values.size(); signal++) {
        assertThat(values.get(signal).doubleValue())
            .isBetween(ranges.of(signal).lowAsDouble(), ranges.of(signal).highAsDouble());
      }
    }
  }
}
