package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Covering;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.synthesis.geometry.BoxIndex;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Guides the checker's {@link Covering} by naming a polyhedron that holds the middle of a part.
 * That keeps the splits balanced. Doubles look first, and fractions only if they find none.
 */
public final class Locator {
  /** So many added boxes are gone through one by one, before the index is built again. */
  private static final int UNINDEXED = 128;

  private final IntFunction<List<HalfSpace>> covers;
  private final List<Box> boxes;
  private BoxIndex index;
  private int indexed;

  /** Takes each polyhedron's walls, and a box that holds it. */
  public Locator(IntFunction<List<HalfSpace>> covers, List<Box> boxes) {
    this.covers = covers;
    this.boxes = new ArrayList<>(boxes);
    this.index = new BoxIndex(boxes);
    this.indexed = boxes.size();
  }

  /** Takes the box of the next polyhedron, while no thread is asking. */
  void add(Box box) {
    boxes.add(box);
    if (boxes.size() - indexed > UNINDEXED) {
      index = new BoxIndex(boxes);
      indexed = boxes.size();
    }
  }

  /** A cell as an exact polyhedron, unless it is empty. */
  static Optional<Polyhedron> shapeOf(AdvisedCell cell) {
    return Polyhedron.space(cell.zero().dimension()).cut(cell.walls());
  }

  /** The polyhedra whose boxes meet a box. */
  int[] near(Box box) {
    int[] found = index.meeting(box);
    return indexed == boxes.size()
        ? found
        : IntStream.concat(
                Arrays.stream(found),
                IntStream.range(indexed, boxes.size()).filter(i -> boxes.get(i).meets(box)))
            .toArray();
  }

  /** One of the allowed polyhedra that holds the middle of a part, or -1. */
  public int find(AdvisedCell part, IntPredicate allowed) {
    double[] centre = part.estimateCentre();
    int stretched = -1;
    for (int cover : near(Box.at(centre))) {
      List<HalfSpace> walls = covers.apply(cover);
      boolean within = true;
      boolean deep = true;
      for (int j = 0; j < walls.size() && within; j++) {
        double height = walls.get(j).row().estimateAt(centre);
        within = height <= walls.get(j).offset();
        deep &= height <= 0;
      }
      if (within && allowed.test(cover)) {
        if (deep) {
          return cover;
        }
        stretched = cover;
      }
    }
    return stretched >= 0 ? stretched : findExactly(part, allowed);
  }

  /** The same in fractions alone, for a flat part. */
  int findExactly(AdvisedCell part, IntPredicate allowed) {
    return shapeOf(part).map(shape -> holding(shape.inner(), allowed)).orElse(-1);
  }

  private int holding(Point point, IntPredicate allowed) {
    return Arrays.stream(near(point.box()))
        .filter(allowed)
        .filter(cover -> covers.apply(cover).stream().allMatch(point::isIn))
        .findFirst()
        .orElse(-1);
  }
}
