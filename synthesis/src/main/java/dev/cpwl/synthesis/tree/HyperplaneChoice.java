package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Chooses the hyperplane to split a node by, from its fragments' sample points. A search among k
 * labels takes about log k more steps, so the best candidate has the least expected log k after it.
 */
final class HyperplaneChoice {
  /** So many candidates are tried for each input, and more in the few largest nodes. */
  private static final int CANDIDATES = 12;

  /** More inputs than these earn no more candidates, each of which costs their square. */
  private static final int MAX_INPUTS = 6;

  /** A node with more fragments is judged on this many. */
  private static final int SAMPLE = 96;

  private final List<SampledFragment> fragments;
  private final List<SampledFragment> sample;
  private final SplittableRandom random;

  /** Per fragment of the sample, its labels, numbered from 0 over all columns. */
  private final int[][] labels;

  private final int labelCount;
  private final SampleMatrix points;
  private final double[] shares;

  /** Takes fragments that have some weight. */
  HyperplaneChoice(List<SampledFragment> fragments, LeafBuilder<?> leaves) {
    this.fragments = fragments;
    this.random = new SplittableRandom(31L * fragments.size() + fragments.get(0).region().index());
    this.sample =
        fragments.size() <= SAMPLE
            ? fragments
            : random.ints(SAMPLE, 0, fragments.size()).mapToObj(fragments::get).toList();
    Map<Long, Integer> numbers = new HashMap<>();
    this.labels = new int[sample.size()][leaves.columns()];
    for (int i = 0; i < labels.length; i++) {
      for (int column = 0; column < leaves.columns(); column++) {
        int label = leaves.label(sample.get(i).region().index(), column);
        long key = (long) label * leaves.columns() + column;
        labels[i][column] =
            label == LeafBuilder.ANY ? -1 : numbers.computeIfAbsent(key, k -> numbers.size());
      }
    }
    this.labelCount = numbers.size();
    this.points =
        new SampleMatrix(sample.stream().map(SampledFragment::samples).toList(), inputs());
    this.shares = new double[sample.size()];
  }

  /** A hyperplane that seems to keep some fragment off some side, if one is found. */
  Optional<Row> best() {
    int wanted =
        CANDIDATES
            * Math.min(inputs(), MAX_INPUTS)
            * Math.min(8, 1 + fragments.size() / (4 * SAMPLE));
    List<Row> candidates = new ArrayList<>();
    sample.forEach(fragment -> candidates.addAll(fragment.region().hyperplanes()));
    Optional<Row> best = Optional.empty();
    double least = Double.POSITIVE_INFINITY;
    for (int left = candidates.size(), tried = 0; left > 0 && tried < wanted; left--) {
      int pick = random.nextInt(left);
      Row plane = candidates.set(pick, candidates.get(left - 1));
      double cost = cost(plane);
      tried += Double.isFinite(cost) ? 1 : 0;
      if (cost < least) {
        least = cost;
        best = Optional.of(plane);
      }
    }
    return best;
  }

  private int inputs() {
    return fragments.get(0).region().cell().dimension();
  }

  private double cost(Row plane) {
    points.sharesAbove(plane, shares);
    SideTally below = new SideTally();
    SideTally above = new SideTally();
    for (int i = 0; i < labels.length; i++) {
      below.add(i, 1 - shares[i]);
      above.add(i, shares[i]);
    }
    int fewer = Math.min(below.count, above.count);
    return fewer == 0 || fewer == labels.length
        ? Double.POSITIVE_INFINITY
        : below.cost() + above.cost();
  }

  /** What lands on one side. */
  private final class SideTally {
    private final boolean[] seen = new boolean[labelCount];
    private int count;
    private int distinct;
    private double weight;

    void add(int fragment, double share) {
      if (share > 0) {
        count++;
        weight += share * sample.get(fragment).weight();
        for (int label : labels[fragment]) {
          if (label >= 0 && !seen[label]) {
            seen[label] = true;
            distinct++;
          }
        }
      }
    }

    /**
     * Fewer fragments count too: each costs the proof some linear programs, and there must be
     * progress while the labels stay mixed.
     */
    double cost() {
      return weight * (StrictMath.log(Math.max(distinct, 1)) + StrictMath.log(count) / 2);
    }
  }
}
