package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Budget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Finds a small lattice form for a {@link Subproblem}, from the top down.
 *
 * <p>A formula is the target if it is above it on every piece, and below it on every piece. A
 * member that is above on all of a subproblem's upper pieces can be <em>peeled</em> into a min, and
 * the rest of that min is then free on the pieces where the member is below. Where that would gain
 * too little, the upper pieces are {@link SubproblemSplit} in two, and a max joins the formulas for
 * the parts. The same holds with the sides exchanged. This is the game of Karchmer and Wigderson
 * for the depth of monotone formulas.
 *
 * <p>Each step leaves at most a fixed share of the pairs of pieces, so the nesting is logarithmic.
 * A step looks only at the members that serve a pair of its own pieces.
 */
final class LatticeFormSearch {
  private final double leftover;
  private final List<Dominance> sides;
  private final Function<Subproblem, List<Member>> repairs;
  private final Budget budget;

  /**
   * Sets up one way to search. With a leftover of 0 and splits only above, the result is a max of
   * at most q mins, as in Theorem 2.
   *
   * @param leftover the largest share of pieces that a peel may leave; less is shallower and larger
   * @param sides those that may be split
   * @param repairs for a subproblem that no member serves, some members of which one does
   */
  LatticeFormSearch(
      double leftover,
      List<Dominance> sides,
      Function<Subproblem, List<Member>> repairs,
      Budget budget) {
    this.leftover = leftover;
    this.sides = sides;
    this.repairs = repairs;
    this.budget = budget;
  }

  Formula solve(Subproblem given) {
    budget.check();
    Subproblem problem = given.using(given.members());
    if (problem.members().isEmpty()) {
      return solve(problem.using(repairs.apply(problem)));
    }
    PieceSet afterMin = problem.leftBy(Dominance.ABOVE);
    PieceSet afterMax = problem.leftBy(Dominance.BELOW);
    if (afterMin.isEmpty() && afterMax.isEmpty()) {
      Formula min = peel(problem, Dominance.ABOVE, afterMin);
      Formula max = peel(problem, Dominance.BELOW, afterMax);
      return min.neurons() <= max.neurons() ? min : max;
    }
    double minShare = (double) afterMin.size() / problem.below().size();
    double maxShare = (double) afterMax.size() / problem.above().size();
    if (Math.min(minShare, maxShare) > leftover
        && Math.min(problem.above().size(), problem.below().size()) > 1) {
      return join(problem, SubproblemSplit.cheapest(problem, sides));
    }
    return minShare <= maxShare
        ? peel(problem, Dominance.ABOVE, afterMin)
        : peel(problem, Dominance.BELOW, afterMax);
  }

  /** The safe members are chosen last, for the pieces that the rest has not served anyway. */
  private Formula peel(Subproblem problem, Dominance side, PieceSet left) {
    Dominance other = side.opposite();
    List<Formula> operands = new ArrayList<>();
    if (!left.isEmpty()) {
      operands.add(solve(problem.with(other, left)));
    }
    for (Member member :
        GreedySetCover.of(problem.openAfter(other, operands), other, problem.safe(side), budget)) {
      operands.add(new Formula(member));
    }
    return Formula.gate(side, operands);
  }

  /** The rest goes first, since its formula tends to serve much of the other part as well. */
  private Formula join(Subproblem problem, SubproblemSplit split) {
    Dominance side = split.side();
    Formula first = solve(problem.with(side, split.rest()));
    PieceSet open = problem.openAfter(side, List.of(first));
    return open.isEmpty()
        ? first
        : Formula.gate(side.opposite(), List.of(first, solve(problem.with(side, open))));
  }

  /**
   * Drops the operands that a formula can spare, and solves each of the others again for just the
   * pieces that depend on it.
   *
   * @param depth which the result keeps to; at least the formula's own
   */
  Formula rework(Formula formula, Subproblem given, int depth) {
    return rework(formula, given, depth, (fresh, problem) -> fresh);
  }

  /** The same, with a step that makes each new solution of a subproblem smaller. */
  Formula rework(
      Formula formula,
      Subproblem given,
      int depth,
      BiFunction<Formula, Subproblem, Formula> polish) {
    if (!formula.isGate()) {
      return formula;
    }
    Subproblem problem = given.using(given.members());
    Dominance other = formula.side().opposite();
    List<Formula> operands = new ArrayList<>(formula.operands());
    operands.sort(Comparator.comparingInt(operand -> -operand.neurons()));
    for (int turns = operands.size(); turns > 0; turns--) {
      budget.check();
      Formula next = operands.remove(0);
      Subproblem own = problem.with(other, problem.openAfter(other, operands));
      if (!own.on(other).isEmpty()) {
        double taken = operands.stream().mapToDouble(Formula::load).sum();
        int room = Math.max(next.depth(), Math.getExponent(Math.scalb(1.0, depth) - taken));
        Formula best = next.isGate() ? better(next, polish.apply(solve(own), own), room) : next;
        operands.add(rework(best, own, room, polish));
      }
    }
    return Formula.gate(formula.side(), operands);
  }

  private static Formula better(Formula old, Formula fresh, int room) {
    boolean wins =
        fresh.neurons() < old.neurons()
            ? fresh.depth() <= room
            : fresh.neurons() == old.neurons() && fresh.depth() <= old.depth();
    return wins ? fresh : old;
  }
}
