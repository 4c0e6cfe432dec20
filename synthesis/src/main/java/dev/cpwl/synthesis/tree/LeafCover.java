package dev.cpwl.synthesis.tree;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Finds a small max of mins for one output on the fragments of a leaf, by greedy set cover. A term
 * <em>reaches</em> a fragment if all its members are above the output there, and is <em>valid</em>
 * if its min is nowhere above it. Valid terms that between them reach every fragment are the
 * output.
 *
 * <p>Members and fragments go by their places in the comparisons. The floors come first, and are
 * terms already; then the ceilings, which every term has.
 */
final class LeafCover {
  private final Comparisons known;
  private final int fragments;
  private final int floors;
  private final int firstMap;
  private final int members;

  /** Takes the number of floors, and that of floors and ceilings together. */
  LeafCover(Comparisons known, int floors, int bounds) {
    this.known = known;
    this.fragments = known.fragments();
    this.floors = floors;
    this.firstMap = bounds;
    this.members = known.members();
  }

  /**
   * The terms; empty if some fragment has none. They have a floor or a ceiling only where there
   * would otherwise be no term, or no member.
   */
  Optional<List<BitSet>> terms() {
    BitSet unreached = all();
    for (int floor = 0; floor < floors; floor++) {
      BitSet term = new BitSet();
      term.set(floor);
      unreached.andNot(reached(term, unreached));
    }
    List<BitSet> terms = new ArrayList<>();
    List<BitSet> served = new ArrayList<>();
    while (!unreached.isEmpty()) {
      Optional<BitSet> term = termFor(unreached.nextSetBit(0), unreached);
      if (term.isEmpty()) {
        return Optional.empty();
      }
      terms.add(term.get());
      served.add(reached(term.get(), unreached));
      unreached.andNot(served.get(served.size() - 1));
    }
    dropSpareTerms(terms, served);
    if (terms.isEmpty()) {
      return Optional.of(List.of(BitSet.valueOf(new long[] {1})));
    }
    terms.stream().filter(BitSet::isEmpty).forEach(term -> term.set(floors));
    return Optional.of(terms);
  }

  private BitSet all() {
    BitSet all = new BitSet();
    all.set(0, fragments);
    return all;
  }

  /** Those of some fragments that a term seems to reach. */
  private BitSet guessReached(BitSet term, BitSet among) {
    BitSet reached = (BitSet) among.clone();
    term.stream().forEach(member -> reached.and(known.guess(member, true)));
    return reached;
  }

  private BitSet reached(BitSet term, BitSet among) {
    BitSet reached = guessReached(term, among);
    for (int p = reached.nextSetBit(0); p >= 0; p = reached.nextSetBit(p + 1)) {
      for (int m = term.nextSetBit(0); m >= 0 && reached.get(p); m = term.nextSetBit(m + 1)) {
        reached.set(p, known.holds(m, true, p));
      }
    }
    return reached;
  }

  /** A valid term that reaches a fragment, and many of the other wanted ones. */
  private Optional<BitSet> termFor(int fragment, BitSet wanted) {
    BitSet term = new BitSet();
    for (int checked = 0; checked < fragments; ) {
      extend(term, fragment, wanted);
      if (checked == 0) {
        dropSpareMembers(term);
      }
      while (checked < fragments && isBelow(term, checked)) {
        checked++;
      }
      if (checked < fragments && !canCover(checked, fragment)) {
        if (!mix(term, fragment, checked)) {
          return Optional.empty();
        }
        checked++;
      }
    }
    return Optional.of(term);
  }

  /** The fragments on which no member of a term, and no ceiling, seems below the output. */
  private BitSet uncovered(BitSet term) {
    BitSet uncovered = all();
    for (int m = floors; m < members; m++) {
      if (m < firstMap || term.get(m)) {
        uncovered.andNot(known.guess(m, false));
      }
    }
    return uncovered;
  }

  /** A greedy cover of the fragments, by members that are above one of them. */
  private void extend(BitSet term, int fragment, BitSet wanted) {
    BitSet uncovered = uncovered(term);
    BitSet kept = guessReached(term, wanted);
    BitSet scratch = new BitSet(fragments);
    while (!uncovered.isEmpty()) {
      int best = -1;
      double highest = 0;
      for (int m = firstMap; m < members; m++) {
        if (known.guess(m, true).get(fragment) && uncovered.intersects(known.guess(m, false))) {
          double reach = shared(kept, known.guess(m, true), scratch);
          double score = shared(uncovered, known.guess(m, false), scratch) * reach * reach;
          best = score > highest ? m : best;
          highest = Math.max(highest, score);
        }
      }
      if (best < 0) {
        return;
      }
      if (known.holds(best, true, fragment)) {
        term.set(best);
        uncovered.andNot(known.guess(best, false));
        kept.and(known.guess(best, true));
      }
    }
  }

  private static int shared(BitSet a, BitSet b, BitSet scratch) {
    scratch.clear();
    scratch.or(a);
    scratch.and(b);
    return scratch.cardinality();
  }

  /** Drops each member whose fragments the others cover, as happens to the early picks. */
  private void dropSpareMembers(BitSet term) {
    int left = uncovered(term).cardinality();
    for (int m = term.previousSetBit(members); m >= 0; m = term.previousSetBit(m - 1)) {
      term.clear(m);
      term.set(m, uncovered(term).cardinality() > left);
    }
  }

  /**
   * Tries the members that are proved already, then those that are cheap to prove, then the rest.
   */
  private boolean isBelow(BitSet term, int fragment) {
    return anyMember(term, m -> known.isProved(m, false, fragment))
        || anyMember(
            term, m -> known.isCheaplyBelow(m, fragment) && known.holds(m, false, fragment))
        || anyMember(term, m -> known.holds(m, false, fragment));
  }

  /** Whether a ceiling or a member of a term passes a test. */
  private boolean anyMember(BitSet term, IntPredicate test) {
    for (int m = floors; m < firstMap; m++) {
      if (test.test(m)) {
        return true;
      }
    }
    for (int m = term.nextSetBit(firstMap); m >= 0; m = term.nextSetBit(m + 1)) {
      if (test.test(m)) {
        return true;
      }
    }
    return false;
  }

  /** Whether some member seems to be below one fragment and above another. */
  private boolean canCover(int below, int above) {
    for (int m = firstMap; m < members; m++) {
      if (known.guess(m, false).get(below) && known.guess(m, true).get(above)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Adds members until the min is below on a fragment where no single one is; false if that fails.
   */
  private boolean mix(BitSet term, int fragment, int checked) {
    while (true) {
      BitSet whole = (BitSet) term.clone();
      whole.set(floors, firstMap);
      FragmentProver.JointBound joint = known.jointly(whole, checked);
      Optional<double[]> point = joint.witness();
      if (point.isEmpty()) {
        return true;
      }
      int best;
      do {
        best = -1;
        double lowest = 0;
        for (int m = firstMap; m < members; m++) {
          double excess = known.rise(m, checked, point.get()) - joint.limit();
          if (excess <= lowest && !term.get(m) && known.guess(m, true).get(fragment)) {
            best = m;
            lowest = excess;
          }
        }
      } while (best >= 0 && !known.holds(best, true, fragment));
      if (best < 0) {
        return false;
      }
      term.set(best);
    }
  }

  /** Drops each term whose fragments the later or the kept ones reach. */
  private void dropSpareTerms(List<BitSet> terms, List<BitSet> served) {
    for (int t = terms.size() - 2; t >= 0; t--) {
      BitSet left = (BitSet) served.get(t).clone();
      List<Integer> others = new ArrayList<>();
      for (int other = 0; other < terms.size(); other++) {
        if (other != t) {
          left.andNot(guessReached(terms.get(other), left));
          others.add(other);
        }
      }
      if (left.isEmpty()) {
        left.or(served.get(t));
        for (int other : others) {
          BitSet taken = reached(terms.get(other), left);
          served.get(other).or(taken);
          left.andNot(taken);
        }
        if (left.isEmpty()) {
          terms.remove(t);
          served.remove(t);
        }
      }
    }
  }
}
