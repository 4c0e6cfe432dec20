package dev.cpwl.synthesis.tree;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.SearchTree;
import dev.cpwl.synthesis.geometry.Box;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.lattice.Patch;
import dev.cpwl.synthesis.pieces.Partition;
import dev.cpwl.synthesis.work.Budget;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Splits a partition by its own walls until few kinds of piece are left in each cell.
 *
 * <p>Each cell carries a patch for every piece that may reach into it by more than half the margin,
 * and a patch is dropped only when it is proved not to. So a point that clears every plane by the
 * margin lies in a patch of its leaf, whichever planes were chosen. Doubles choose them: of a
 * sample of walls, the one that leaves the fewest kinds on the two sides. A cell has an allowance
 * of leaves that its halves share, which bounds the tree's size where regions are hard to separate.
 */
final class TreeBuilder<L> {
  private static final int CANDIDATES = 32;
  private static final int SAMPLE = 128;

  /** The cells this far down are built in parallel. */
  private static final int TASK_DEPTH = 6;

  private static final int MAX_DEPTH = 48;

  /** The margin, as a share of the partition's width and of its distance from the origin. */
  private static final double MARGIN_OF_WIDTH = 0x1p-27;

  private static final double MARGIN_OF_REACH = 0x1p-42;

  private record Cell(List<Patch> patches, int leaves, int depth) {}

  private record Cut(Affine plane, Cell below, Cell above) {}

  /** A wall with a unit normal, and the rows that keep each side clear of it by half the margin. */
  private record Plane(Affine form, Row below, Row above) {}

  private final Partition partition;
  private final int[] kinds;
  private final int kindsPerLeaf;
  private final Function<List<Patch>, L> leaf;
  private final Budget budget;
  private final double margin;
  private final List<List<Row>> walls;
  private final Map<Row, Plane> planes = new ConcurrentHashMap<>();

  /**
   * Sets up a search.
   *
   * @param kinds a number per piece; pieces with the same one need not be told apart
   */
  TreeBuilder(
      Partition partition,
      int[] kinds,
      int kindsPerLeaf,
      Function<List<Patch>, L> leaf,
      Budget budget) {
    this.partition = partition;
    this.kinds = kinds;
    this.kindsPerLeaf = kindsPerLeaf;
    this.leaf = leaf;
    this.budget = budget;
    this.walls =
        budget.map(
            "finding facets",
            kinds.length,
            i ->
                partition.ownWalls(partition.pieces().get(i)).stream()
                    .filter(wall -> wall.estimateNorm() > 0)
                    .toList());
    this.margin = marginOf(partition);
  }

  private static double marginOf(Partition partition) {
    Box box =
        partition.pieces().stream()
            .map(piece -> Box.at(piece.shape().estimateCentre()))
            .reduce(Box::hull)
            .orElseThrow();
    double margin =
        IntStream.range(0, box.dimension())
            .mapToDouble(
                i -> MARGIN_OF_WIDTH * (box.high(i) - box.low(i)) + MARGIN_OF_REACH * box.reach(i))
            .filter(Double::isFinite)
            .reduce(Double.MIN_NORMAL, Math::max);
    return Math.scalb(2.0, Math.getExponent(Math.max(margin, 8 * partition.hairline())));
  }

  SearchTree<L> build(int leaves) {
    List<Patch> patches =
        budget.map(
            "building the search",
            kinds.length,
            i -> Patch.of(i, partition.pieces().get(i).shape()));
    List<Cell> tasks = new ArrayList<>();
    Function<List<SearchTree.Step<L>>, SearchTree.Step<L>> top =
        plan(new Cell(patches, leaves, 0), tasks);
    return new SearchTree<>(
        top.apply(budget.map("building the search", tasks.size(), i -> grow(tasks.get(i)))),
        margin);
  }

  /** Makes the first cuts, and gives the way to put the tasks' subtrees under them. */
  private Function<List<SearchTree.Step<L>>, SearchTree.Step<L>> plan(Cell cell, List<Cell> tasks) {
    Optional<Cut> cut = cell.depth < TASK_DEPTH ? cut(cell) : Optional.empty();
    if (cut.isEmpty()) {
      int task = tasks.size();
      tasks.add(cell);
      return subtrees -> subtrees.get(task);
    }
    Affine plane = cut.get().plane;
    Function<List<SearchTree.Step<L>>, SearchTree.Step<L>> below = plan(cut.get().below, tasks);
    Function<List<SearchTree.Step<L>>, SearchTree.Step<L>> above = plan(cut.get().above, tasks);
    return subtrees -> new SearchTree.Split<>(plane, below.apply(subtrees), above.apply(subtrees));
  }

  private SearchTree.Step<L> grow(Cell cell) {
    return cut(cell)
        .<SearchTree.Step<L>>map(
            cut -> new SearchTree.Split<>(cut.plane, grow(cut.below), grow(cut.above)))
        .orElseGet(() -> new SearchTree.Leaf<>(leaf.apply(cell.patches)));
  }

  private Optional<Cut> cut(Cell cell) {
    budget.check();
    if (cell.leaves < 2 || cell.depth >= MAX_DEPTH || kindsOf(cell.patches) <= kindsPerLeaf) {
      return Optional.empty();
    }
    return bestWall(cell)
        .map(wall -> planes.computeIfAbsent(wall, this::planeOf))
        .flatMap(
            plane -> {
              List<Patch> below =
                  cell.patches.stream().flatMap(patch -> patch.clip(plane.below).stream()).toList();
              List<Patch> above =
                  cell.patches.stream().flatMap(patch -> patch.clip(plane.above).stream()).toList();
              if (Math.min(below.size(), above.size()) == cell.patches.size()) {
                return Optional.empty();
              }
              double lower = Math.max(0.01, kindsOf(below) - kindsPerLeaf);
              double upper = Math.max(0.01, kindsOf(above) - kindsPerLeaf);
              int share = 1 + (int) Math.round((cell.leaves - 2) * lower / (lower + upper));
              return Optional.of(
                  new Cut(
                      plane.form,
                      new Cell(below, share, cell.depth + 1),
                      new Cell(above, cell.leaves - share, cell.depth + 1)));
            });
  }

  private Plane planeOf(Row wall) {
    Affine form = wall.toAffine();
    Row lifted = Row.of(partition.problem().lift(form), partition.problem().signature().inputs());
    Affine unit =
        Math.abs(lifted.estimateNorm() - 1) < 0.01
            ? form
            : form.times(Numbers.round(lifted.norm().reciprocal(), 3, RoundingMode.HALF_EVEN));
    Row row = Row.of(unit, wall.dimension());
    BigFraction half = BigFraction.from(margin).divide(2);
    return new Plane(partition.problem().lift(unit), row.plus(half), row.negate().plus(half));
  }

  private long kindsOf(List<Patch> patches) {
    return patches.stream().mapToInt(patch -> kinds[patch.piece()]).distinct().count();
  }

  /**
   * The wall with the least sum of squared kinds on its sides; failing that, of squared patches.
   */
  private Optional<Row> bestWall(Cell cell) {
    SplittableRandom random =
        new SplittableRandom(31L * cell.patches.size() + cell.patches.get(0).piece());
    List<Patch> sample =
        cell.patches.size() <= SAMPLE
            ? cell.patches
            : random.ints(SAMPLE, 0, cell.patches.size()).mapToObj(cell.patches::get).toList();
    List<List<Patch>> groups =
        List.copyOf(
            sample.stream()
                .collect(
                    Collectors.groupingBy(
                        patch -> kinds[patch.piece()], TreeMap::new, Collectors.toList()))
                .values());
    List<Row> candidates = new ArrayList<>();
    for (int i = 0; i < CANDIDATES * (sample.size() == SAMPLE ? 4 : 1); i++) {
      List<Patch> group = groups.get(i % groups.size());
      List<Row> own = walls.get(group.get(random.nextInt(group.size())).piece());
      if (!own.isEmpty()) {
        candidates.add(own.get(random.nextInt(own.size())));
      }
    }
    Optional<Row> best = Optional.empty();
    double least = Double.POSITIVE_INFINITY;
    for (Row wall : candidates.stream().distinct().toList()) {
      double cost = cost(wall, groups, sample.size());
      if (cost < least) {
        least = cost;
        best = Optional.of(wall);
      }
    }
    return best;
  }

  private double cost(Row wall, List<List<Patch>> groups, int patches) {
    double clearance = margin / 2 * wall.estimateNorm();
    int[] kindsOn = new int[2];
    int[] patchesOn = new int[2];
    for (List<Patch> group : groups) {
      int any = 0;
      for (Patch patch : group) {
        int sides = patch.estimateSides(wall, clearance);
        any |= sides;
        patchesOn[0] += sides & 1;
        patchesOn[1] += sides >> 1;
      }
      kindsOn[0] += any & 1;
      kindsOn[1] += any >> 1;
    }
    if (Math.min(patchesOn[0], patchesOn[1]) == 0
        || Math.min(patchesOn[0], patchesOn[1]) == patches) {
      return Double.POSITIVE_INFINITY;
    }
    return Math.hypot(kindsOn[0], kindsOn[1]) / groups.size()
        + Math.hypot(patchesOn[0], patchesOn[1]) / patches / 4;
  }
}
