package dev.cpwl.synthesis.lattice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A subproblem's pieces on one side, in two parts. The splits that are tried follow the members
 * that serve the most pairs of pieces, since such a member is then {@link Subproblem#safe safe} in
 * one part.
 *
 * @param rest the part that is left when the member's own is taken
 * @param cost the pairs that each part's safe members leave, to a power that favours even parts
 */
record SubproblemSplit(Dominance side, PieceSet rest, double cost) {
  /** The members that are tried on each side. More gain under 1% of the neurons. */
  private static final int TRIES = 16;

  /** The cheapest split that is found on some sides, each of two pieces or more. */
  static SubproblemSplit cheapest(Subproblem problem, List<Dominance> sides) {
    List<Member> members = problem.members();
    int[] above = counts(problem, Dominance.ABOVE);
    int[] below = counts(problem, Dominance.BELOW);
    List<SubproblemSplit> splits = new ArrayList<>();
    for (Dominance side : sides) {
      PieceSet pieces = problem.on(side);
      int[] here = side == Dominance.ABOVE ? above : below;
      int[] there = side == Dominance.ABOVE ? below : above;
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
      // No split is dearer than this one, so each part has at most 7/8 of the pairs left.
      long[] half = pieces.lowest(pieces.size() / 2);
      Collections.addAll(parts, pieces.within(half), pieces.without(half));
      double[] costs = costs(problem, side, parts, here);
      for (int part = 0; part < costs.length; part += 2) {
        splits.add(new SubproblemSplit(side, parts.get(part + 1), costs[part] + costs[part + 1]));
      }
    }
    return splits.stream().min(Comparator.comparingDouble(SubproblemSplit::cost)).orElseThrow();
  }

  private static int[] counts(Subproblem problem, Dominance side) {
    return problem.members().stream()
        .mapToInt(one -> problem.on(side).countIn(one.on(side)))
        .toArray();
  }

  /**
   * Scores a part by its size up to two thirds of the whole, and lower from there, since it leaves
   * little.
   */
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
   * @param counts for each member, on how many of the subproblem's pieces it is on that side
   */
  private static double[] costs(
      Subproblem problem, Dominance side, List<PieceSet> parts, int[] counts) {
    List<List<long[]>> served = new ArrayList<>();
    parts.forEach(part -> served.add(new ArrayList<>()));
    List<long[]> servedInAll = new ArrayList<>();
    for (int j = 0; j < counts.length; j++) {
      Member member = problem.members().get(j);
      if (counts[j] == problem.on(side).size()) {
        servedInAll.add(member.on(side.opposite()));
        continue;
      }
      for (int part = 0; part < parts.size(); part++) {
        if (counts[j] >= parts.get(part).size() && parts.get(part).isIn(member.on(side))) {
          served.get(part).add(member.on(side.opposite()));
        }
      }
    }
    PieceSet open = problem.on(side.opposite()).withoutAny(servedInAll);
    double[] costs = new double[parts.size()];
    for (int part = 0; part < costs.length; part++) {
      double pairs = (double) parts.get(part).size() * open.withoutAny(served.get(part)).size();
      costs[part] = pairs * Math.sqrt(Math.sqrt(pairs));
    }
    return costs;
  }
}
