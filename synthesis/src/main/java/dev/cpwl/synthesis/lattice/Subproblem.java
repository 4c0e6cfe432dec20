package dev.cpwl.synthesis.lattice;

import java.util.ArrayList;
import java.util.List;

/**
 * What a part of a formula has to do: be above the target on some pieces, and below it on others.
 * This is a rectangle of the Karchmer-Wigderson game. A member <em>serves</em> a pair of pieces if
 * it is above on the first and below on the second, and a formula exists just when each pair is
 * served.
 *
 * @param members those that may be used
 */
record Subproblem(PieceSet above, PieceSet below, List<Member> members) {
  PieceSet on(Dominance side) {
    return side == Dominance.ABOVE ? above : below;
  }

  Subproblem with(Dominance side, PieceSet pieces) {
    return side == Dominance.ABOVE
        ? new Subproblem(pieces, below, members)
        : new Subproblem(above, pieces, members);
  }

  /** The same subproblem with those of some members that serve a pair of its pieces. */
  Subproblem using(List<Member> offered) {
    List<Member> useful = new ArrayList<>();
    for (Member member : offered) {
      if (above.meets(member.on(Dominance.ABOVE)) && below.meets(member.on(Dominance.BELOW))) {
        useful.add(member);
      }
    }
    return new Subproblem(above, below, useful);
  }

  /** Its pieces on a side where none of some formulas is on that side. */
  PieceSet openAfter(Dominance side, List<Formula> formulas) {
    return on(side).withoutAny(formulas.stream().map(formula -> formula.on(side)).toList());
  }

  /** The <em>safe</em> members for a side: those that are on it for all of that side's pieces. */
  List<Member> safe(Dominance side) {
    PieceSet pieces = on(side);
    List<Member> safe = new ArrayList<>();
    for (Member member : members) {
      if (pieces.isIn(member.on(side))) {
        safe.add(member);
      }
    }
    return safe;
  }

  /** The pieces of the opposite side that a gate of all the {@link #safe} members leaves open. */
  PieceSet leftBy(Dominance side) {
    List<long[]> served = new ArrayList<>();
    safe(side).forEach(member -> served.add(member.on(side.opposite())));
    return on(side.opposite()).withoutAny(served);
  }
}
