package dev.cpwl.synthesis.simplify;

import static dev.cpwl.synthesis.geometry.Doubles.addMultiple;
import static dev.cpwl.synthesis.geometry.Doubles.dot;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.synthesis.simplify.BackwardElimination.Removal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A network of maxes and mins with its signals' values at some samples, in doubles. */
final class SampledNetwork {
  /** Past this many gates or weights, no smaller network could be proved near this one. */
  private static final int MAX_GATES = 1000;

  private static final int MAX_WEIGHTS = 50_000;

  /** The network, with its gates layer by layer. */
  private final Circuit network;

  private final double[] allowed;
  private final double[][] values;
  private final double[] means;

  /** How far each signal is from its mean, at the most. */
  private final double[] spreads;

  /** Takes each input's values, and the error that each output may have. */
  SampledNetwork(Circuit circuit, double[][] inputs, double[] allowed) {
    this.network = byLayers(circuit);
    this.allowed = allowed;
    this.values = signals(network, inputs);
    this.means =
        Arrays.stream(values)
            .mapToDouble(own -> Arrays.stream(own).average().orElseThrow())
            .toArray();
    this.spreads = new double[values.length];
    Arrays.setAll(
        spreads, signal -> Arrays.stream(centred(signal)).map(Math::abs).max().orElseThrow());
  }

  static boolean suits(Circuit circuit) {
    return circuit.gates().size() <= MAX_GATES
        && circuit.gates().stream()
                .flatMap(gate -> gate.operands().stream())
                .mapToLong(Affine::size)
                .sum()
            <= MAX_WEIGHTS;
  }

  /** The signals of the gates at each depth. */
  private static Collection<List<Integer>> layers(Circuit circuit) {
    int[] depths = new int[circuit.inputs() + circuit.gates().size()];
    Map<Integer, List<Integer>> layers = new TreeMap<>();
    for (int signal = circuit.inputs(); signal < depths.length; signal++) {
      depths[signal] =
          1
              + circuit.gates().get(signal - circuit.inputs()).operands().stream()
                  .flatMapToInt(Affine::variables)
                  .map(read -> depths[read])
                  .max()
                  .orElse(0);
      layers.computeIfAbsent(depths[signal], depth -> new ArrayList<>()).add(signal);
    }
    return layers.values();
  }

  private static Circuit byLayers(Circuit circuit) {
    GraphBuilder builder = new GraphBuilder(circuit.inputs());
    Affine[] moved =
        Arrays.copyOf(
            builder.inputs().toArray(Affine[]::new), circuit.inputs() + circuit.gates().size());
    UnaryOperator<Affine> renumber = form -> form.substitute(signal -> moved[signal]);
    for (List<Integer> layer : layers(circuit)) {
      layer.forEach(
          signal ->
              moved[signal] =
                  builder.add(circuit.gates().get(signal - circuit.inputs()).map(renumber)));
    }
    return builder.circuit(circuit.outputs().stream().map(renumber).toList());
  }

  private static double[][] signals(Circuit circuit, double[][] inputs) {
    double[][] signals = Arrays.copyOf(inputs, circuit.inputs() + circuit.gates().size());
    for (int signal = circuit.inputs(); signal < signals.length; signal++) {
      Budget.UNLIMITED.check();
      Extremum gate = (Extremum) circuit.gates().get(signal - circuit.inputs());
      DoubleBinaryOperator pick = gate.kind() == Extremum.Kind.MAX ? Math::max : Math::min;
      double[] best = valuesOf(gate.operands().get(0), signals);
      for (Affine operand : gate.operands().subList(1, gate.operands().size())) {
        double[] other = valuesOf(operand, signals);
        Arrays.setAll(best, i -> pick.applyAsDouble(best[i], other[i]));
      }
      signals[signal] = best;
    }
    return signals;
  }

  private static double[] valuesOf(Affine form, double[][] signals) {
    double[] sums = new double[signals[0].length];
    Arrays.fill(sums, form.constant().doubleValue());
    for (int term = 0; term < form.size(); term++) {
      addMultiple(sums, form.weight(term).doubleValue(), signals[form.variable(term)]);
    }
    return sums;
  }

  private double[] centred(int signal) {
    return Arrays.stream(values[signal]).map(value -> value - means[signal]).toArray();
  }

  /** The largest difference of another network's outputs at the samples, in allowed errors. */
  double error(Circuit other) {
    double[][] signals = signals(other, Arrays.copyOf(values, network.inputs()));
    double worst = 0;
    for (int output = 0; output < allowed.length; output++) {
      double[] gaps = valuesOf(other.outputs().get(output), signals);
      addMultiple(gaps, -1, valuesOf(network.outputs().get(output), values));
      worst =
          Math.max(worst, Arrays.stream(gaps).map(Math::abs).max().orElseThrow() / allowed[output]);
    }
    return worst;
  }

  /** Every gate, in an order of removal that seems to add the error most slowly. */
  List<Removal> removals() {
    double[][] slopes = slopes();
    return layers(network).stream()
        .flatMap(
            layer ->
                BackwardElimination.order(
                    layer.stream().mapToInt(signal -> signal).toArray(),
                    layer.stream().map(this::centred).toArray(double[][]::new),
                    layer.stream().map(signal -> slopes[signal]).toArray(double[][]::new))
                    .stream())
        .sorted(Comparator.comparingDouble(Removal::cost))
        .toList();
  }

  /** By backpropagation, the slope in each signal of the outputs' sum, with random signs. */
  private double[][] slopes() {
    int samples = values[0].length;
    double[][] slopes = new double[values.length][samples];
    Random random = new Random(1);
    for (int output = 0; output < allowed.length; output++) {
      double size = 1 / allowed[output];
      double[] seeds =
          DoubleStream.generate(() -> random.nextBoolean() ? size : -size).limit(samples).toArray();
      passBack(network.outputs().get(output), seeds, slopes);
    }
    for (int signal = values.length - 1; signal >= network.inputs(); signal--) {
      Budget.UNLIMITED.check();
      double[] own = slopes[signal];
      double[] taken = values[signal];
      for (Affine operand : network.gates().get(signal - network.inputs()).operands()) {
        double[] offered = valuesOf(operand, values);
        Arrays.setAll(offered, i -> offered[i] == taken[i] ? own[i] : 0);
        passBack(operand, offered, slopes);
      }
    }
    return slopes;
  }

  private static void passBack(Affine form, double[] own, double[][] slopes) {
    for (int term = 0; term < form.size(); term++) {
      addMultiple(slopes[form.variable(term)], form.weight(term).doubleValue(), own);
    }
  }

  /**
   * The network after some removals, with each sum's terms rounded to some digits of the largest.
   */
  Circuit without(List<Removal> removals, int digits) {
    GraphBuilder builder = new GraphBuilder(network.inputs());
    UnaryOperator<Affine> change =
        form -> form.isConstant() ? form : without(removals, digits, form);
    Circuit changed =
        new Circuit(
            network.inputs(),
            network.gates().stream().map(gate -> gate.map(change)).toList(),
            network.outputs().stream().map(change).toList());
    return builder.circuit(builder.apply(changed, builder.inputs()));
  }

  /** The form keeps its mean. */
  private Affine without(List<Removal> removals, int digits, Affine form) {
    double[] weights = new double[values.length];
    form.variables().forEach(signal -> weights[signal] = form.weightOf(signal).doubleValue());
    double mean = form.constant().doubleValue() + dot(weights, means);
    for (Removal removal : removals) {
      double weight = weights[removal.signal()];
      weights[removal.signal()] = 0;
      if (weight != 0) {
        removal.weights().forEach((signal, share) -> weights[signal] += weight * share);
      }
    }
    double largest =
        IntStream.range(0, weights.length)
            .mapToDouble(i -> Math.abs(weights[i]) * spreads[i])
            .max()
            .orElseThrow();
    double room =
        Math.max(largest > 0 ? largest : Math.abs(mean), Float.MIN_NORMAL)
            * StrictMath.pow(10, -digits);
    Affine.Sum sum = Affine.sum();
    for (int signal = 0; signal < weights.length; signal++) {
      if (Math.abs(weights[signal]) * spreads[signal] > room / 10) {
        BigFraction weight =
            DecimalStep.atMost(room / spreads[signal]).round(BigFraction.from(weights[signal]));
        sum.add(weight, signal);
        mean -= weight.doubleValue() * means[signal];
      }
    }
    return sum.add(DecimalStep.atMost(room).round(BigFraction.from(mean))).build();
  }
}
