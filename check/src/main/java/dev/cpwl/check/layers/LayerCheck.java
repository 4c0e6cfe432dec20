package dev.cpwl.check.layers;

import static dev.cpwl.check.layers.Signals.require;

import dev.cpwl.check.circuits.Circuits;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Checks that a network and a circuit are the same function on a box, exactly. The steps of a
 * {@link Derivation} turn each gate into a form of some {@link Signals}. Each neuron is then turned
 * into such a form too, layer by layer, and at the end the outputs must be equal.
 *
 * <p>The work is about one exact sum for each connection of the network.
 */
public final class LayerCheck {
  private final Circuit circuit;
  private final Signals signals;

  /** For each signal of the circuit so far, the form that it equals. */
  private final List<Affine> values = new ArrayList<>();

  private final Map<Affine, DerivationStep.Pair> pairs = new HashMap<>();

  private LayerCheck(Circuit circuit, List<Interval> box) {
    this.circuit = circuit;
    this.signals = new Signals(box);
    IntStream.range(0, box.size()).mapToObj(Affine::ofVariable).forEach(values::add);
  }

  /**
   * Returns if the network equals the circuit all over the box.
   *
   * @throws Rejection if the derivation does not show that
   */
  public static void check(
      Circuit circuit, List<Interval> box, Network network, Derivation derivation, Budget budget) {
    Circuits.requireWellFormed(circuit);
    require(circuit.inputs() == box.size() && network.inputs() == box.size(), "inputs differ");
    require(circuit.outputs().size() == network.outputs(), "outputs differ");
    require(derivation.neurons().size() == network.layers().size() - 1, "layers differ");
    LayerCheck check = new LayerCheck(circuit, box);
    for (DerivationStep step : derivation.steps()) {
      budget.check();
      check.define(step);
    }
    require(check.values.size() == box.size() + circuit.gates().size(), "a gate is left out");
    check.follow(network, derivation.neurons(), budget);
  }

  private void follow(Network network, List<List<ReluClaim>> claims, Budget budget) {
    List<Affine> before = values.subList(0, network.inputs());
    for (int depth = 0; depth < claims.size(); depth++) {
      List<Affine> layer = network.layers().get(depth);
      require(layer.size() == claims.get(depth).size(), "a layer has another width");
      List<Affine> neurons = new ArrayList<>();
      for (ReluClaim claim : claims.get(depth)) {
        budget.check();
        neurons.add(signals.relu(layer.get(neurons.size()).substitute(before::get), claim));
      }
      before = neurons;
    }
    for (int output = 0; output < network.outputs(); output++) {
      signals.requireEqual(
          network.layers().get(claims.size()).get(output).substitute(before::get),
          circuit.outputs().get(output).substitute(values::get));
    }
  }

  private void define(DerivationStep step) {
    Affine signal = Affine.ofVariable(signals.size());
    if (step instanceof DerivationStep.Sum sum) {
      require(!sum.forms().isEmpty(), "a sum has no form");
      sum.forms().forEach(form -> signals.requireEqual(sum.forms().get(0), form));
      signals.addSum(
          sum.forms().get(0),
          () -> sum.forms().stream().map(signals::range).reduce(Interval::meet).orElseThrow());
    } else if (step instanceof DerivationStep.Hinge hinge) {
      signals.addHinge(hinge.argument(), hinge.twin());
    } else if (step instanceof DerivationStep.Pair pair) {
      pair(pair);
      pairs.put(signal, pair);
    } else {
      int gate = values.size() - circuit.inputs();
      require(gate < circuit.gates().size(), "there is no such gate");
      gate(circuit.gates().get(gate), step);
      values.add(signal);
    }
  }

  private void pair(DerivationStep.Pair pair) {
    Affine base = signals.known(pair.base());
    Affine other = signals.known(pair.other());
    Affine value =
        pair.kind() == Kind.MAX
            ? base.plus(signals.relu(other.minus(base), pair.gap()))
            : base.minus(signals.relu(base.minus(other), pair.gap()));
    Extremum gate = new Extremum(pair.kind(), List.of(base, other));
    signals.addSum(value, () -> signals.range(gate).meet(signals.range(value)));
  }

  private void gate(Gate gate, DerivationStep step) {
    if (gate instanceof Extremum extremum
        && step instanceof DerivationStep.ExtremumGate selection) {
      requireOperands(gate, selection.operands());
      requireTree(extremum.kind(), selection);
      signals.addSum(selection.tree(), () -> signals.range(selection.tree()));
    } else if (gate instanceof Curve curve && step instanceof DerivationStep.CurveGate hinges) {
      requireOperands(gate, List.of(hinges.operand()));
      new CurveCheck(curve.line(), signals, pairs).define(hinges);
    } else {
      require(false, "a gate is of another kind");
    }
  }

  private void requireOperands(Gate gate, List<Affine> forms) {
    require(gate.operands().size() == forms.size(), "a gate has other operands");
    for (int i = 0; i < forms.size(); i++) {
      signals.requireEqual(gate.operands().get(i).substitute(values::get), forms.get(i));
    }
  }

  /** The tree must have pairs of the gate's kind all the way down to the operands, and each one. */
  private void requireTree(Kind kind, DerivationStep.ExtremumGate selection) {
    Set<Affine> operands = new HashSet<>(selection.operands());
    Set<Affine> reached = new HashSet<>();
    Deque<Affine> open = new ArrayDeque<>(List.of(selection.tree()));
    while (!open.isEmpty()) {
      Affine node = open.pop();
      if (reached.add(node) && !operands.contains(node)) {
        DerivationStep.Pair pair = pairs.get(node);
        require(pair != null && pair.kind() == kind, "a gate has an operand too many");
        Collections.addAll(open, Objects.requireNonNull(pair).base(), pair.other());
      }
    }
    require(reached.containsAll(operands), "a gate's operand is left out");
  }
}
