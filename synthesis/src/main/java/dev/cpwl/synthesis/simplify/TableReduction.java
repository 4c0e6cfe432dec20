package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.Synthesis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Makes each curve and grid of a circuit smaller, and leaves the rest as it is. The tables that an
 * output depends on share its error equally, each through the steepest slopes on the way.
 */
final class TableReduction implements Reduction {
  private final Synthesis source;
  private final Circuit circuit;
  private final Proposal.Count unchanged;
  private final OutputClamps clamps;

  /** Takes a circuit that is the function, but for the function's proved error. */
  TableReduction(Synthesis source, Circuit whole) {
    this.source = source;
    this.circuit =
        new Circuit(
            whole.inputs(), whole.gates().stream().map(this::cropped).toList(), whole.outputs());
    this.clamps = new OutputClamps(source);
    long size = Tables.size(whole);
    boolean grids = whole.gates().stream().anyMatch(Grid.class::isInstance);
    this.unchanged = new Proposal.Count(grids ? "values" : "points", size, size);
  }

  private Gate cropped(Gate gate) {
    return Tables.isTable(gate)
        ? Tables.cropped(gate, gate.operands().stream().map(this::rangeOf).toList())
        : gate;
  }

  private Interval rangeOf(Affine form) {
    List<Interval> box = source.domain().box();
    return Interval.of(form, signal -> signal < box.size() ? box.get(signal) : Interval.ALL);
  }

  @Override
  public Optional<Proposal> propose(List<BigFraction> allowed) {
    List<Gate> gates = new ArrayList<>(circuit.gates());
    double[] shares = shares(allowed);
    for (List<Integer> group : groups()) {
      Map<Gate, Double> tables = new LinkedHashMap<>();
      group.forEach(i -> tables.merge(unapplied(gates.get(i)), shares[i], Math::min));
      Map<Gate, Gate> smaller = reduced(tables);
      for (int i : group) {
        List<Affine> operands = gates.get(i).operands();
        Gate table = Objects.requireNonNull(smaller.get(unapplied(gates.get(i))));
        gates.set(i, table.map(place -> operands.get(place.variable(0))));
      }
    }
    Circuit result = new Circuit(circuit.inputs(), gates, circuit.outputs());
    Proposal.Count count =
        new Proposal.Count(unchanged.unit(), unchanged.before(), Tables.size(result));
    return count.after() < count.before()
        ? clamps
            .applyTo(result, allowed, output -> !keepsRange(output))
            .map(clamped -> new Proposal.OfGates(clamped, count))
        : Optional.empty();
  }

  /** A table that reads variable i as its operand i. */
  private static Gate unapplied(Gate table) {
    return table instanceof Grid grid
        ? new Grid(new GraphBuilder(grid.arguments().size()).inputs(), grid.table())
        : table.map(argument -> Affine.ofVariable(0));
  }

  /** The gates with the same curve, and those with grids on the same axes, which stay shared. */
  private Collection<List<Integer>> groups() {
    return IntStream.range(0, circuit.gates().size())
        .filter(i -> Tables.isTable(circuit.gates().get(i)))
        .boxed()
        .collect(
            Collectors.groupingBy(
                i ->
                    circuit.gates().get(i) instanceof Grid grid
                        ? grid.table().axes()
                        : unapplied(circuit.gates().get(i)),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  /** The smaller twin of each table of a group, given the error that each may have. */
  private static Map<Gate, Gate> reduced(Map<Gate, Double> errors) {
    List<Gate> tables = List.copyOf(errors.keySet());
    double[] allowed = errors.values().stream().mapToDouble(error -> error).toArray();
    if (tables.get(0) instanceof Curve curve) {
      return Map.of(
          curve, new Curve(curve.argument(), CurveReduction.of(curve.line(), allowed[0])));
    }
    List<GridTable> smaller =
        GridReduction.of(tables.stream().map(gate -> ((Grid) gate).table()).toList(), allowed);
    return IntStream.range(0, tables.size())
        .boxed()
        .collect(
            Collectors.toMap(tables::get, i -> new Grid(tables.get(i).operands(), smaller.get(i))));
  }

  /** The error that each gate's table may have. */
  private double[] shares(List<BigFraction> allowed) {
    int[] tables =
        IntStream.range(0, circuit.gates().size())
            .filter(i -> Tables.isTable(circuit.gates().get(i)))
            .toArray();
    double[] shares = new double[circuit.gates().size()];
    Arrays.setAll(shares, i -> Double.MAX_VALUE);
    for (int output = 0; output < allowed.size(); output++) {
      double[] gains = gains(circuit.outputs().get(output));
      int[] read = Arrays.stream(tables).filter(i -> gains[i] > 0).toArray();
      double error = Math.max(0, allowed.get(output).doubleValue() - source.errorBound());
      for (int i : read) {
        shares[i] = Math.min(shares[i], error / read.length / gains[i]);
      }
    }
    return shares;
  }

  /** For each gate, the most that an output moves for a unit move of that gate. */
  private double[] gains(Affine output) {
    double[] gains = new double[circuit.gates().size()];
    spread(output, 1, gains);
    for (int i = gains.length - 1; i >= 0; i--) {
      Gate gate = circuit.gates().get(i);
      for (int operand = 0; gains[i] > 0 && operand < gate.operands().size(); operand++) {
        Affine form = gate.operands().get(operand);
        if (!form.readsBelow(circuit.inputs())) {
          spread(form, gains[i] * Tables.steepest(gate, operand), gains);
        }
      }
    }
    return gains;
  }

  private void spread(Affine form, double gain, double[] gains) {
    for (int term = 0; term < form.size(); term++) {
      if (form.variable(term) >= circuit.inputs()) {
        gains[form.variable(term) - circuit.inputs()] +=
            gain * form.weight(term).abs().doubleValue();
      }
    }
  }

  /**
   * Whether an output is a sum of tables of separate inputs, all of whose points the domain
   * reaches. Its range is then the sum of theirs, to each of which a smaller table keeps.
   */
  private boolean keepsRange(int output) {
    Domain domain = source.domain();
    Set<Integer> read = new HashSet<>();
    return source.errorBound() == 0
        && domain.regions().isEmpty()
        && domain.halfSpaces().stream().allMatch(side -> side.size() <= 1)
        && circuit
            .outputs()
            .get(output)
            .variables()
            .allMatch(
                signal ->
                    signal < circuit.inputs()
                        ? read.add(signal)
                        : isReachedAlone(circuit.gates().get(signal - circuit.inputs()), read));
  }

  /**
   * Whether a gate is a table whose operands pass all its points, on inputs that are not yet read.
   */
  private boolean isReachedAlone(Gate gate, Set<Integer> read) {
    if (!Tables.isTable(gate)) {
      return false;
    }
    for (int axis = 0; axis < gate.operands().size(); axis++) {
      Affine operand = gate.operands().get(axis);
      List<BigFraction> points = Tables.axes(gate).get(axis);
      Interval ends = Interval.of(points.get(0), points.get(points.size() - 1));
      if (!operand.variables().allMatch(signal -> signal < circuit.inputs() && read.add(signal))
          || !rangeOf(operand).meet(ends).equals(ends)) {
        return false;
      }
    }
    return true;
  }
}
