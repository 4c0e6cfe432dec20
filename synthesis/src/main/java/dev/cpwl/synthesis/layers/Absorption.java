package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Gate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Detects floating-point absorption: a term so large that a sum of doubles loses the digits of the
 * others, as when a limit of 1e99 stands for no limit. Sizes are judged at a typical point, the
 * point of the inputs' box that is nearest to the origin.
 */
final class Absorption {
  /** A term this many times as large as its sum costs about half the digits of a double. */
  private static final double RATIO = 0x1p24;

  private final Circuit circuit;
  private final double[] typicalPoint;

  /** For each signal, the outputs' relative change for a change of 1; empty until it is needed. */
  private double[] gains = {};

  Absorption(Circuit circuit, double[] typicalPoint) {
    this.circuit = circuit;
    this.typicalPoint = typicalPoint;
  }

  /** Whether a term absorbs a sum. A sum below 1 counts as 1, since it may be 0 by chance. */
  static boolean absorbs(double term, double sum) {
    return term > RATIO * Math.max(1, Math.abs(sum));
  }

  /**
   * Whether a term absorbs a gate's value, or an output's once the later gates have amplified it.
   */
  boolean absorbs(double term, int gate, double value) {
    return absorbs(term, value) || (absorbs(term, 0) && absorbs(term * gain(gate), 0));
  }

  private double gain(int gate) {
    if (gains.length == 0) {
      gains = new double[circuit.inputs() + circuit.gates().size()];
      List<BigFraction> outputs =
          circuit.evaluate(
              Arrays.stream(typicalPoint)
                  .mapToObj(x -> BigFraction.from(Double.isFinite(x) ? x : 0))
                  .toList());
      for (int output = 0; output < outputs.size(); output++) {
        double size = Math.max(1, Math.abs(outputs.get(output).doubleValue()));
        passBack(circuit.outputs().get(output), 1 / size);
      }
      for (int later = circuit.gates().size() - 1; later >= 0; later--) {
        Gate reader = circuit.gates().get(later);
        double gain = gains[circuit.inputs() + later] * steepness(reader);
        reader.operands().forEach(operand -> passBack(operand, gain));
      }
    }
    return gains[circuit.inputs() + gate];
  }

  private void passBack(Affine form, double gain) {
    for (int term = 0; term < form.size(); term++) {
      int signal = form.variable(term);
      gains[signal] = Math.max(gains[signal], gain * Math.abs(form.weight(term).doubleValue()));
    }
  }

  private static double steepness(Gate gate) {
    return gate instanceof Curve curve
        ? IntStream.rangeClosed(0, curve.line().size())
            .mapToDouble(segment -> Math.abs(curve.line().slope(segment).doubleValue()))
            .max()
            .orElseThrow()
        : 1;
  }
}
