package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Budget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Picks few members so that on each of some pieces one of them is on a given side. */
final class GreedySetCover {
  /** A member, and at most how many open pieces it serves: such counts only fall. */
  private record MemberGain(int member, int pieces) {}

  private GreedySetCover() {}

  /** A greedy cover with no spare member. All the members together must be a cover. */
  static List<Member> of(PieceSet pieces, Dominance side, List<Member> members, Budget budget) {
    PriorityQueue<MemberGain> offers =
        new PriorityQueue<>(
            Comparator.<MemberGain>comparingInt(offer -> -offer.pieces)
                .thenComparingInt(MemberGain::member));
    for (int j = 0; j < members.size(); j++) {
      offers.add(new MemberGain(j, pieces.countIn(members.get(j).on(side))));
    }
    List<Member> picked = new ArrayList<>();
    List<PieceSet> served = new ArrayList<>();
    for (PieceSet open = pieces; !open.isEmpty(); ) {
      budget.check();
      MemberGain best = offers.remove();
      long[] bits = members.get(best.member).on(side);
      int count = open.countIn(bits);
      if (count == best.pieces) {
        picked.add(members.get(best.member));
        served.add(open.within(bits));
        open = open.without(bits);
      } else if (count > 0) {
        offers.add(new MemberGain(best.member, count));
      }
    }
    // No earlier pick serves what a pick was made for, but the later ones may.
    List<Member> kept = new ArrayList<>();
    List<long[]> later = new ArrayList<>();
    for (int j = picked.size() - 1; j >= 0; j--) {
      budget.check();
      if (!served.get(j).withoutAny(later).isEmpty()) {
        kept.add(picked.get(j));
        later.add(picked.get(j).on(side));
      }
    }
    return kept;
  }
}
