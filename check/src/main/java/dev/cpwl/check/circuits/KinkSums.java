package dev.cpwl.check.circuits;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Polyline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/** Writes a long sum of kinks of one input as one curve, which code can search. */
public final class KinkSums {
  /** Up to this many kinks are as quick to add up as to search. */
  private static final int FEW = 64;

  private KinkSums() {}

  /** A circuit of just the same function. */
  public static Circuit gather(Circuit circuit) {
    if (circuit.gates().size() <= FEW) {
      return circuit;
    }
    GraphBuilder builder = new GraphBuilder(circuit.inputs());
    List<Affine> signals = new ArrayList<>(builder.inputs());
    UnaryOperator<Affine> change = form -> gather(form, circuit, builder, signals);
    circuit.gates().forEach(gate -> signals.add(builder.add(gate.map(change))));
    return builder.circuit(circuit.outputs().stream().map(change).toList());
  }

  private static Affine gather(
      Affine form, Circuit circuit, GraphBuilder builder, List<Affine> signals) {
    Budget.UNLIMITED.check();
    Map<Integer, List<Integer>> byInput = new TreeMap<>();
    for (int term = 0; term < form.size(); term++) {
      Budget.UNLIMITED.check();
      byInput
          .computeIfAbsent(inputOf(form.variable(term), circuit), input -> new ArrayList<>())
          .add(term);
    }
    Affine.Sum sum = Affine.sum().add(form.constant());
    byInput.forEach(
        (input, terms) -> {
          if (input >= 0 && terms.size() > FEW) {
            sum.add(
                builder.add(new Curve(signals.get(input), lineOf(form, terms, input, circuit))));
          } else {
            terms.forEach(term -> sum.add(form.weight(term), signals.get(form.variable(term))));
          }
        });
    return sum.build();
  }

  /** The one input of which a signal is a max or min of two lines that cross, or else -1. */
  private static int inputOf(int signal, Circuit circuit) {
    if (signal < circuit.inputs()
        || !(circuit.gates().get(signal - circuit.inputs()) instanceof Extremum gate)
        || gate.operands().size() != 2) {
      return -1;
    }
    int[] read = gate.operands().stream().flatMapToInt(Affine::variables).distinct().toArray();
    boolean cross = !gate.operands().get(0).minus(gate.operands().get(1)).isConstant();
    return cross && read.length == 1 && read[0] < circuit.inputs() ? read[0] : -1;
  }

  /** Each gate is its left line, and a change of slope where its two lines cross. */
  private static Polyline lineOf(Affine form, List<Integer> terms, int input, Circuit circuit) {
    Affine.Sum leftmost = Affine.sum();
    SortedMap<BigFraction, BigFraction> kinks = new TreeMap<>();
    for (int term : terms) {
      Budget.UNLIMITED.check();
      Extremum gate = (Extremum) circuit.gates().get(form.variable(term) - circuit.inputs());
      Affine gap = gate.operands().get(1).minus(gate.operands().get(0));
      boolean firstIsLeft = (gap.weight(0).signum() > 0) == (gate.kind() == Extremum.Kind.MAX);
      leftmost.add(form.weight(term), gate.operands().get(firstIsLeft ? 0 : 1));
      kinks.merge(
          gap.constant().divide(gap.weight(0)).negate(),
          (firstIsLeft ? gap.weight(0) : gap.weight(0).negate()).multiply(form.weight(term)),
          BigFraction::add);
    }
    Affine left = leftmost.build();
    List<BigFraction> xs = List.copyOf(kinks.keySet());
    List<BigFraction> ys = new ArrayList<>();
    BigFraction slope = left.weightOf(input);
    BigFraction x = BigFraction.ZERO;
    BigFraction y = left.constant();
    for (Map.Entry<BigFraction, BigFraction> kink : kinks.entrySet()) {
      y = y.add(slope.multiply(kink.getKey().subtract(x)));
      x = kink.getKey();
      ys.add(y);
      slope = slope.add(kink.getValue());
    }
    return new Polyline(xs, ys, left.weightOf(input), slope);
  }
}
