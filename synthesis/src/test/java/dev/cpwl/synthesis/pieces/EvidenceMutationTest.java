package dev.cpwl.synthesis.pieces;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Pieces;
import dev.cpwl.check.pieces.Clause;
import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.synthesis.mutants.Mutants;
import dev.cpwl.synthesis.mutants.Tally;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Spoils the steps that cut a function into pieces, or the function under them, and closes each gap
 * with whatever piece the checker lets it. Pieces that come of that must keep the guarantee.
 */
class EvidenceMutationTest {
  /** The checker does not mind a jump, and those show a wrong arm best. */
  private static final List<String> SOUND =
      List.of(
          "return max(x, y, 1 - x) - min(y, 2);",
          "domain -3 <= [x, y] <= 3; return interpolate(x + y, [-1, 0, 2], [0, 2, 1]);",
          "domain -1 <= [x, y] <= 2; return grid(x, [0, 2], y, [-1, 2], [[0, 1], [5, 2]]);",
          "return piecewise { x >= 1 -> 5; x >= y -> x; y >= 0 or x < -2 -> y; otherwise -> 1 };",
          "return abs(piecewise { x < 0 -> -x; x > 0 -> x }) + piecewise { y <= 1 -> 0; y > 1 -> 1 };",
          "return piecewise { x == 1 -> 5; otherwise -> piecewise { x < 1 -> 0; x > 1 -> y } };",
          "return piecewise { x >= 1 -> 5; x <= 0 -> half(-x); otherwise -> 0 };",
          "return piecewise { x >= 1 -> 5; x <= 0 -> piecewise { x <= 0 -> y }; otherwise -> 0 };",
          "return piecewise { x >= 0 and (half(x) >= 2 or y > 1) -> 1; otherwise -> y };",
          "return piecewise { x <= -1 -> y; x > 1 and y <= x -> abs(y); otherwise -> undefined };");

  /** Each has a hole or leaves a domain, so that no evidence for it may pass. */
  private static final List<String> FAULTY =
      List.of(
          "return piecewise { x <= 0 -> 0; x >= 1 -> 0 };",
          "return piecewise { x <= 0 -> 0; y <= 0 -> x; x + y >= 1 -> y };",
          "return piecewise { x <= 0 -> piecewise { x <= -1 -> 0 }; otherwise -> 0 };",
          "return piecewise { x >= -1 -> half(x); otherwise -> -2 };");

  @Test
  void steps() {
    Tally tally = new Tally("steps");
    for (String body : Stream.concat(SOUND.stream(), FAULTY.stream()).toList()) {
      Definition function = Evidence.parse(body);
      Guarantee guarantee = new Guarantee(function);
      Evidence evidence = Evidence.of(function);
      Optional<Pieces> honest = Tally.verdict(() -> evidence.replay(function));
      assertThat(honest.isPresent()).as(body).isEqualTo(SOUND.contains(body));
      assertThat(honest.flatMap(guarantee::refute)).as(body).isEmpty();
      StepTree.of(evidence.steps().iterator())
          .mutants(stumps(function.graph()))
          .map(tree -> tree.steps().toList())
          .forEach(
              steps ->
                  tally.add(
                      body + " by " + steps,
                      () -> new Evidence(steps, evidence.inner()).replay(function),
                      guarantee::refute));
    }
    tally.close(1000);
  }

  @Test
  void functions() {
    Tally tally = new Tally("functions under their steps");
    for (String body : SOUND) {
      Evidence evidence = Evidence.of(Evidence.parse(body));
      Mutants.of(Evidence.parse(body))
          .forEach(
              function ->
                  tally.add(
                      body + " as " + function.graph(),
                      () -> evidence.replay(function),
                      pieces -> new Guarantee(function).refute(pieces)));
    }
    tally.close(200);
  }

  /** Every comparison holds on a cell with no point, but its closure is a line. */
  @Test
  void anEmptyCellIsNoCase() {
    Definition function =
        Evidence.parse("return piecewise { x <= -1 -> 0; otherwise -> undefined };");
    Evidence evidence = Evidence.of(function);
    Row x = Row.of(Affine.ofVariable(0), 2);
    List<ListingStep> steps = new ArrayList<>();
    Collections.addAll(
        steps,
        new ListingStep.Split(new HalfSpace(x, 0, true)),
        new ListingStep.Split(new HalfSpace(x.negate(), 0, true)),
        new ListingStep.Compare(0, List.of(true)),
        new ListingStep.Arm(2),
        new ListingStep.Piece(List.of(x, x.negate())));
    steps.addAll(evidence.steps());
    Collections.addAll(
        steps, new ListingStep.Compare(0, List.of(false)), new ListingStep.Undefined(0));
    assertThat(Tally.verdict(() -> new Evidence(steps, evidence.inner()).replay(function)))
        .isEmpty();
  }

  /** The ways to be rid of a cell: in one step, or after a branching has been tried on it. */
  private static List<StepTree> stumps(Graph graph) {
    List<List<ListingStep>> stumps = new ArrayList<>();
    stumps.add(List.of(new ListingStep.Empty()));
    stumps.add(List.of(new ListingStep.Piece(List.of())));
    for (int cases = 0; cases < graph.branchings().size(); cases++) {
      stumps.add(List.of(new ListingStep.Hidden(cases, 0)));
      for (ListingStep end :
          List.of(new ListingStep.Undefined(cases), new ListingStep.Gap(cases))) {
        List<ListingStep> tried =
            new ArrayList<>(
                Collections.nCopies(
                    Clause.of(graph.branchings().get(cases)).size(),
                    new ListingStep.Compare(cases, List.of(false))));
        tried.add(end);
        Collections.addAll(stumps, List.of(end), tried);
      }
    }
    return stumps.stream().map(steps -> StepTree.of(steps.iterator())).toList();
  }
}
