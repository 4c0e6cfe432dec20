package dev.cpwl.synthesis.pieces;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Pieces;
import dev.cpwl.check.pieces.Clause;
import dev.cpwl.check.pieces.Move;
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
 * Spoils the moves that cut a function into pieces, or the function under them, and closes each gap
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
  void moves() {
    Tally tally = new Tally("moves");
    for (String body : Stream.concat(SOUND.stream(), FAULTY.stream()).toList()) {
      Definition function = Evidence.parse(body);
      Guarantee guarantee = new Guarantee(function);
      Evidence evidence = Evidence.of(function);
      Optional<Pieces> honest = Tally.verdict(() -> evidence.replay(function));
      assertThat(honest.isPresent()).as(body).isEqualTo(SOUND.contains(body));
      assertThat(honest.flatMap(guarantee::refute)).as(body).isEmpty();
      MoveTree.of(evidence.moves().iterator())
          .mutants(stumps(function.graph()))
          .map(tree -> tree.moves().toList())
          .forEach(
              moves ->
                  tally.add(
                      body + " by " + moves,
                      () -> new Evidence(moves, evidence.inner()).replay(function),
                      guarantee::refute));
    }
    tally.close(1000);
  }

  @Test
  void functions() {
    Tally tally = new Tally("functions under their moves");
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
    List<Move> moves = new ArrayList<>();
    Collections.addAll(
        moves,
        Move.split(new HalfSpace(x, 0, true)),
        Move.split(new HalfSpace(x.negate(), 0, true)),
        Move.of(Move.Kind.DECIDE, 0),
        Move.of(Move.Kind.LAW, 2),
        Move.piece(List.of(HalfSpace.of(x), HalfSpace.of(x.negate()))));
    moves.addAll(evidence.moves());
    Collections.addAll(moves, Move.of(Move.Kind.DECIDE, 0), Move.of(Move.Kind.NOTHING, 0));
    assertThat(Tally.verdict(() -> new Evidence(moves, evidence.inner()).replay(function)))
        .isEmpty();
  }

  /** The ways to be rid of a cell: in one move, or after a branching has been tried on it. */
  private static List<MoveTree> stumps(Graph graph) {
    List<List<Move>> stumps = new ArrayList<>();
    stumps.add(List.of(Move.empty()));
    stumps.add(List.of(Move.piece(List.of())));
    for (int cases = 0; cases < graph.branchings().size(); cases++) {
      stumps.add(List.of(Move.of(Move.Kind.HIDDEN, cases, 0)));
      for (Move.Kind end : List.of(Move.Kind.NOTHING, Move.Kind.GAP)) {
        List<Move> tried =
            new ArrayList<>(
                Collections.nCopies(
                    Clause.of(graph.branchings().get(cases)).size(),
                    Move.of(Move.Kind.DECIDE, cases)));
        tried.add(Move.of(end, cases));
        Collections.addAll(stumps, List.of(Move.of(end, cases)), tried);
      }
    }
    return stumps.stream().map(moves -> MoveTree.of(moves.iterator())).toList();
  }
}
