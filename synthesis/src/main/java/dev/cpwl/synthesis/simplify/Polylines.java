package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.synthesis.Synthesis;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Writes a function of one input as one polyline for each output, however its source is written.
 */
final class Polylines {
  private static final Affine X = Affine.ofVariable(0);

  private Polylines() {}

  /** Empty if there are more inputs, or too many pieces to list. */
  static Optional<Circuit> of(Synthesis source, Circuit circuit) {
    if (circuit.inputs() != 1) {
      return Optional.empty();
    }
    return isPlain(circuit)
        ? Optional.of(circuit)
        : kinks(source, circuit)
            .map(xs -> through(xs.isEmpty() ? List.of(BigFraction.ZERO) : xs, circuit));
  }

  /** Whether each output reads one curve at most already. */
  private static boolean isPlain(Circuit circuit) {
    return hasOnlyCurves(circuit)
        && circuit.outputs().stream().allMatch(output -> output.size() <= 1);
  }

  private static boolean hasOnlyCurves(Circuit circuit) {
    return circuit.gates().stream()
        .allMatch(gate -> gate instanceof Curve curve && curve.argument().equals(X));
  }

  /** Rising xs, among which are all those where an output bends. */
  private static Optional<List<BigFraction>> kinks(Synthesis source, Circuit circuit) {
    Optional<Stream<BigFraction>> xs =
        hasOnlyCurves(circuit)
            ? Optional.of(
                circuit.gates().stream().flatMap(gate -> ((Curve) gate).line().xs().stream()))
            : source
                .regions()
                .map(
                    regions ->
                        regions.stream()
                            .flatMap(region -> region.halfSpaces().stream())
                            .filter(side -> !side.isConstant())
                            .map(side -> side.constant().divide(side.weight(0)).negate()));
    return xs.map(all -> all.distinct().sorted().toList());
  }

  private static Circuit through(List<BigFraction> xs, Circuit circuit) {
    List<List<BigFraction>> values = xs.stream().map(x -> circuit.evaluate(List.of(x))).toList();
    int last = xs.size() - 1;
    List<BigFraction> before = circuit.evaluate(List.of(xs.get(0).subtract(1)));
    List<BigFraction> after = circuit.evaluate(List.of(xs.get(last).add(1)));
    GraphBuilder builder = new GraphBuilder(1);
    List<Affine> outputs = new ArrayList<>(circuit.outputs());
    for (int k = 0; k < outputs.size(); k++) {
      int output = k;
      if (outputs.get(output).variables().anyMatch(signal -> signal > 0)) {
        Polyline line =
            new Polyline(
                xs,
                values.stream().map(all -> all.get(output)).toList(),
                values.get(0).get(output).subtract(before.get(output)),
                after.get(output).subtract(values.get(last).get(output)));
        outputs.set(output, builder.add(new Curve(X, CurveReduction.of(line, 0))));
      }
    }
    return builder.circuit(outputs);
  }
}
