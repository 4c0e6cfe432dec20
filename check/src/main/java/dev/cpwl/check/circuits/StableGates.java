package dev.cpwl.check.circuits;

import dev.cpwl.check.bounds.SignalBounds;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Drops the operands of maxes and mins that never win on a box, by {@link SignalBounds}. A ReLU
 * that is never on becomes 0, and takes with it all that only it reads. One that is always on stays
 * if it has several readers, since each would otherwise repeat its sum.
 */
public final class StableGates {
  /** The bounds take time up to the gates times the terms, and are not sought beyond this. */
  private static final long MAX_WORK = 1_000_000_000;

  private StableGates() {}

  /** A circuit that equals the given one all over the box; that very one if nothing is dropped. */
  public static Circuit drop(Circuit circuit, List<Interval> box) {
    int[] readers = new int[circuit.inputs() + circuit.gates().size()];
    Stream.concat(
            circuit.gates().stream().flatMap(gate -> gate.operands().stream()),
            circuit.outputs().stream())
        .flatMapToInt(Affine::variables)
        .forEach(signal -> readers[signal]++);
    long terms = Arrays.stream(readers).asLongStream().sum();
    if (box.stream().allMatch(Interval.ALL::equals)
        || circuit.gates().stream().noneMatch(Extremum.class::isInstance)
        || terms * circuit.gates().size() > MAX_WORK) {
      return circuit;
    }
    SignalBounds bounds = SignalBounds.of(Graph.of(circuit), box);
    GraphBuilder builder = new GraphBuilder(circuit.inputs());
    List<Affine> signals = new ArrayList<>(builder.inputs());
    UnaryOperator<Affine> change = form -> form.substitute(signals::get);
    boolean dropped = false;
    for (Gate gate : circuit.gates()) {
      Budget.UNLIMITED.check();
      if (gate instanceof Extremum extremum) {
        List<Affine> kept = contenders(extremum, bounds);
        if (kept.size() == 1 && kept.get(0).size() > 1 && readers[signals.size()] > 1) {
          kept = gate.operands();
        }
        dropped |= kept.size() < gate.operands().size();
        signals.add(builder.extremum(extremum.kind(), kept.stream().map(change).toList()));
      } else {
        signals.add(builder.add(gate.map(change)));
      }
    }
    return dropped ? builder.circuit(circuit.outputs().stream().map(change).toList()) : circuit;
  }

  /** The operand that is surest to be high, and those that may beat it. */
  private static List<Affine> contenders(Extremum gate, SignalBounds bounds) {
    UnaryOperator<Affine> height = gate.kind() == Extremum.Kind.MAX ? form -> form : Affine::negate;
    List<Double> floors =
        gate.operands().stream()
            .map(form -> bounds.range(height.apply(form)).lowAsDouble())
            .toList();
    int leader = floors.indexOf(Collections.max(floors));
    List<Affine> kept = new ArrayList<>();
    for (int i = 0; i < floors.size(); i++) {
      Affine lead = gate.operands().get(i).minus(gate.operands().get(leader));
      if (i == leader || bounds.range(height.apply(lead)).highAsDouble() > 0) {
        kept.add(gate.operands().get(i));
      }
    }
    return kept;
  }
}
