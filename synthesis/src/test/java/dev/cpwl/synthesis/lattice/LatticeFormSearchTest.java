package dev.cpwl.synthesis.lattice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.GraphBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;

/** Member j is input j, so a piece is a point: 1 where a member is surely on a side, else -1. */
class LatticeFormSearchTest {
  private static final int MAPS = 24;

  @Property(tries = 40, seed = "1")
  void aFormulaIsOnBothSidesOfEveryPiece(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int pieces = random.nextInt(1, 150);
    List<Member> members = new ArrayList<>();
    IntStream.range(0, MAPS).forEach(j -> add(members, pieces, random));
    boolean flat = random.nextInt(3) == 0;
    LatticeFormSearch search =
        new LatticeFormSearch(
            flat ? 0 : random.nextDouble(0.9),
            flat ? List.of(Dominance.ABOVE) : List.of(Dominance.values()),
            problem -> serving(problem, members, pieces, random),
            Budget.UNLIMITED);
    PieceSet all = PieceSet.all(pieces);
    search.solve(new Subproblem(all, all, List.copyOf(members)));
    Subproblem problem = new Subproblem(all, all, List.copyOf(members));
    Formula found = search.solve(problem);
    Formula reworked = search.rework(found, problem, found.depth());

    assertIsTheTarget(found, members, pieces);
    assertIsTheTarget(reworked, members, pieces);
    assertThat(reworked.depth()).isLessThanOrEqualTo(found.depth());
    if (flat) {
      assertThat(found.depth()).isLessThanOrEqualTo(log(pieces) + log(members.size()));
    }
  }

  private static int log(int count) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
  }

  private static List<Member> serving(
      Subproblem problem, List<Member> members, int pieces, SplittableRandom random) {
    if (problem.using(members).members().isEmpty()) {
      Member repair = add(members, pieces, random);
      repair.putOn(Dominance.ABOVE, problem.above().first());
      repair.putOn(Dominance.BELOW, problem.below().first());
    }
    return members;
  }

  private static Member add(List<Member> members, int pieces, SplittableRandom random) {
    Member member = new Member(Affine.ofVariable(members.size()), pieces);
    for (Dominance side : Dominance.values()) {
      IntStream.range(0, pieces)
          .filter(piece -> random.nextInt(5) < 2)
          .forEach(piece -> member.putOn(side, piece));
    }
    members.add(member);
    return member;
  }

  private static void assertIsTheTarget(Formula formula, List<Member> members, int pieces) {
    GraphBuilder builder = new GraphBuilder(members.size());
    Circuit circuit = builder.circuit(List.of(formula.addTo(builder)));
    for (int piece = 0; piece < pieces; piece++) {
      for (Dominance side : Dominance.values()) {
        BigFraction sure = BigFraction.of(side == Dominance.ABOVE ? 1 : -1);
        int at = piece;
        List<BigFraction> worst =
            members.stream().map(member -> member.isOn(side, at) ? sure : sure.negate()).toList();
        assertThat(circuit.evaluate(worst)).containsExactly(sure);
      }
    }
  }
}
