package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Where each of some members is above an output, and where below it, on the patches of a leaf. The
 * clouds give a first guess, which errs towards yes. A guess is proved only when it is relied on.
 */
final class Comparisons {
  private final SiteLaws laws;
  private final List<Patch> patches;
  private final double[] slacks;
  private final Row[] members;

  /** For below and above, then per member, a bit for each patch. */
  private final BitSet[][] guessed;

  private final BitSet[][] proved;

  /** Takes the members by their numbers, and for each patch the slack of its comparisons. */
  Comparisons(SiteLaws laws, int[] numbers, List<Patch> patches, double[] slacks) {
    this.laws = laws;
    this.patches = patches;
    this.slacks = slacks;
    this.members = new Row[numbers.length];
    this.guessed = new BitSet[2][numbers.length];
    this.proved = new BitSet[2][numbers.length];
    for (int m = 0; m < numbers.length; m++) {
      members[m] = laws.form(numbers[m]);
      for (int side = 0; side < 2; side++) {
        guessed[side][m] = new BitSet(patches.size());
        proved[side][m] = new BitSet(patches.size());
      }
    }
    double[][] columns = new double[laws.form(0).dimension() + 1][members.length];
    for (int i = 0; i < columns.length; i++) {
      for (int m = 0; m < members.length; m++) {
        columns[i][m] = members[m].image(i);
      }
    }
    for (int p = 0; p < patches.size(); p++) {
      guess(p, columns);
    }
  }

  /** Takes the members' weights input by input, so that the loops over members are vectorised. */
  private void guess(int patch, double[][] columns) {
    Cloud cloud = patches.get(patch).cloud();
    Row law = lawOf(patch);
    double[] lowest = new double[members.length];
    double[] highest = new double[members.length];
    double[] rises = new double[members.length];
    for (int k = 0; k < cloud.size(); k++) {
      double[] point = cloud.point(k);
      Arrays.fill(rises, -law.estimateAt(point));
      for (int i = 0; i < columns.length; i++) {
        Clouds.addTimes(i < point.length ? point[i] : 1, columns[i], rises);
      }
      widen(lowest, highest, rises);
    }
    for (int m = 0; m < members.length; m++) {
      double margin =
          slacks[patch] > 0 ? slacks[patch] : cloud.doubt(law) + cloud.doubt(members[m]);
      if (!(highest[m] > margin)) {
        guessed[0][m].set(patch);
      }
      if (!(lowest[m] < -margin)) {
        guessed[1][m].set(patch);
      }
    }
  }

  private static void widen(double[] lowest, double[] highest, double[] values) {
    for (int m = 0; m < values.length; m++) {
      lowest[m] = Math.min(lowest[m], values[m]);
      highest[m] = Math.max(highest[m], values[m]);
    }
  }

  private Row lawOf(int patch) {
    return laws.law(patches.get(patch).site());
  }

  /** The patches on which a member may be above the output, or below it. */
  BitSet guess(int member, boolean above) {
    return guessed[above ? 1 : 0][member];
  }

  boolean isProved(int member, boolean above, int patch) {
    return proved[above ? 1 : 0][member].get(patch);
  }

  /** Whether a member is proved above the output on a patch, or below. If not, the guess falls. */
  boolean holds(int member, boolean above, int patch) {
    if (!guess(member, above).get(patch) || isProved(member, above, patch)) {
      return isProved(member, above, patch);
    }
    Row lower = above ? lawOf(patch) : members[member];
    Row higher = above ? members[member] : lawOf(patch);
    boolean holds = patches.get(patch).isAtMost(lower, higher, slacks[patch]);
    guess(member, above).set(patch, holds);
    proved[above ? 1 : 0][member].set(patch, holds);
    return holds;
  }

  /** A point of a patch where the min of some members seems above the output, unless none is. */
  Optional<double[]> overshoot(BitSet term, int patch) {
    AdvisedCell over =
        patches
            .get(patch)
            .cell()
            .cut(
                term.stream()
                    .mapToObj(
                        m -> new HalfSpace(lawOf(patch).minus(members[m]), -slacks[patch], true))
                    .toList());
    boolean none =
        patches.get(patch).isRough(slacks[patch]) ? over.isPlainlyEmpty() : over.isEmpty();
    return none ? Optional.empty() : Optional.of(over.estimateCentre());
  }

  /** How far a member is past the slack above a patch's law, at a point. */
  double excess(int member, int patch, double[] point) {
    return members[member].estimateAt(point) - lawOf(patch).estimateAt(point) - slacks[patch];
  }
}
