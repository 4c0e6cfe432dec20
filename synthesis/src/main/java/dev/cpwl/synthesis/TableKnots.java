package dev.cpwl.synthesis;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Polyline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Proposes, for a function of one input, a circuit in which each output is a curve of the input
 * itself, with a knot at each point of the source's tables. A listed circuit has knots only where
 * the function bends, but code promises a table's value at all of its points.
 */
final class TableKnots {
  private TableKnots() {}

  static Circuit restore(Circuit circuit, Graph source) {
    if (circuit.inputs() != 1 || source.nodes().stream().noneMatch(Curve.class::isInstance)) {
      return circuit;
    }
    List<Gate> gates = new ArrayList<>(circuit.gates());
    List<Affine> outputs = new ArrayList<>(circuit.outputs());
    for (int output = 0; output < outputs.size(); output++) {
      List<List<BigFraction>> tables =
          source.tablesPassedOn(source.outputs().get(output)).stream()
              .filter(TableKnots::readsInput)
              .map(table -> ofInput(table, Affine.ofVariable(0)).xs())
              .toList();
      Affine form = outputs.get(output);
      Optional<Polyline> line = lineOf(form, circuit);
      if (line.isPresent()
          && (isScaled(form, circuit) || !tables.stream().allMatch(line.get().xs()::equals))) {
        gates.add(new Curve(Affine.ofVariable(0), with(line.get(), tables)));
        outputs.set(output, Affine.ofVariable(gates.size()));
      }
    }
    return new Circuit(1, gates, outputs);
  }

  private static Optional<Polyline> lineOf(Affine output, Circuit circuit) {
    if (output.size() == 1 && output.variable(0) == 0) {
      BigFraction slope = output.weight(0);
      return Optional.of(
          new Polyline(List.of(BigFraction.ZERO), List.of(output.constant()), slope, slope));
    }
    return curveOf(output, circuit).map(curve -> ofInput(curve, output));
  }

  /** The curve of the input that is all that an output reads. */
  private static Optional<Curve> curveOf(Affine output, Circuit circuit) {
    return output.size() == 1
            && output.variable(0) > 0
            && circuit.gates().get(output.variable(0) - 1) instanceof Curve curve
            && readsInput(curve)
        ? Optional.of(curve)
        : Optional.empty();
  }

  private static boolean readsInput(Curve curve) {
    return curve.argument().size() == 1 && curve.argument().variable(0) == 0;
  }

  private static boolean isScaled(Affine output, Circuit circuit) {
    return curveOf(output, circuit).filter(curve -> isScaled(curve, output)).isPresent();
  }

  private static boolean isScaled(Curve curve, Affine output) {
    return !curve.argument().isVariable() || !output.isVariable();
  }

  /** {@code w curve(a x + b) + c} as a line in x. */
  private static Polyline ofInput(Curve curve, Affine output) {
    Polyline line = curve.line();
    if (!isScaled(curve, output)) {
      return line;
    }
    BigFraction a = curve.argument().weight(0);
    BigFraction b = curve.argument().constant();
    List<BigFraction> xs = new ArrayList<>();
    List<BigFraction> ys = new ArrayList<>();
    for (int point = 0; point < line.size(); point++) {
      int from = a.signum() > 0 ? point : line.size() - 1 - point;
      xs.add(line.xs().get(from).subtract(b).divide(a));
      ys.add(output.evaluate(signal -> line.ys().get(from)));
    }
    BigFraction factor = a.multiply(output.weight(0));
    BigFraction left = line.leftSlope().multiply(factor);
    BigFraction right = line.rightSlope().multiply(factor);
    return a.signum() > 0 ? new Polyline(xs, ys, left, right) : new Polyline(xs, ys, right, left);
  }

  private static Polyline with(Polyline line, List<List<BigFraction>> tables) {
    Map<BigFraction, BigFraction> known = new HashMap<>();
    IntStream.range(0, line.size()).forEach(i -> known.put(line.xs().get(i), line.ys().get(i)));
    List<BigFraction> xs = new ArrayList<>(line.xs());
    for (List<BigFraction> table : tables) {
      for (BigFraction x : table) {
        if (!known.containsKey(x)) {
          known.put(x, line.evaluate(x));
          xs.add(x);
        }
      }
    }
    Collections.sort(xs);
    return new Polyline(
        xs, xs.stream().map(known::get).toList(), line.leftSlope(), line.rightSlope());
  }
}
