package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.trees.BspNode;
import dev.cpwl.check.trees.Fragment;
import dev.cpwl.check.trees.Subtree;
import dev.cpwl.model.Budget;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds a binary space partition greedily from the top down, with some regions' own facets as its
 * hyperplanes, until few labels are left in each cell. The checker takes each split as it is made.
 *
 * <p>A node has an allowance of leaves that its children share, which bounds the tree's size where
 * regions are hard to separate. Only a node for which no leaf is found is split beyond that. No
 * path takes a hyperplane twice, so the splitting stops.
 */
final class BspBuilder<L> {
  private static final String STAGE = "building the search";

  /** The subtrees at this depth are built in parallel. Above it, the fragments are. */
  private static final int TASK_DEPTH = 6;

  /** One task in this many foretells the work of all. */
  private static final int SAMPLE_STRIDE = 25;

  /** Samples guide the splits down to this depth, and no tree is deeper than twice that. */
  private static final int GUIDED_DEPTH = 64;

  /** One of the checker's nodes, with the hyperplanes that lead to it and its allowance. */
  private record OpenNode(
      BspNode checked, List<SampledFragment> fragments, List<Row> path, int leaves, int failures) {
    /** The same with provers of its own, whose linear programs are charged to a limit. */
    OpenNode under(WorkLimit work) {
      return new OpenNode(
          checked, fragments.stream().map(own -> own.under(work)).toList(), path, leaves, failures);
    }

    /** The same after a failure to find a leaf, which earns it one more split. */
    OpenNode failed(List<SampledFragment> others) {
      return new OpenNode(checked, others, path, 2, failures + 1);
    }

    /** The same, with its parent's failure forgiven if the split has left a fragment behind. */
    OpenNode after(OpenNode parent) {
      return fragments.size() < parent.fragments.size()
          ? new OpenNode(checked, fragments, path, leaves, parent.failures)
          : this;
    }
  }

  private record Children(Subtree.PendingSplit fork, OpenNode below, OpenNode above) {}

  /** Some node has no leaf, and no hyperplane left to split it by. */
  private static final class Stuck extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final LeafBuilder<L> leaves;
  private final Budget budget;

  BspBuilder(LeafBuilder<L> leaves, Budget budget) {
    this.leaves = leaves;
    this.budget = budget;
  }

  /**
   * A tree with about as many leaves as are allowed, or fewer; empty if some node has no leaf.
   *
   * @param settlesTies whether a region that only touches a hyperplane must be shown to
   */
  Optional<Subtree<L>> build(
      BspNode root,
      List<SampledRegion> regions,
      WorkLimit work,
      boolean settlesTies,
      int allowance) {
    double[] weights = SampledRegion.weights(regions);
    List<SampledFragment> whole = new ArrayList<>();
    for (SampledRegion region : regions) {
      Fragment fragment = root.fragments().get(region.index());
      whole.add(
          new SampledFragment(
              region,
              new FragmentProver(fragment, work, settlesTies),
              region.samples(),
              weights[region.index()]));
    }
    List<OpenNode> tasks = new ArrayList<>();
    Function<List<Subtree<L>>, Subtree<L>> top =
        plan(new OpenNode(root, whole, List.of(), allowance, 0), tasks);
    try {
      return Optional.of(top.apply(growAll(tasks, work)));
    } catch (Stuck e) {
      return Optional.empty();
    }
  }

  /** The tasks' subtrees. A sample of the tasks goes first, under a limit of its own. */
  private List<Subtree<L>> growAll(List<OpenNode> tasks, WorkLimit work) {
    List<Integer> order =
        IntStream.range(0, tasks.size())
            .boxed()
            .sorted(Comparator.comparing(i -> i % SAMPLE_STRIDE != 0))
            .toList();
    WorkLimit sample =
        work.forSample(
            Math.max(
                sampleShare(tasks, OpenNode::leaves),
                sampleShare(tasks, node -> node.fragments.size())));
    for (int i = 0; i < tasks.size(); i++) {
      tasks.set(i, tasks.get(i).under(i % SAMPLE_STRIDE == 0 ? sample : work));
    }
    // A finished task lets go of its fragments.
    OpenNode done = new OpenNode(tasks.get(0).checked, List.of(), List.of(), 0, 0);
    List<Subtree<L>> grown =
        budget.map(STAGE, order.size(), k -> grow(tasks.set(order.get(k), done)));
    return IntStream.range(0, order.size()).mapToObj(i -> grown.get(order.indexOf(i))).toList();
  }

  private static double sampleShare(List<OpenNode> tasks, ToIntFunction<OpenNode> size) {
    double sampled =
        IntStream.iterate(0, i -> i < tasks.size(), i -> i + SAMPLE_STRIDE)
            .map(i -> size.applyAsInt(tasks.get(i)))
            .sum();
    return sampled / Math.max(1, tasks.stream().mapToInt(size).sum());
  }

  /** Makes the first splits, and gives the way to put the tasks' subtrees under them. */
  private Function<List<Subtree<L>>, Subtree<L>> plan(OpenNode node, List<OpenNode> tasks) {
    Optional<Row> plane = node.path.size() < TASK_DEPTH ? guidedChoice(node) : Optional.empty();
    if (plane.isEmpty()) {
      int task = tasks.size();
      tasks.add(node);
      return subtrees -> subtrees.get(task);
    }
    Children children = split(node, plane.get(), true);
    Subtree.PendingSplit fork = children.fork;
    Function<List<Subtree<L>>, Subtree<L>> below = plan(children.below, tasks);
    Function<List<Subtree<L>>, Subtree<L>> above = plan(children.above, tasks);
    return subtrees -> fork.join(below.apply(subtrees), above.apply(subtrees));
  }

  private Subtree<L> grow(OpenNode given) {
    OpenNode node = given;
    Optional<Row> plane = guidedChoice(node);
    if (plane.isEmpty()) {
      Optional<Subtree<L>> leaf = leaves.leaf(node.checked, node.fragments, node.failures);
      if (leaf.isPresent()) {
        return leaf.get();
      }
      node = given.failed(given.fragments);
      plane = guidedChoice(node);
    }
    if (plane.isEmpty()) {
      node =
          given.failed(given.fragments.stream().map(SampledFragment::withExactFallback).toList());
      Optional<Subtree<L>> leaf = leaves.leaf(node.checked, node.fragments, node.failures);
      if (leaf.isPresent()) {
        return leaf.get();
      }
      Children forced = split(node, forcedChoice(node).orElseThrow(Stuck::new), false);
      return forced.fork.join(grow(forced.below.after(given)), grow(forced.above.after(given)));
    }
    Children children = split(node, plane.get(), false);
    return children.fork.join(grow(children.below), grow(children.above));
  }

  private Optional<Row> guidedChoice(OpenNode node) {
    budget.check();
    List<SampledFragment> weighty = weighty(node.fragments);
    if (node.leaves < 2 || node.path.size() >= GUIDED_DEPTH || surplus(weighty) == 0) {
      return Optional.empty();
    }
    return new HyperplaneChoice(weighty, leaves).best().filter(row -> !node.path.contains(row));
  }

  /**
   * The facet that leaves most fragments behind, of those that some fragment is beyond. A region's
   * fragments reach across its own facets, so a hole in the domain holds slivers of all the regions
   * round it. Only a facet that is pushed out parts them.
   */
  private Optional<Row> forcedChoice(OpenNode node) {
    Optional<Row> best = Optional.empty();
    long most = 0;
    int count = node.path.size() < 2 * GUIDED_DEPTH ? node.fragments.size() : 0;
    for (int k = 0; k < count && most <= count; k++) {
      for (Row plane : node.fragments.get(k).boundaries()) {
        budget.check();
        if (node.path.stream().noneMatch(used -> Arrays.equals(used.entries(), plane.entries()))) {
          long below = countBelow(node, plane);
          long score = below == count ? 0 : (below + 1) * (countBelow(node, plane.negate()) + 1);
          best = score > most ? Optional.of(plane) : best;
          most = Math.max(most, score);
        }
      }
    }
    return best;
  }

  private static long countBelow(OpenNode node, Row plane) {
    return node.fragments.stream().filter(fragment -> fragment.prover().staysBelow(plane)).count();
  }

  private Children split(OpenNode node, Row chosen, boolean inParallel) {
    Row plane = normalized(oriented(chosen, node.fragments));
    int count = node.fragments.size();
    IntFunction<FragmentProver.Sides> find = k -> node.fragments.get(k).sides(plane);
    List<FragmentProver.Sides> sides =
        inParallel
            ? budget.map(STAGE, count, find)
            : IntStream.range(0, count).mapToObj(find).toList();
    BspNode.Split split =
        node.checked.split(plane, sides.stream().map(FragmentProver.Sides::separation).toList());
    List<SampledFragment> below = parts(node, sides, split.below(), plane);
    List<SampledFragment> above = parts(node, sides, split.above(), plane.negate());
    double lower = claim(below);
    int share = 1 + (int) Math.round((node.leaves - 2) * (lower / (lower + claim(above))));
    List<Row> path = Stream.concat(node.path.stream(), Stream.of(chosen)).toList();
    return new Children(
        split.fork(),
        new OpenNode(split.below(), below, path, share, node.failures),
        new OpenNode(split.above(), above, path, node.leaves - share, node.failures));
  }

  /** Pairs a child's fragments with its parent's. Both are in the order of their regions. */
  private static List<SampledFragment> parts(
      OpenNode parent, List<FragmentProver.Sides> sides, BspNode child, Row side) {
    List<SampledFragment> parts = new ArrayList<>(child.fragments().size());
    int k = 0;
    for (Fragment part : child.fragments()) {
      while (parent.fragments.get(k).region().index() != part.region()) {
        k++;
      }
      SampledFragment whole = parent.fragments.get(k).with(sides.get(k).samples());
      parts.add(part == whole.fragment() ? whole : whole.part(part, side));
    }
    return parts;
  }

  /** A test of one input is exact, so it faces the side that should have the points on it. */
  private Row oriented(Row plane, List<SampledFragment> fragments) {
    if (IntStream.range(0, plane.dimension()).filter(i -> plane.image(i) != 0).count() > 1) {
      return plane;
    }
    boolean owned =
        weighty(fragments).stream()
            .filter(fragment -> leaves.ownsFacets(fragment.region().index()))
            .map(SampledFragment::samples)
            .anyMatch(samples -> Math.abs(samples.highest(plane, true)) <= samples.error(plane));
    return owned ? plane.negate() : plane;
  }

  /** The same integers over another denominator: a power of 2, or else the only weight. */
  private static Row normalized(Row plane) {
    BigInteger[] entries = plane.entries();
    List<BigInteger> weights =
        Arrays.stream(entries, 0, plane.dimension())
            .filter(weight -> weight.signum() != 0)
            .map(BigInteger::abs)
            .toList();
    int bits = weights.stream().mapToInt(BigInteger::bitLength).max().orElseThrow();
    return Row.of(entries, weights.size() == 1 ? weights.get(0) : BigInteger.ONE.shiftLeft(bits));
  }

  private static List<SampledFragment> weighty(List<SampledFragment> fragments) {
    return fragments.stream().filter(fragment -> fragment.weight() > 0).toList();
  }

  /** A child's claim on the allowance grows with its labels, and with how often it is visited. */
  private double claim(List<SampledFragment> fragments) {
    List<SampledFragment> weighty = weighty(fragments);
    double weight = weighty.stream().mapToDouble(SampledFragment::weight).sum();
    return Double.MIN_NORMAL + surplus(weighty) * Math.sqrt(weight);
  }

  /** How many more labels there are than a leaf holds for free. */
  private long surplus(List<SampledFragment> fragments) {
    long surplus = 0;
    int[] labels = new int[fragments.size()];
    for (int column = 0; column < leaves.columns(); column++) {
      for (int i = 0; i < labels.length; i++) {
        labels[i] = leaves.label(fragments.get(i).region().index(), column);
      }
      Arrays.sort(labels);
      int distinct = 0;
      for (int i = 0; i < labels.length; i++) {
        distinct += labels[i] != (i == 0 ? LeafBuilder.ANY : labels[i - 1]) ? 1 : 0;
      }
      surplus += Math.max(0, distinct - leaves.freeLabels());
    }
    return surplus;
  }
}
