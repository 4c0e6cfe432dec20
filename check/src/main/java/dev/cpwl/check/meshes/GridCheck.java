package dev.cpwl.check.meshes;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.circuits.Circuits;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Numbers;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Checks that a circuit is a table's interpolation, for all inputs.
 *
 * <p>Let u hold the inputs' {@link GridTable#ruler indices}. For a whole vector p, the hinge relu(1
 * + min(u - p)) is linear on each simplex and level beyond the ends. So a sum of hinges is the
 * interpolation if it has the table's values at the grid points. There a hinge counts the points p,
 * p + 1, p + 2, ... that are at most u on every axis, so the values are running sums of the
 * weights: along the diagonal, and then along each axis.
 */
public final class GridCheck {
  /** The place on an axis that a min does not read: too low for any shift to bring it back. */
  private static final long UNREAD = Long.MIN_VALUE / 2;

  private final GridTable table;
  private final int axes;

  /** The p of each signal that is 1 + min(u - p). */
  private final Map<Integer, long[]> mins = new HashMap<>();

  /** For each signal that is a hinge, the place of its p among the table's values; otherwise -1. */
  private final int[] hinges;

  private GridCheck(GridTable table, Circuit circuit) {
    this.table = table;
    this.axes = table.axes().size();
    this.hinges = new int[axes + circuit.gates().size()];
    Arrays.fill(hinges, -1);
  }

  /**
   * The same function without grid gates.
   *
   * @param proposals for each grid gate in turn, a circuit with an input for each axis
   * @throws Rejection if one is not its table's interpolation
   */
  public static Circuit expand(Circuit circuit, List<Circuit> proposals, Budget budget) {
    List<Circuit> given = List.copyOf(proposals);
    require(
        circuit.gates().stream().filter(Grid.class::isInstance).count() == given.size(),
        "a grid has no circuit");
    Iterator<Circuit> next = given.iterator();
    return circuit.withoutGrids(
        grid -> {
          Circuit proposed = next.next();
          Circuits.requireWellFormed(proposed);
          new GridCheck(grid.table(), proposed).check(proposed, budget);
          return proposed;
        });
  }

  private void check(Circuit circuit, Budget budget) {
    require(circuit.inputs() == axes && circuit.outputs().size() == 1, "a grid has another shape");
    for (int signal = axes; signal < hinges.length; signal++) {
      budget.check();
      define(signal, circuit.gates().get(signal - axes));
    }
    Affine output = circuit.outputs().get(0);
    BigFraction[] sums = new BigFraction[table.values().size()];
    Arrays.fill(sums, BigFraction.ZERO);
    for (int term = 0; term < output.size(); term++) {
      int signal = output.variable(term);
      require(signal < hinges.length && hinges[signal] >= 0, "a grid's term is no hinge");
      sums[hinges[signal]] = Numbers.add(sums[hinges[signal]], output.weight(term));
    }
    accumulate(sums, 0, axes);
    sums[0] = sums[0].add(output.constant());
    for (int axis = 0; axis < axes; axis++) {
      budget.check();
      accumulate(sums, axis, axis + 1);
    }
    require(Arrays.asList(sums).equals(table.values()), "a grid's circuit misses a value");
  }

  private void define(int signal, Gate gate) {
    List<Affine> operands = gate.operands();
    if (gate instanceof Extremum least && least.kind() == Extremum.Kind.MIN) {
      long[] p = new long[axes];
      Arrays.fill(p, UNREAD);
      for (Affine operand : operands) {
        long[] other = pointOf(operand);
        Arrays.setAll(p, axis -> Math.max(p[axis], other[axis]));
      }
      mins.put(signal, p);
    } else if (gate.equals(Extremum.relu(operands.get(0)))) {
      long[] p = pointOf(operands.get(0));
      hinges[signal] = 0;
      for (int axis = 0; axis < axes; axis++) {
        require(0 <= p[axis] && p[axis] < table.axes().get(axis).size(), "a hinge is off its grid");
        hinges[signal] += (int) p[axis] * table.stride(axis);
      }
    } else {
      long[] p = new long[axes];
      Arrays.setAll(
          p,
          axis -> gate.equals(new Curve(Affine.ofVariable(axis), table.ruler(axis))) ? 1 : UNREAD);
      require(Arrays.stream(p).anyMatch(place -> place == 1), "a grid's gate is no index");
      mins.put(signal, p);
    }
  }

  /** The p for which a form is 1 + min(u - p). */
  private long[] pointOf(Affine form) {
    int shift = form.constant().intValue();
    long[] p = form.size() == 1 ? mins.get(form.variable(0)) : null;
    if (p == null || !form.plus(BigFraction.of(-(long) shift)).isVariable()) {
      throw new Rejection("a grid's operand is no min of indices");
    }
    return Arrays.stream(p).map(place -> place - shift).toArray();
  }

  /** Takes running sums in the direction that is one step along each of a range of axes. */
  private void accumulate(BigFraction[] sums, int from, int to) {
    int step = IntStream.range(from, to).map(table::stride).sum();
    for (int point = step; point < sums.length; point++) {
      if (table.hasPrevious(point, from, to)) {
        sums[point] = Numbers.add(sums[point], sums[point - step]);
      }
    }
  }
}
