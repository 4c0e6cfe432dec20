package dev.cpwl.check.trees;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.PlaneTree;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;

/** Follows all the points of a cell down a tree at once. Any number of threads may share it. */
interface Descent<L> {
  /**
   * The largest measure of a leaf that a cell's points reach, on a cell that holds those points.
   */
  double worst(AdvisedCell cell, Sides sides, ToDoubleBiFunction<AdvisedCell, L> measure);

  /** Whether a test holds at every leaf that a cell's points reach. */
  default boolean all(AdvisedCell cell, Sides sides, BiPredicate<AdvisedCell, L> test) {
    return worst(cell, sides, (part, leaf) -> test.test(part, leaf) ? 0 : 1) == 0;
  }

  /** The descent of a tree in some space, with each leaf prepared once. */
  static <T, L> Descent<L> of(
      PlaneTree<T> tree, AdvisedCell space, Function<T, L> prepare, Budget budget) {
    budget.check();
    if (!(tree instanceof PlaneTree.Split<T> split)) {
      L leaf = prepare.apply(((PlaneTree.Leaf<T>) tree).value());
      return (cell, sides, measure) -> measure.applyAsDouble(cell, leaf);
    }
    Plane plane = Plane.of(space.formOf(split.plane()));
    Descent<L> below = of(split.below(), space, prepare, budget);
    Descent<L> above = of(split.above(), space, prepare, budget);
    return (cell, sides, measure) -> {
      budget.check();
      if (!sides.reaches(cell, plane, false)) {
        return above.worst(cell, sides, measure);
      }
      if (!sides.reaches(cell, plane, true)) {
        return below.worst(cell, sides, measure);
      }
      return Math.max(
          below.worst(sides.part(cell, plane, false), sides, measure),
          above.worst(sides.part(cell, plane, true), sides, measure));
    };
  }
}
