package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.PlaneTree;
import dev.cpwl.model.ir.Walk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A tree of planes as arrays, which a loop walks with no branch on the side taken. Splits are
 * numbered depth first, so that a walk often stays within a cache line or page. A link is a split's
 * number, or {@code -1 - n} for the leaf that has the number n.
 */
public final class Search {
  private final Walk walk;
  private final Forms planes = new Forms(this::round);
  private final List<int[]> splits = new ArrayList<>();
  private final int root;
  private int depth;

  <L> Search(Walk walk, PlaneTree<L> tree, ToIntFunction<L> numbering) {
    this.walk = walk;
    root = link(tree, numbering, 0);
  }

  private <L> int link(PlaneTree<L> tree, ToIntFunction<L> numbering, int level) {
    if (tree instanceof PlaneTree.Split<L> split) {
      int number = splits.size();
      int[] links = {0, 0, planes.number(split.plane())};
      splits.add(links);
      links[0] = link(split.above(), numbering, level + 1);
      links[1] = link(split.below(), numbering, level + 1);
      return number;
    }
    depth = Math.max(depth, level);
    return -1 - numbering.applyAsInt(((PlaneTree.Leaf<L>) tree).value());
  }

  private double[] round(Affine plane) {
    double[] row = row(plane, walk);
    if (plane.size() == 1) {
      row[walk.inputs()] = 0.0 - walk.precision().roundUp(atOrigin(plane, walk).negate());
    }
    return row;
  }

  /** A form's weights, then its value at a walk's origin, which is never -0. */
  static double[] row(Affine form, Walk walk) {
    double[] row = new double[walk.inputs() + 1];
    for (int term = 0; term < form.size(); term++) {
      row[form.variable(term)] = walk.precision().round(form.weight(term));
    }
    row[walk.inputs()] = walk.precision().round(atOrigin(form, walk));
    return row;
  }

  private static BigFraction atOrigin(Affine form, Walk walk) {
    return form.variables().allMatch(input -> walk.origin().get(input) == 0)
        ? form.constant()
        : form.evaluate(input -> BigFraction.from(walk.origin().get(input)));
  }

  public int root() {
    return root;
  }

  public int splits() {
    return splits.size();
  }

  /** The most splits on the way to a leaf. */
  public int depth() {
    return depth;
  }

  /** The planes, each once. */
  public double[] distinctPlanes() {
    return planes.flat();
  }

  /** For each split, the number of its plane among the distinct ones. */
  public int[] planeNumbers() {
    return splits.stream().mapToInt(split -> split[2]).toArray();
  }

  /** The plane of each split. */
  public double[] planes() {
    return splits.stream().flatMapToDouble(split -> Arrays.stream(planes.row(split[2]))).toArray();
  }

  /** For each split, the link above its plane and the link below. */
  public int[] links() {
    return splits.stream().flatMapToInt(split -> IntStream.of(split[0], split[1])).toArray();
  }

  /**
   * Whether storing each distinct plane once saves more bytes than the splits' indices into them
   * take.
   */
  public boolean sharingPays() {
    return sharedBytes() < plainBytes();
  }

  /** The bytes of the smallest layout, with indices of two bytes. */
  long bytes() {
    return 4L * splits.size() + Math.min(sharedBytes(), plainBytes());
  }

  private long sharedBytes() {
    return 2L * splits.size() + walk.precision().bytes() * planes.size();
  }

  private long plainBytes() {
    return (walk.inputs() + 1L) * walk.precision().bytes() * splits.size();
  }
}
