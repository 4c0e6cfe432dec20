package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.kernel.GridAxes.Position;
import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Op;
import dev.cpwl.codegen.loop.RoutineBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A simplex of a grid's cell, as a path from the lowest corner that steps along each axis once. The
 * simplex of a point takes the axes in the order of its fractions, from the largest down. Corners
 * are places among the grid's values.
 *
 * @param befores for each axis, the corner from which the path steps along it
 * @param afters for each axis, the corner that it steps to
 */
record GridPath(List<Expr> befores, List<Expr> afters) {
  /** An order of the axes. */
  interface Order {
    /** A number that is negative if the path steps along axis b before axis a, where a is less. */
    Expr lead(int a, int b);
  }

  static GridPath of(RoutineBuilder code, Expr corner, List<Position> point, Order order) {
    List<Expr> befores = new ArrayList<>(Collections.nCopies(point.size(), corner));
    for (int a = 0; a < point.size(); a++) {
      for (int b = a + 1; b < point.size(); b++) {
        Expr later = code.let("later", order.lead(a, b).sign());
        Expr earlier = later.apply(Op.XOR, Expr.of(-1));
        befores.set(a, befores.get(a).plus(point.get(b).step().mask(later)));
        befores.set(b, befores.get(b).plus(point.get(a).step().mask(earlier)));
      }
    }
    befores.replaceAll(before -> code.hold("before", before));
    return new GridPath(
        befores,
        IntStream.range(0, point.size())
            .<Expr>mapToObj(a -> code.let("after", befores.get(a).plus(point.get(a).step())))
            .toList());
  }

  /**
   * The order by how many comparisons each axis wins. Comparisons that allow for rounding may form
   * a cycle, which is no path; otherwise this is their own order.
   */
  static Order ranked(RoutineBuilder code, int axes, Order comparisons) {
    if (axes <= 2) {
      return comparisons;
    }
    List<Expr> ranks =
        new ArrayList<>(IntStream.range(0, axes).mapToObj(a -> Expr.of(-a)).toList());
    for (int a = 0; a < axes; a++) {
      for (int b = a + 1; b < axes; b++) {
        Expr lost = code.let("lost", comparisons.lead(a, b).sign());
        ranks.set(a, ranks.get(a).plus(lost));
        ranks.set(b, ranks.get(b).minus(lost));
      }
    }
    ranks.replaceAll(rank -> code.let("rank", rank));
    return (a, b) -> ranks.get(a).minus(ranks.get(b));
  }

  /** The order of some keys for each axis: by the first, and by the next where that ties. */
  static Order lexicographic(List<List<Expr>> keys) {
    return (a, b) -> {
      int last = keys.get(a).size() - 1;
      Expr lead = keys.get(a).get(last).minus(keys.get(b).get(last));
      for (int key = last - 1; key >= 0; key--) {
        Expr own = keys.get(a).get(key);
        Expr other = keys.get(b).get(key);
        lead = own.is(other).choose(lead, own.minus(other));
      }
      return lead;
    };
  }
}
