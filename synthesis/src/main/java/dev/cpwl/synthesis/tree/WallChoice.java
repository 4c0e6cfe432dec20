package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Chooses the wall to split a cell by, from the patches' clouds. A search among k kinds takes about
 * log k more steps, so the best wall of a sample is the one with the least expected log k after it.
 */
final class WallChoice {
  /** So many walls are tried for each input, and more in the few largest cells. */
  private static final int CANDIDATES = 24;

  /** More inputs than these earn no more candidates, each of which costs their square. */
  private static final int MAX_INPUTS = 6;

  /** A cell with more patches is judged on this many. */
  private static final int SAMPLE = 96;

  private final List<Patch> patches;
  private final List<Patch> sample;
  private final SplittableRandom random;

  /** Per patch of the sample, its kinds, numbered from 0 over all columns. */
  private final int[][] kinds;

  private final int kindCount;
  private final Clouds clouds;
  private final double[] shares;

  /** Takes patches that have some weight. */
  WallChoice(List<Patch> patches, Leaves<?> leaves) {
    this.patches = patches;
    this.random = new SplittableRandom(31L * patches.size() + patches.get(0).site().index());
    this.sample =
        patches.size() <= SAMPLE
            ? patches
            : random.ints(SAMPLE, 0, patches.size()).mapToObj(patches::get).toList();
    Map<Long, Integer> numbers = new HashMap<>();
    this.kinds = new int[sample.size()][leaves.columns()];
    for (int i = 0; i < kinds.length; i++) {
      for (int column = 0; column < leaves.columns(); column++) {
        int kind = leaves.kind(sample.get(i).site(), column);
        long key = (long) kind * leaves.columns() + column;
        kinds[i][column] =
            kind == Leaves.ANY ? -1 : numbers.computeIfAbsent(key, k -> numbers.size());
      }
    }
    this.kindCount = numbers.size();
    this.clouds = new Clouds(sample.stream().map(Patch::cloud).toList(), inputs());
    this.shares = new double[sample.size()];
  }

  /** A wall that seems to keep some patch off some side, if one is found. */
  Optional<Row> best() {

    int wanted =
        CANDIDATES
            * Math.min(inputs(), MAX_INPUTS)
            * Math.min(8, 1 + patches.size() / (4 * SAMPLE));
    List<Row> walls = new ArrayList<>();
    sample.forEach(patch -> walls.addAll(patch.site().walls()));
    Optional<Row> best = Optional.empty();
    double least = Double.POSITIVE_INFINITY;
    for (int left = walls.size(), tried = 0; left > 0 && tried < wanted; left--) {
      int pick = random.nextInt(left);
      Row wall = walls.set(pick, walls.get(left - 1));
      double cost = cost(wall);
      tried += Double.isFinite(cost) ? 1 : 0;
      if (cost < least) {
        least = cost;
        best = Optional.of(wall);
      }
    }
    return best;
  }

  private int inputs() {
    return patches.get(0).cell().zero().dimension();
  }

  private double cost(Row wall) {
    clouds.sharesAbove(wall, shares);
    Side below = new Side();
    Side above = new Side();
    for (int i = 0; i < kinds.length; i++) {
      below.add(i, 1 - shares[i]);
      above.add(i, shares[i]);
    }
    int fewer = Math.min(below.count, above.count);
    return fewer == 0 || fewer == kinds.length
        ? Double.POSITIVE_INFINITY
        : below.cost() + above.cost();
  }

  /** What lands on one side. */
  private final class Side {
    private final boolean[] seen = new boolean[kindCount];
    private int count;
    private int distinct;
    private double weight;

    void add(int patch, double share) {
      if (share > 0) {
        count++;
        weight += share * sample.get(patch).weight();
        for (int kind : kinds[patch]) {
          if (kind >= 0 && !seen[kind]) {
            seen[kind] = true;
            distinct++;
          }
        }
      }
    }

    /** Fewer patches count for a little, so that there is progress while the kinds stay mixed. */
    double cost() {
      return weight * (StrictMath.log(Math.max(distinct, 1)) + StrictMath.log(count) / 8);
    }
  }
}
