package dev.cpwl.check.polyhedra;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds which of many boxes meet a given one, by a balanced hierarchy of bounding boxes. */
public final class BoxIndex {
  private static final int LEAF_SIZE = 8;

  private final List<Box> boxes;
  private final Integer[] order;

  /** The hull of each node's boxes; the children of node i are 2i + 1 and 2i + 2. */
  private final Box[] hulls;

  public BoxIndex(List<Box> boxes) {
    this.boxes = List.copyOf(boxes);
    this.order = IntStream.range(0, boxes.size()).boxed().toArray(Integer[]::new);
    this.hulls = new Box[4 * (boxes.size() / LEAF_SIZE + 1)];
    if (!boxes.isEmpty()) {
      build(0, 0, order.length);
    }
  }

  /** The indices of the boxes that meet a box, rising. */
  public int[] meeting(Box box) {
    IntStream.Builder found = IntStream.builder();
    if (!boxes.isEmpty()) {
      search(0, 0, order.length, box, found);
    }
    return found.build().sorted().toArray();
  }

  private void build(int node, int from, int to) {
    if (to - from <= LEAF_SIZE) {
      hulls[node] = Arrays.stream(order, from, to).map(boxes::get).reduce(Box::hull).orElseThrow();
      return;
    }
    IntStream.range(0, boxes.get(0).dimension())
        .reduce((a, b) -> spread(from, to, b) > spread(from, to, a) ? b : a)
        .ifPresent(
            axis ->
                Arrays.sort(
                    order,
                    from,
                    to,
                    Comparator.comparingDouble(i -> position(boxes.get(i), axis))));
    build(2 * node + 1, from, (from + to) >>> 1);
    build(2 * node + 2, (from + to) >>> 1, to);
    hulls[node] = hulls[2 * node + 1].hull(hulls[2 * node + 2]);
  }

  private double spread(int from, int to, int axis) {
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (int i = from; i < to; i++) {
      double position = position(boxes.get(order[i]), axis);
      least = Math.min(least, position);
      most = Math.max(most, position);
    }
    return most - least;
  }

  /** The middle of the box's finite ends. */
  private static double position(Box box, int axis) {
    double low = box.low(axis);
    double high = box.high(axis);
    if (Double.isFinite(low)) {
      return Double.isFinite(high) ? (low + high) / 2 : low;
    }
    return Double.isFinite(high) ? high : 0;
  }

  private void search(int node, int from, int to, Box box, IntStream.Builder found) {
    if (!hulls[node].meets(box)) {
      return;
    }
    if (to - from > LEAF_SIZE) {
      search(2 * node + 1, from, (from + to) >>> 1, box, found);
      search(2 * node + 2, (from + to) >>> 1, to, box, found);
      return;
    }
    for (int i = from; i < to; i++) {
      if (boxes.get(order[i]).meets(box)) {
        found.add(order[i]);
      }
    }
  }
}
