package dev.cpwl.check.bounds;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Bounds on the forms of a graph's signals over a box, from one {@link Propagation}. They need no
 * evidence, and are mostly far tighter than intervals. Like that pass, they take time up to the
 * number of nodes times the number of weights.
 */
public final class SignalBounds {
  private final Lowering lowering;
  private final Propagation pass;

  private SignalBounds(Lowering lowering, Propagation pass) {
    this.lowering = lowering;
    this.pass = pass;
  }

  /** Takes an interval for each input, which may be a point or unbounded. */
  public static SignalBounds of(Graph graph, List<Interval> box) {
    require(box.size() == graph.inputs(), "a box has other inputs");
    Lowering lowering =
        new Lowering(
            graph, IntStream.range(0, graph.signals()).mapToObj(Affine::ofVariable).toList());
    Affine.Sum all = Affine.sum();
    IntStream.range(0, lowering.build().signals()).forEach(unit -> all.add(BigFraction.ONE, unit));
    Operand everything = lowering.operand(all.build(), Breakpoints.NONE);
    UnitGraph units = lowering.build();
    Enclosure known = new Enclosure(units);
    for (int axis = 0; axis < box.size(); axis++) {
      known.narrowInput(axis, box.get(axis).lowAsDouble(), box.get(axis).highAsDouble());
    }
    require(!known.empty, "a box is empty");
    return new SignalBounds(lowering, new Propagation(units, known, List.of(everything)));
  }

  /** An interval that holds each value that a form has on the box. */
  public synchronized Interval range(Affine form) {
    return pass.range(SparseForm.of(lowering.valueOf(form)));
  }
}
