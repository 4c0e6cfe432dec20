package dev.cpwl.check.trees;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.PlaneTree;
import dev.cpwl.model.ir.ValueTree.Accuracy;

/** The checked tree below one {@link BspNode}. Only the checker can make one. */
public final class Subtree<L> {
  /** Stands for a node by its identity, and keeps none of the node's fragments alive. */
  static final class Position {}

  /** A split whose two subtrees are still to come. */
  public static final class PendingSplit {
    private final Affine plane;
    private final Position position;
    private final Position below;
    private final Position above;

    PendingSplit(Affine plane, Position position, Position below, Position above) {
      this.plane = plane;
      this.position = position;
      this.below = below;
      this.above = above;
    }

    public <L> Subtree<L> join(Subtree<L> lower, Subtree<L> upper) {
      require(lower.position == below && upper.position == above, "a subtree is out of its place");
      return new Subtree<>(
          position,
          new PlaneTree.Split<>(plane, lower.tree, upper.tree),
          lower.accuracy.max(upper.accuracy));
    }
  }

  final Position position;
  final PlaneTree<L> tree;

  /** That of its worst leaf, where leaves give values. */
  final Accuracy accuracy;

  Subtree(Position position, PlaneTree<L> tree, Accuracy accuracy) {
    this.position = position;
    this.tree = tree;
    this.accuracy = accuracy;
  }
}
