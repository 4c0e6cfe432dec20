package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.partition.Partition;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Finds a small lattice form that is within a slack of one output. An affine map then counts as
 * above or below the output on many more pieces, so far fewer will do. And a member need not be one
 * of the function's maps, so a {@link MemberMerging} follows each search.
 */
public final class SlackLattice {
  /**
   * For each turn, the share of the pieces that a peel may leave. Depth costs little here, and
   * another share finds other formulas for the parts.
   */
  private static final double[] LEFTOVERS = {0.8, 0.65, 0.95, 0.8, 0.9, 0.7, 0.95, 0.85};

  private SlackLattice() {}

  /**
   * A circuit in the pieces' coordinates, not yet proved.
   *
   * @param rounding gives an affine map short numbers, and moves it by a small part of the slack
   * @throws dev.cpwl.synthesis.jumps.Refusal if the function jumps by more than the slack allows
   */
  public static Circuit find(
      ListedFunction listed,
      int output,
      Slack slack,
      UnaryOperator<Affine> rounding,
      Budget budget) {
    Partition partition = listed.partition();
    ListedOutput target = new ListedOutput(partition, partition.pieces(), output, slack);
    List<Affine> maps =
        listed.components(output).forms().stream().map(rounding).distinct().toList();
    List<Member> members = DominanceTable.of(maps, target, budget);
    Repairs repairs = new Repairs(target, budget);
    DoubleFunction<LatticeFormSearch> search =
        leftover ->
            new LatticeFormSearch(leftover, List.of(Dominance.values()), repairs::serving, budget);
    PieceSet all = PieceSet.all(target.size());
    Subproblem whole = new Subproblem(all, all, members);
    Formula formula = search.apply(LEFTOVERS[0]).solve(whole);
    repairs.refuseIfAnyFailed();
    Optional<MemberFit> fit = MemberFit.of(target, rounding);
    BiFunction<Formula, Subproblem, Formula> merging =
        (found, problem) ->
            fit.map(own -> new MemberMerging(own, budget).merged(found, problem)).orElse(found);
    formula = merging.apply(formula, whole);
    boolean few = (long) maps.size() * target.size() <= Members.REWORKED_PAIRS;
    for (int turn = 0; few && turn < LEFTOVERS.length; turn++) {
      budget.advance("finding a lattice form", turn);
      List<Member> known =
          Stream.concat(members.stream(), fit.stream().flatMap(MemberFit::made)).toList();
      formula =
          search
              .apply(LEFTOVERS[turn])
              .rework(formula, new Subproblem(all, all, known), Integer.MAX_VALUE, merging);
      repairs.refuseIfAnyFailed();
    }
    GraphBuilder builder = new GraphBuilder(target.dimension());
    return builder.circuit(List.of(formula.addTo(builder)));
  }
}
