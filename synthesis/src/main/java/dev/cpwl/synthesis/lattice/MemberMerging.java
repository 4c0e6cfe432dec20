package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Removes operands from a formula's gates by moving the members beside them. In a min, each operand
 * must be above the target on the same pieces, and one of them must be below it on each of some
 * others. An operand can go if each piece that depends on it can be handed to a member of the gate,
 * which is fitted again to be below there too. A max is the mirror image.
 */
final class MemberMerging {
  /** The members that are tried for a piece, the nearest first. */
  private static final int TRIES = 5;

  private final MemberFit fit;
  private final Budget budget;

  MemberMerging(MemberFit fit, Budget budget) {
    this.fit = fit;
    this.budget = budget;
  }

  /** A formula that solves the same subproblem, and is no larger. */
  Formula merged(Formula formula, Subproblem problem) {
    if (!formula.isGate()) {
      return formula;
    }
    Optional<Member> single = fit.member(problem, formula.members().findFirst().orElseThrow());
    if (single.isPresent()) {
      return new Formula(single.get());
    }
    Dominance other = formula.side().opposite();
    List<Formula> operands = new ArrayList<>(formula.operands());
    operands.sort(Comparator.comparingInt(operand -> -operand.neurons()));
    for (int turns = operands.size(); turns > 0; turns--) {
      Formula next = operands.remove(0);
      Optional<List<Formula>> without = covering(operands, problem, other);
      if (without.isPresent()) {
        operands = without.get();
      } else {
        operands.add(merged(next, problem.with(other, problem.openAfter(other, operands))));
      }
    }
    return Formula.gate(formula.side(), operands);
  }

  /** Some operands, with their members moved so that one is on a side of each of its pieces. */
  private Optional<List<Formula>> covering(
      List<Formula> given, Subproblem problem, Dominance side) {
    List<Formula> operands = new ArrayList<>(given);
    List<Integer> places =
        IntStream.range(0, given.size()).filter(i -> !given.get(i).isGate()).boxed().toList();
    PieceSet open = problem.openAfter(side, operands);
    while (!open.isEmpty()) {
      budget.check();
      int piece = open.first();
      Map<Integer, Double> gaps = new HashMap<>();
      places.forEach(i -> gaps.put(i, fit.excess(memberOf(operands.get(i)), side, piece)));
      PieceSet others = open.withoutFirst();
      boolean handed =
          places.stream()
              .sorted(Comparator.comparing(gaps::get))
              .limit(TRIES)
              .anyMatch(place -> refit(operands, place, problem, side, others));
      if (!handed) {
        return Optional.empty();
      }
      open = problem.openAfter(side, operands);
    }
    return Optional.of(operands);
  }

  /** Tries to move one member to a side of all the pieces that the rest leave, but for some. */
  private boolean refit(
      List<Formula> operands, int place, Subproblem problem, Dominance side, PieceSet spared) {
    List<Formula> rest = new ArrayList<>(operands);
    Member old = memberOf(rest.remove(place));
    PieceSet own = problem.openAfter(side, rest);
    if (!spared.isEmpty()) {
      own = own.without(Arrays.copyOf(spared.lowest(spared.size()), old.on(side).length));
    }
    Optional<Member> moved = fit.member(problem.with(side, own), old);
    moved.ifPresent(member -> operands.set(place, new Formula(member)));
    return moved.isPresent();
  }

  private static Member memberOf(Formula leaf) {
    return leaf.members().findFirst().orElseThrow();
  }
}
