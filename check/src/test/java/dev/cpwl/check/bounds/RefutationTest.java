package dev.cpwl.check.bounds;

import static dev.cpwl.check.Forms.assertRejected;
import static dev.cpwl.check.Forms.exact;
import static dev.cpwl.check.Forms.form;
import static dev.cpwl.check.Rejection.element;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Damage;
import dev.cpwl.check.Forms;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Implication;
import dev.cpwl.model.ir.Interpreter;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Certificates written by hand, for the graph with p = relu(x + y) and q = relu(x - y). */
class RefutationTest {
  private static final Graph GRAPH =
      new Graph(
          2,
          List.of(Extremum.relu(form(1, 1, 0)), Extremum.relu(form(1, -1, 0))),
          List.of(),
          List.of());

  private static final Kink P = new Kink(0, 0);
  private static final Kink Q = new Kink(1, 0);

  private static final Condition SQUARE =
      Condition.inside(List.of(form(1, 0, -1), form(-1, 0, -1), form(0, 1, -1), form(0, -1, -1)));

  /** p + q is at most 2 on the square, but its chords reach 3. */
  private static final Condition HIGH_SUM = and(SQUARE, atMostZero(0, 0, -1, -1, 2.5));

  /** What the search would do with a branch. */
  private sealed interface Step {}

  private record Pass() implements Step {}

  private record AtKink(Kink kink, List<Step> parts) implements Step {}

  private record AtInput(int axis, double at, List<Step> parts) implements Step {}

  private record Alternatives(List<Step> parts) implements Step {}

  private record Clip(double[] multipliers, double[] shares, Step next) implements Step {}

  private record Tighten(int constraint, Tightening evidence, Step next) implements Step {}

  private record Exactly(int maxUnits, Farkas contradiction) implements Step {}

  private record Certificate(Condition condition, Step proof) {}

  private static Condition atMostZero(double... entries) {
    return new Condition.Below(form(entries), false);
  }

  private static Condition and(Condition... parts) {
    return new Condition.All(List.of(parts));
  }

  private static Refutation replay(Branch branch, Step step) {
    if (step instanceof AtKink split) {
      return join(branch.split(split.kink), split.parts);
    } else if (step instanceof AtInput split) {
      return join(branch.splitInput(split.axis, split.at), split.parts);
    } else if (step instanceof Alternatives split) {
      return join(branch.splitDisjunction(), split.parts);
    } else if (step instanceof Exactly leaf) {
      return branch.relaxExactly(leaf.maxUnits).emptied(leaf.contradiction).refutation();
    }
    LinearRelaxation relaxed = branch.relax();
    if (step instanceof Clip clip) {
      Cut cut = relaxed.cut(clip.multipliers, clip.shares);
      return replay(relaxed.clipped(List.of(cut)), clip.next);
    } else if (step instanceof Tighten tighten) {
      List<Cut> cuts = List.of(relaxed.cut(tighten.constraint));
      return replay(relaxed.tightened(cuts, List.of(tighten.evidence)), tighten.next);
    }
    return relaxed.branch().refutation();
  }

  private static Refutation join(List<Branch> parts, List<Step> steps) {
    return Refutation.join(
        replay(parts.get(0), element(steps, 0, "step")),
        replay(parts.get(1), element(steps, 1, "step")));
  }

  private static Condition refuted(Certificate certificate) {
    Implication claim = new Implication(GRAPH, certificate.condition, Condition.ALWAYS.not());
    Refutation proof = replay(Query.of(GRAPH, claim.violation()).root(), certificate.proof);
    assertThat(proof.proves(claim)).isTrue();
    return certificate.condition;
  }

  private static void assertNoPointMeets(Condition condition) {
    for (List<BigFraction> point : Forms.grid(2, -2, 2)) {
      List<Optional<BigFraction>> signals = Interpreter.signals(GRAPH, point);
      Predicate<Condition.Below> holds =
          test ->
              Interpreter.valueOf(test.form(), signals).orElseThrow().signum()
                  < (test.strict() ? 0 : 1);
      assertThat(condition.holds(holds)).as("at %s", point).isFalse();
    }
  }

  static Stream<Certificate> certificates() {
    Step pass = new Pass();
    Condition belowArgument = new Condition.Below(form(-1, -1, 1, 0, 0), true);
    return Stream.of(
        new Certificate(HIGH_SUM, new AtKink(P, List.of(pass, new AtKink(Q, List.of(pass, pass))))),
        // p < x + y is a tie on a whole half-plane.
        new Certificate(
            belowArgument,
            new AtKink(P, List.of(new Exactly(0, exact(0, 1, 1)), new Exactly(0, exact(0, 1))))),
        new Certificate(belowArgument, new Exactly(1, exact(0, 1, 0, 1))),
        // p is never below half of x + y, which is a blend of its two lines.
        new Certificate(
            and(SQUARE, atMostZero(-0.5, -0.5, 1, 0, 0.25)),
            new Clip(new double[] {1}, new double[] {0.5}, pass)),
        // x + y is at most -0.5, so p is 0.
        new Certificate(
            and(SQUARE, atMostZero(1, 1, 0.5), atMostZero(0, 0, -1, 0, 0.25)),
            new Tighten(0, new Tightening(2, -1, List.of(1.0)), pass)),
        new Certificate(
            and(
                SQUARE,
                new Condition.Any(
                    List.of(atMostZero(0, 0, 1, 0, 0.5), atMostZero(0, 0, 0, -1, 2.5)))),
            new Alternatives(List.of(pass, new AtInput(0, 0, List.of(pass, pass))))));
  }

  @ParameterizedTest
  @MethodSource("certificates")
  void aDamagedCertificateIsRejectedOrStillTrue(Certificate valid) {
    Damage.assertRejectedOrTrue(valid, RefutationTest::refuted, RefutationTest::assertNoPointMeets);
  }

  @Test
  void rejectsABranchThatItsBoundsLeaveOpen() {
    assertRejected("not shown to be empty", () -> refuted(new Certificate(HIGH_SUM, new Pass())));
  }

  @Test
  void roundingNeverSettlesATie() {
    Condition atTheCorner = and(SQUARE, atMostZero(0, 0, -0.1, 0, 0.2));

    assertThat(Query.of(GRAPH, atTheCorner).root().relax().branch().isEmpty()).isFalse();
  }

  @Test
  void rejectsMalformedEvidence() {
    Branch root = Query.of(GRAPH, HIGH_SUM).root();
    LinearRelaxation relaxed = root.relax();
    Cut foreign = root.relax().cut(0);

    assertRejected("no signal 4", () -> Query.of(GRAPH, atMostZero(0, 0, 0, 0, 1, 0)));
    assertRejected("no breakpoint 1", () -> root.split(new Kink(0, 1)));
    assertRejected("no input 2", () -> root.splitInput(2, 0));
    assertRejected("not at a number", () -> root.splitInput(0, Double.NaN));
    assertRejected("no disjunction", root::splitDisjunction);
    assertRejected("no objective", () -> root.above(BigFraction.ONE));
    assertRejected("negative", () -> relaxed.cut(new double[] {-1}, new double[2]));
    assertRejected("no multiplier", () -> relaxed.cut(new double[2], new double[2]));
    assertRejected("from 0 to 1", () -> relaxed.cut(new double[] {1}, new double[] {0, 1.5}));
    assertRejected("another branch's", () -> relaxed.clipped(List.of(foreign)));
  }

  @Test
  void joinsOnlyBothPartsOfOneSplit() {
    Branch root = Query.of(GRAPH, and(SQUARE, atMostZero(0, 0, -1, 0, 3))).root();
    Supplier<List<Refutation>> halves =
        () -> root.split(P).stream().map(part -> part.relax().branch().refutation()).toList();
    List<Refutation> own = halves.get();

    assertRejected("another branch's", () -> Refutation.join(own.get(0), own.get(0)));
    assertRejected("another branch's", () -> Refutation.join(own.get(0), halves.get().get(1)));
  }

  @Test
  void aBoundIsTheHighestLevelOfAnyPartAndProvesNoStatement() {
    Query query = Query.of(GRAPH, SQUARE, form(0, 0, 1, 0, 0));
    List<Branch> parts = query.root().split(P);
    Refutation off = parts.get(0).above(BigFraction.ONE).relax().branch().refutation();
    Refutation on = parts.get(1).above(BigFraction.of(3)).relax().branch().refutation();
    Refutation whole = Refutation.join(off, on);

    assertThat(whole.boundOn(query)).contains(BigFraction.of(3));
    assertThat(whole.proves(new Implication(GRAPH, SQUARE, Condition.ALWAYS.not()))).isFalse();
    assertRejected("not the whole query's", () -> off.boundOn(query));
  }
}
