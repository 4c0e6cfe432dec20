package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.trees.Plane;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.PlaneTree;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Splits space by the walls of some sites, until few kinds of site are left in each cell.
 *
 * <p>A cell carries a patch for every site that may reach it, by the rules that the checker will
 * use, so the tree is right whichever planes are chosen. A cell has an allowance of leaves that its
 * halves share, which bounds the tree's size where sites are hard to separate. Only a cell for
 * which no leaf is found is split beyond that. No path takes a plane twice, so the splitting stops.
 */
final class TreeBuilder<L> {
  /** The cells this far down are built in parallel. */
  private static final int TASK_DEPTH = 6;

  /** Choices are guided down to this depth, and no tree is deeper than twice that. */
  private static final int GUIDED_DEPTH = 64;

  /** A cell of the search, with the walls that lead to it and its allowance. */
  private record Node(List<Patch> patches, List<Row> path, int leaves, int failures) {}

  private record Cut(Affine plane, Node below, Node above) {}

  /** Some cell has no leaf, and no wall left to split it by. */
  private static final class Stuck extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Leaves<L> leaves;
  private final Budget budget;

  private TreeBuilder(Leaves<L> leaves, Budget budget) {
    this.leaves = leaves;
    this.budget = budget;
  }

  /** A tree with about as many leaves as are allowed, or fewer; empty if some cell has no leaf. */
  static <L> Optional<PlaneTree<L>> build(
      List<Patch> patches, Leaves<L> leaves, int allowance, Budget budget) {
    TreeBuilder<L> builder = new TreeBuilder<>(leaves, budget);
    List<Node> tasks = new ArrayList<>();
    Function<List<PlaneTree<L>>, PlaneTree<L>> top =
        builder.plan(new Node(patches, List.of(), allowance, 0), tasks);
    try {
      // A finished task lets go of its patches.
      Node done = new Node(List.of(), List.of(), 0, 0);
      return Optional.of(
          top.apply(
              budget.map(
                  "building the search", tasks.size(), i -> builder.grow(tasks.set(i, done)))));
    } catch (Stuck e) {
      return Optional.empty();
    }
  }

  /** Makes the first cuts, and gives the way to put the tasks' subtrees under them. */
  private Function<List<PlaneTree<L>>, PlaneTree<L>> plan(Node node, List<Node> tasks) {
    Optional<Cut> cut = node.path.size() < TASK_DEPTH ? guidedCut(node) : Optional.empty();
    if (cut.isEmpty()) {
      int task = tasks.size();
      tasks.add(node);
      return subtrees -> subtrees.get(task);
    }
    Affine plane = cut.get().plane;
    Function<List<PlaneTree<L>>, PlaneTree<L>> below = plan(cut.get().below, tasks);
    Function<List<PlaneTree<L>>, PlaneTree<L>> above = plan(cut.get().above, tasks);
    return subtrees -> new PlaneTree.Split<>(plane, below.apply(subtrees), above.apply(subtrees));
  }

  private PlaneTree<L> grow(Node node) {
    Optional<Cut> cut = guidedCut(node);
    if (cut.isEmpty()) {
      Optional<L> leaf = leaves.of(node.patches, node.failures);
      if (leaf.isPresent()) {
        return new PlaneTree.Leaf<>(leaf.get());
      }
      cut = guidedCut(new Node(node.patches, node.path, 2, node.failures + 1));
    }
    if (cut.isEmpty()) {
      List<Patch> blind = node.patches.stream().map(Patch::blind).toList();
      Optional<L> leaf = leaves.of(blind, node.failures + 1);
      if (leaf.isPresent()) {
        return new PlaneTree.Leaf<>(leaf.get());
      }
      cut = forcedCut(new Node(blind, node.path, 2, node.failures + 1));
    }
    Cut made = cut.orElseThrow(Stuck::new);
    return new PlaneTree.Split<>(made.plane, grow(made.below), grow(made.above));
  }

  private Optional<Cut> guidedCut(Node node) {
    budget.check();
    List<Patch> weighty = node.patches.stream().filter(patch -> patch.weight() > 0).toList();
    if (node.leaves < 2 || node.path.size() >= GUIDED_DEPTH || surplus(weighty) == 0) {
      return Optional.empty();
    }
    return new WallChoice(weighty, leaves)
        .best()
        .filter(wall -> !node.path.contains(wall))
        .map(wall -> cut(node, wall));
  }

  /**
   * The cut by the first wall that some patch is beyond. A site's points stray across its own
   * walls, so a hole in the domain holds slivers of all the sites round it. Only a wall that is
   * pushed out leaves them behind.
   */
  private Optional<Cut> forcedCut(Node node) {
    for (Patch owner : node.path.size() < 2 * GUIDED_DEPTH ? node.patches : List.<Patch>of()) {
      for (Row wall : owner.site().walls()) {
        budget.check();
        Row pushed = owner.pushed(wall);
        for (Row plane : owner.weight() > 0 ? List.of(wall, pushed) : List.of(pushed, wall)) {
          if (node.path.stream().noneMatch(used -> Arrays.equals(used.entries(), plane.entries()))
              && node.patches.stream()
                  .anyMatch(patch -> !patch.cell().implies(HalfSpace.of(plane)))) {
            return Optional.of(cut(node, plane));
          }
        }
      }
    }
    return Optional.empty();
  }

  private Cut cut(Node node, Row wall) {
    Row form = normalized(oriented(wall, node.patches));
    Plane plane = Plane.of(form);
    List<Patch> below = new ArrayList<>();
    List<Patch> above = new ArrayList<>();
    for (Patch patch : node.patches) {
      budget.check();
      patch.split(plane, below, above);
    }
    double lower = claim(below);
    int share = 1 + (int) Math.round((node.leaves - 2) * (lower / (lower + claim(above))));
    List<Row> path = Stream.concat(node.path.stream(), Stream.of(wall)).toList();
    return new Cut(
        form.toAffine(),
        new Node(below, path, share, node.failures),
        new Node(above, path, node.leaves - share, node.failures));
  }

  /** A wall on one input is decided exactly, so it faces the side that should have its points. */
  private Row oriented(Row wall, List<Patch> patches) {
    if (IntStream.range(0, wall.dimension()).filter(i -> wall.image(i) != 0).count() > 1) {
      return wall;
    }
    boolean owned =
        patches.stream()
            .filter(patch -> patch.weight() > 0 && leaves.ownsWalls(patch.site()))
            .map(Patch::cloud)
            .anyMatch(cloud -> !cloud.passes(wall) && cloud.touches(wall));
    return owned ? wall.negate() : wall;
  }

  /** The same integers over another denominator: a power of 2, or else the only weight. */
  private static Row normalized(Row wall) {
    BigInteger[] entries = wall.entries();
    List<BigInteger> weights =
        Arrays.stream(entries, 0, wall.dimension())
            .filter(weight -> weight.signum() != 0)
            .map(BigInteger::abs)
            .toList();
    int bits = weights.stream().mapToInt(BigInteger::bitLength).max().orElseThrow();
    return Row.of(entries, weights.size() == 1 ? weights.get(0) : BigInteger.ONE.shiftLeft(bits));
  }

  /** A side's claim on the allowance grows with its kinds, and with how often it is visited. */
  private double claim(List<Patch> patches) {
    List<Patch> weighty = patches.stream().filter(patch -> patch.weight() > 0).toList();
    double weight = weighty.stream().mapToDouble(Patch::weight).sum();
    return Double.MIN_NORMAL + surplus(weighty) * Math.sqrt(weight);
  }

  /** How many more kinds there are than a leaf holds for free. */
  private long surplus(List<Patch> patches) {
    long surplus = 0;
    int[] kinds = new int[patches.size()];
    for (int column = 0; column < leaves.columns(); column++) {
      for (int i = 0; i < kinds.length; i++) {
        kinds[i] = leaves.kind(patches.get(i).site(), column);
      }
      Arrays.sort(kinds);
      int distinct = 0;
      for (int i = 0; i < kinds.length; i++) {
        distinct += kinds[i] != (i == 0 ? Leaves.ANY : kinds[i - 1]) ? 1 : 0;
      }
      surplus += Math.max(0, distinct - leaves.freeKinds());
    }
    return surplus;
  }
}
