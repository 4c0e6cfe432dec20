package dev.cpwl.synthesis.lattice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A goal's pieces on one side, in two parts. The cuts that are tried follow the members that serve
 * the most pairs of pieces, since such a member is then {@link Goal#safe safe} in one part.
 *
 * @param rest the part that is left when the member's own is taken
 * @param cost the pairs that each part's safe members leave, to a power that favours even parts
 */
record Cut(Side side, PieceSet rest, double cost) {
  /** The members that are tried on each side. More gain under 1% of the neurons. */
  private static final int TRIES = 16;

  /** The cheapest cut that is found on some sides, each of two pieces or more. */
  static Cut cheapest(Goal goal, List<Side> sides) {
    List<Member> members = goal.members();
    int[] above = counts(goal, Side.ABOVE);
    int[] below = counts(goal, Side.BELOW);
    List<Cut> cuts = new ArrayList<>();
    for (Side side : sides) {
      PieceSet pieces = goal.on(side);
      int[] here = side == Side.ABOVE ? above : below;
      int[] there = side == Side.ABOVE ? below : above;
      double[] scores = new double[members.size()];
      Arrays.setAll(scores, j -> evenness(here[j], pieces.size()) * there[j]);
      Set<List<Integer>> seen = new HashSet<>();
      List<PieceSet> parts = new ArrayList<>();
      for (int j = highest(scores); scores[j] > 0 && seen.size() < TRIES; j = highest(scores)) {
        scores[j] = 0;
        long[] bits = members.get(j).on(side);
        PieceSet own = pieces.within(bits);
        if (seen.add(List.of(here[j], own.first()))) {
          Collections.addAll(parts, own, pieces.without(bits));
        }
      }
      // No cut is dearer than this one, so each part has at most 7/8 of the pairs left.
      long[] half = pieces.lowest(pieces.size() / 2);
      Collections.addAll(parts, pieces.within(half), pieces.without(half));
      double[] costs = costs(goal, side, parts, here);
      for (int part = 0; part < costs.length; part += 2) {
        cuts.add(new Cut(side, parts.get(part + 1), costs[part] + costs[part + 1]));
      }
    }
    return cuts.stream().min(Comparator.comparingDouble(Cut::cost)).orElseThrow();
  }

  private static int[] counts(Goal goal, Side side) {
    return goal.members().stream().mapToInt(one -> goal.on(side).countIn(one.on(side))).toArray();
  }

  /** A part counts for its size up to two thirds of the whole, and then for less. */
  private static double evenness(int part, int whole) {
    return part == whole ? 0 : Math.min(part, whole - part / 2.0);
  }

  private static int highest(double[] scores) {
    int best = 0;
    for (int j = 1; j < scores.length; j++) {
      best = scores[j] > scores[best] ? j : best;
    }
    return best;
  }

  /**
   * The cost of each of some parts of a side. The members' bits do not fit in a cache, so each
   * member is held against all the parts at once.
   *
   * @param counts for each member, on how many of the goal's pieces it is on that side
   */
  private static double[] costs(Goal goal, Side side, List<PieceSet> parts, int[] counts) {
    List<List<long[]>> served = new ArrayList<>();
    parts.forEach(part -> served.add(new ArrayList<>()));
    List<long[]> servedInAll = new ArrayList<>();
    for (int j = 0; j < counts.length; j++) {
      Member member = goal.members().get(j);
      if (counts[j] == goal.on(side).size()) {
        servedInAll.add(member.on(side.opposite()));
        continue;
      }
      for (int part = 0; part < parts.size(); part++) {
        if (counts[j] >= parts.get(part).size() && parts.get(part).isIn(member.on(side))) {
          served.get(part).add(member.on(side.opposite()));
        }
      }
    }
    PieceSet open = goal.on(side.opposite()).withoutAny(servedInAll);
    double[] costs = new double[parts.size()];
    for (int part = 0; part < costs.length; part++) {
      double pairs = (double) parts.get(part).size() * open.withoutAny(served.get(part)).size();
      costs[part] = pairs * Math.sqrt(Math.sqrt(pairs));
    }
    return costs;
  }
}
