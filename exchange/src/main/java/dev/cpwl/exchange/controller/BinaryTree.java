package dev.cpwl.exchange.controller;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The shape of pdaqp's tree. Node 0 is the root, and two siblings stand side by side. */
final class BinaryTree {
  private final int[] jumps;
  private final int[] parents;

  private BinaryTree(int[] jumps, int[] parents) {
    this.jumps = jumps;
    this.parents = parents;
  }

  /**
   * The tree of a list that has 0 for a leaf, and otherwise the distance to the first child. Early
   * versions of pdaqp give that child's own number instead. The first children of a tree are the
   * odd nodes, so a list is a tree in only one of the two ways, or the same tree in both.
   */
  static Optional<BinaryTree> of(int[] jumps) {
    return of(jumps, node -> node + jumps[node]).or(() -> of(jumps, node -> jumps[node]));
  }

  private static Optional<BinaryTree> of(int[] jumps, IntUnaryOperator firstChild) {
    int[] parents = new int[jumps.length];
    boolean[] linked = new boolean[jumps.length];
    int nodes = 1;
    for (int node = 0; node < jumps.length; node++) {
      if (jumps[node] != 0) {
        int child = firstChild.applyAsInt(node);
        if (child <= node || child >= jumps.length - 1 || child % 2 == 0 || linked[child]) {
          return Optional.empty();
        }
        linked[child] = true;
        parents[child] = node;
        parents[child + 1] = node;
        nodes += 2;
      }
    }
    return nodes == jumps.length ? Optional.of(new BinaryTree(jumps, parents)) : Optional.empty();
  }

  int size() {
    return jumps.length;
  }

  int[] leaves() {
    return IntStream.range(0, size()).filter(node -> jumps[node] == 0).toArray();
  }

  int parent(int node) {
    return parents[node];
  }

  boolean isSecondChild(int node) {
    return node % 2 == 0;
  }

  /** The nodes below the root, down to a given one. */
  List<Integer> pathTo(int node) {
    Deque<Integer> path = new ArrayDeque<>();
    for (int step = node; step != 0; step = parents[step]) {
      path.addFirst(step);
    }
    return List.copyOf(path);
  }
}
