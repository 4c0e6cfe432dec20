package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/** Builds a circuit in which equal gates are shared, constants are folded and no gate is dead. */
public final class CircuitBuilder {
  private final int inputs;
  private final List<Gate> gates = new ArrayList<>();
  private final Map<Gate, Integer> signals = new HashMap<>();

  public CircuitBuilder(int inputs) {
    this.inputs = inputs;
  }

  /** The form for the max or min of one or more forms. */
  public Affine extremum(Extremum.Kind kind, List<Affine> operands) {
    // Of forms that differ only in their constant, one always wins.
    Map<Affine, Affine> bySlope = new LinkedHashMap<>();
    for (Affine operand : operands) {
      bySlope.merge(
          operand.withConstant(BigFraction.ZERO),
          operand,
          (a, b) -> a.withConstant(kind.of(a.constant(), b.constant())));
    }
    List<Affine> distinct = List.copyOf(bySlope.values());
    return distinct.size() == 1 ? distinct.get(0) : share(new Extremum(kind, distinct));
  }

  public Affine relu(Affine form) {
    return extremum(Extremum.Kind.MAX, List.of(form, Affine.ZERO));
  }

  /** The form for a gate's value. */
  public Affine add(Gate gate) {
    if (gate instanceof Extremum extremum) {
      return extremum(extremum.kind(), extremum.operands());
    }
    return gate.operands().stream().allMatch(Affine::isConstant)
        ? Affine.of(gate.evaluate(Affine::constant))
        : share(gate);
  }

  /** Copies a circuit in, applied to some forms, and gives its outputs. */
  public List<Affine> apply(Circuit circuit, List<Affine> arguments) {
    List<Affine> values = new ArrayList<>(arguments);
    Map<Affine, Affine> applied = new HashMap<>();
    UnaryOperator<Affine> change =
        form -> applied.computeIfAbsent(form, key -> key.substitute(values::get));
    circuit.gates().forEach(gate -> values.add(add(gate.map(change))));
    return circuit.outputs().stream().map(change).toList();
  }

  /** The circuit of the gates that some outputs need. */
  public Circuit build(List<Affine> outputs) {
    BitSet live = new BitSet();
    live.set(0, inputs);
    outputs.forEach(form -> form.variables().forEach(live::set));
    for (int gate = gates.size() - 1; gate >= 0; gate--) {
      if (live.get(inputs + gate)) {
        gates.get(gate).operands().forEach(form -> form.variables().forEach(live::set));
      }
    }
    if (live.cardinality() == inputs + gates.size()) {
      return new Circuit(inputs, gates, outputs);
    }
    int[] kept = live.stream().toArray();
    UnaryOperator<Affine> renumber =
        form -> form.substitute(signal -> Affine.ofVariable(Arrays.binarySearch(kept, signal)));
    return new Circuit(
        inputs,
        live.stream()
            .skip(inputs)
            .mapToObj(signal -> gates.get(signal - inputs).map(renumber))
            .toList(),
        outputs.stream().map(renumber).toList());
  }

  private Affine share(Gate gate) {
    int next = inputs + gates.size();
    int signal = signals.computeIfAbsent(gate, key -> next);
    if (signal == next) {
      gates.add(gate);
    }
    return Affine.ofVariable(signal);
  }
}
