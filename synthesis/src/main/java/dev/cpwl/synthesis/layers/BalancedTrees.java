package dev.cpwl.synthesis.layers;

import dev.cpwl.check.layers.Derivation;
import dev.cpwl.check.layers.DerivationStep;
import dev.cpwl.check.layers.ReluClaim;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Extremum.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** The neurons of a {@link PaperLayout}, and their derivation. */
final class BalancedTrees {
  private static final BigFraction MINUS_ONE = BigFraction.of(-1);

  /** A value as a form of one layer's neurons, and as a signal of the derivation. */
  record Operand(Affine form, Affine name) {}

  private final int inputs;
  private final Budget budget;
  private final List<List<Affine>> layers = new ArrayList<>();
  private final List<List<ReluClaim>> claims = new ArrayList<>();
  private final List<DerivationStep> steps = new ArrayList<>();
  private final Map<Affine, Operand> leaves = new HashMap<>();

  BalancedTrees(int inputs, int hiddenLayers, Budget budget) {
    this.inputs = inputs;
    this.budget = budget;
    for (int layer = 0; layer < hiddenLayers; layer++) {
      layers.add(new ArrayList<>());
      claims.add(new ArrayList<>());
    }
  }

  Operand leaf(Affine form) {
    return leaves.computeIfAbsent(
        form, key -> new Operand(form, name(new DerivationStep.Sum(List.of(form)))));
  }

  /** Adds a tree to a stretch of layers, and gives its result after the last of them. */
  Operand add(Kind kind, List<Operand> operands, int from, int to) {
    List<Operand> values = operands;
    for (int layer = from; layer < to; layer++) {
      budget.check();
      List<Operand> halved = new ArrayList<>();
      for (int i = 0; i < values.size(); i += 2) {
        Operand a = values.get(i);
        halved.add(
            i + 1 < values.size()
                ? pair(kind, a, values.get(i + 1), layer)
                : new Operand(pass(a, layer), a.name));
      }
      values = halved;
    }
    Operand root = values.get(0);
    List<Affine> names = operands.stream().map(Operand::name).toList();
    return names.size() == 1
        ? root
        : new Operand(root.form, name(new DerivationStep.ExtremumGate(names, root.name)));
  }

  Layout.Built build(List<Affine> outputs) {
    List<List<Affine>> all = new ArrayList<>(layers);
    all.add(outputs);
    return new Layout.Built(new Network(inputs, all), new Derivation(steps, claims));
  }

  // max(a, b) = a + relu(b - a), and min(a, b) = a - relu(a - b).
  private Operand pair(Kind kind, Operand a, Operand b, int layer) {
    Affine base = pass(a, layer);
    boolean max = kind == Kind.MAX;
    Operand upper = max ? b : a;
    Operand lower = max ? a : b;
    ReluClaim gap = hinge(upper.name.minus(lower.name));
    Affine neuron = relu(upper.form.minus(lower.form), gap, layer);
    return new Operand(
        max ? base.plus(neuron) : base.minus(neuron),
        name(new DerivationStep.Pair(kind, a.name, b.name, gap)));
  }

  // a = relu(a) - relu(-a).
  private Affine pass(Operand a, int layer) {
    ReluClaim.Scaled rising = hinge(a.name);
    return relu(a.form, rising, layer)
        .minus(relu(a.form.negate(), new ReluClaim.Scaled(rising.hinge(), MINUS_ONE), layer));
  }

  private Affine relu(Affine form, ReluClaim claim, int layer) {
    layers.get(layer).add(form);
    claims.get(layer).add(claim);
    return Affine.ofVariable(layers.get(layer).size() - 1);
  }

  private ReluClaim.Scaled hinge(Affine argument) {
    return new ReluClaim.Scaled(
        name(new DerivationStep.Hinge(argument, Optional.empty())).variable(0), BigFraction.ONE);
  }

  private Affine name(DerivationStep step) {
    steps.add(step);
    return Affine.ofVariable(inputs + steps.size() - 1);
  }
}
