package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Lets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the source's {@link Lets} in a circuit that synthesis has made of it. A gate of the source
 * is the circuit's if they have the same operands. Any other node, such as a {@code piecewise}, is
 * found only if it is the one unknown in an output, which the source and the circuit share.
 */
final class LetForms {
  private final Graph source;
  private final GraphBuilder gates;
  private final List<Affine> shared = new ArrayList<>();
  private final Map<Affine, Affine> signalOfShared = new HashMap<>();

  /** The circuit's form for each signal of the source that has been found. */
  private final Map<Integer, Affine> found = new HashMap<>();

  private LetForms(Graph source, Circuit circuit) {
    this.source = source;
    gates = new GraphBuilder(circuit.inputs());
    shared.addAll(gates.inputs());
    gates.inputs().forEach(input -> found.put(found.size(), input));
    for (Gate gate : circuit.gates()) {
      Affine value = share(gate);
      signalOfShared.putIfAbsent(value, Affine.ofVariable(shared.size()));
      shared.add(value);
    }
  }

  /** The name of each form of the circuit that is known to be the value of a let. */
  static Map<Affine, String> of(Lets lets, Circuit circuit) {
    Graph source = lets.graph();
    LetForms forms = new LetForms(source, circuit);
    IntStream.range(source.inputs(), source.signals()).forEach(forms::match);
    Map<Affine, Affine> outputs = new HashMap<>();
    for (int k = 0; k < source.outputs().size(); k++) {
      outputs.put(source.outputs().get(k), circuit.outputs().get(k));
      forms.solve(source.outputs().get(k), circuit.outputs().get(k));
    }
    Map<Affine, String> names = new LinkedHashMap<>();
    for (Lets.Value let : lets.values()) {
      Optional.ofNullable(outputs.get(let.form()))
          .or(() -> Optional.of(let.form()).filter(forms::isKnown).map(forms::translate))
          .ifPresent(form -> names.putIfAbsent(form, let.name()));
    }
    return names;
  }

  /** One form for all gates over the circuit's signals that are equal, in any order of operands. */
  private Affine share(Gate gate) {
    return gates.add(gate.map(form -> form.substitute(shared::get)));
  }

  private void match(int signal) {
    if (source.node(signal) instanceof Gate gate
        && gate.operands().stream().allMatch(this::isKnown)) {
      found.computeIfAbsent(signal, key -> signalOfShared.get(share(gate.map(this::translate))));
    }
  }

  /** If an output is w u + rest, and only u is unknown, then u is (output - rest) / w. */
  private void solve(Affine written, Affine output) {
    int[] unknown = written.variables().filter(signal -> !found.containsKey(signal)).toArray();
    if (unknown.length == 1) {
      Affine rest = written.substitute(signal -> found.getOrDefault(signal, Affine.ZERO));
      found.put(unknown[0], output.minus(rest).times(written.weightOf(unknown[0]).reciprocal()));
    }
  }

  private boolean isKnown(Affine form) {
    return form.variables().allMatch(found::containsKey);
  }

  private Affine translate(Affine form) {
    return form.substitute(signal -> Objects.requireNonNull(found.get(signal)));
  }
}
