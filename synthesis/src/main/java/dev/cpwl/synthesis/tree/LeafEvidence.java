package dev.cpwl.synthesis.tree;

import dev.cpwl.check.circuits.LatticeForm;
import dev.cpwl.check.circuits.LatticeProof;
import dev.cpwl.check.polyhedra.Farkas;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Collects the certificates that a leaf's lattice form rests on, from the comparisons that chose
 * it. On each fragment, every term has a member below the output, and some term has all above it.
 */
final class LeafEvidence {
  private final LatticeForm form;
  private final Comparisons known;
  private final OutputClamp clamp;

  /** The members of each term of the form, by their places in the comparisons. */
  private final List<int[]> terms = new ArrayList<>();

  /**
   * Takes the clamped form of some terms.
   *
   * @param known its members start with the floors, and then the ceilings
   */
  LeafEvidence(LatticeForm form, List<BitSet> unclamped, Comparisons known, OutputClamp clamp) {
    this.form = form;
    this.known = known;
    this.clamp = clamp;
    for (BitSet term : unclamped) {
      terms.add(
          IntStream.concat(term.stream(), IntStream.range(clamp.floors(), clamp.size())).toArray());
    }
    IntStream.range(0, clamp.floors()).forEach(floor -> terms.add(new int[] {floor}));
  }

  /** The evidence on one fragment, if it is complete. */
  Optional<LatticeProof> on(int fragment) {
    List<LatticeProof.Fact> notAbove = new ArrayList<>();
    // By node, since a floor or ceiling that a term has as its own member is two nodes of the form.
    BitSet cited = new BitSet();
    for (int t = 0; t < terms.size(); t++) {
      int place = placeOfMemberBelow(t, cited, fragment);
      if (place < 0) {
        List<LatticeProof.Fact> joint = known.jointly(form, nodeOf(t), fragment).facts();
        if (joint.isEmpty()) {
          return Optional.empty();
        }
        notAbove.addAll(joint);
      } else if (!cited.get(nodeOf(t, place))) {
        cited.set(nodeOf(t, place));
        cite(t, place, false, fragment, notAbove);
      }
    }
    for (int t = 0; t < terms.size(); t++) {
      if (reaches(terms.get(t), fragment)) {
        List<LatticeProof.Fact> notBelow = new ArrayList<>();
        for (int place = 0; place < terms.get(t).length; place++) {
          cite(t, place, true, fragment, notBelow);
        }
        return Optional.of(new LatticeProof(notAbove, notBelow));
      }
    }
    return Optional.empty();
  }

  private boolean reaches(int[] term, int fragment) {
    for (int member : term) {
      if (!isProved(member, true, fragment)) {
        return false;
      }
    }
    return true;
  }

  /** One that is cited already, or else one that is proved, or else -1. */
  private int placeOfMemberBelow(int t, BitSet cited, int fragment) {
    int[] term = terms.get(t);
    int found = -1;
    for (int place = 0; place < term.length; place++) {
      if (cited.get(nodeOf(t, place))) {
        return place;
      }
      found = found < 0 && isProved(term[place], false, fragment) ? place : found;
    }
    return found;
  }

  private int nodeOf(int term) {
    return form.operand(form.size() - 1, term);
  }

  private int nodeOf(int term, int place) {
    return form.operand(nodeOf(term), place);
  }

  private void cite(int term, int place, boolean above, int fragment, List<LatticeProof.Fact> to) {
    int node = nodeOf(term, place);
    for (Farkas certificate : certificates(terms.get(term)[place], above, fragment)) {
      to.add(new LatticeProof.MemberBound(node, certificate));
    }
  }

  private boolean isProved(int member, boolean above, int fragment) {
    return isClamp(member, above) || known.isProved(member, above, fragment);
  }

  /** A floor is below the output on a whole region, and a ceiling above it. */
  private boolean isClamp(int member, boolean above) {
    return member < clamp.size() && above == (member >= clamp.floors());
  }

  private List<Farkas> certificates(int member, boolean above, int fragment) {
    return isClamp(member, above)
        ? List.of(clamp.certificate(member, known.region(fragment)))
        : known.certificates(member, above, fragment);
  }
}
