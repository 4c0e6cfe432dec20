package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.layers.Theorems;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Algorithm 1 of Chen, Garudadri and Rao, "Improved Bounds on Neural Complexity for Representing
 * Piecewise Linear Functions" (NeurIPS 2022), with the repairs that make it right.
 *
 * <p>The result g = max v_i is at least p, since v_i = p on X_i. It is at most p only if every v_i
 * is at most p on every piece, which the paper takes for granted and which often fails. So each
 * term is checked against each piece, and gets one more member where it is too high.
 */
public final class Algorithm1 {
  private Algorithm1() {}

  /**
   * Steps 1 to 3 as a lattice. {@link dev.cpwl.synthesis.layers.PaperLayout} makes the neurons.
   *
   * @throws dev.cpwl.synthesis.jumps.Refusal if the function jumps
   */
  public static RepairedLattice run(Members members, Budget budget) {
    ListedOutput p = members.target();
    // Step 1: the distinct components f_1 .. f_k.
    List<Member> components = members.components();
    List<Affine> distinct = components.stream().map(Member::form).toList();
    if (components.size() == 1) {
      return RepairedLattice.of(List.of(distinct), distinct);
    }
    Repairs repairs = new Repairs(p, budget);
    List<List<Member>> terms =
        budget.map(
            "Algorithm 1",
            p.size(),
            i -> {
              // Step 2: A_i = { j : f_j >= p on all of X_i }.
              List<Member> above =
                  components.stream().filter(f -> f.isOn(Dominance.ABOVE, i)).toList();
              // Step 3: v_i is the min of those.
              return repaired(i, above, p, repairs);
            });
    repairs.refuseIfAnyFailed();
    // Step 4: g is the max of the v_i.
    BigInteger orders = Theorems.orderings(p.dimension(), distinct.size());
    boolean overCut = orders.compareTo(BigInteger.valueOf(terms.size())) < 0;
    return RepairedLattice.of(
        (overCut ? needed(terms, budget) : terms).stream().map(Algorithm1::forms).toList(),
        distinct);
  }

  /**
   * The terms, smallest first, of the pieces where no earlier one reaches p. Theorem 3 counts one
   * piece for each order in which the components can stand, and pieces that are cut finer than that
   * can share a term.
   */
  private static List<List<Member>> needed(List<List<Member>> terms, Budget budget) {
    List<Integer> pieces =
        IntStream.range(0, terms.size())
            .boxed()
            .sorted(Comparator.comparingInt(i -> terms.get(i).size()))
            .toList();
    List<Formula> kept = new ArrayList<>();
    BitSet reached = new BitSet();
    for (int i : pieces) {
      budget.check();
      if (!reached.get(i)) {
        kept.add(Formula.gate(Dominance.ABOVE, terms.get(i).stream().map(Formula::new).toList()));
        reached.or(BitSet.valueOf(kept.get(kept.size() - 1).on(Dominance.ABOVE)));
      }
    }
    return kept.stream().map(min -> min.members().toList()).toList();
  }

  private static List<Affine> forms(List<Member> term) {
    return term.stream().map(Member::form).toList();
  }

  /** The members of v_i, and one more for each piece X_m on which it would rise above p. */
  private static List<Member> repaired(
      int i, List<Member> members, ListedOutput p, Repairs repairs) {
    List<Member> term = new ArrayList<>(members);
    PieceSet doubtful =
        PieceSet.all(p.size())
            .withoutAny(members.stream().map(f -> f.on(Dominance.BELOW)).toList());
    while (!doubtful.isEmpty()) {
      int m = doubtful.first();
      doubtful = doubtful.withoutFirst();
      Optional<Member> repair =
          Overshoot.exists(forms(term), p, m) ? repairs.separate(i, m) : Optional.empty();
      if (repair.isPresent()) {
        term.add(repair.get());
        doubtful = doubtful.without(repair.get().on(Dominance.BELOW));
      }
    }
    return term;
  }
}
