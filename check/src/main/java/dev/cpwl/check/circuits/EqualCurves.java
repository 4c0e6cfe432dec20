package dev.cpwl.check.circuits;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Rejection;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Gate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Checks that two circuits of one input are the same function, where one has replaced some of the
 * other's outputs by curves. The difference of two such outputs is affine between consecutive knots
 * and beyond the ends. So it is 0 everywhere if it is 0 at each knot and at a point beyond each
 * end.
 */
public final class EqualCurves {
  private EqualCurves() {}

  /** The second circuit must begin with the gates of the first. */
  public static void check(Circuit proved, Circuit claimed, Budget budget) {
    if (claimed.equals(proved)) {
      return;
    }
    Circuits.requireWellFormed(claimed);
    int shared = proved.gates().size();
    require(
        proved.inputs() == 1
            && claimed.inputs() == 1
            && claimed.outputs().size() == proved.outputs().size()
            && claimed.gates().size() >= shared
            && claimed.gates().subList(0, shared).equals(proved.gates()),
        "a circuit does not extend the one that was proved");
    for (int output = 0; output < proved.outputs().size(); output++) {
      requireZero(
          claimed.outputs().get(output).minus(proved.outputs().get(output)), claimed, budget);
    }
  }

  private static void requireZero(Affine difference, Circuit circuit, Budget budget) {
    Map<Integer, Curve> curves = new HashMap<>();
    difference
        .variables()
        .filter(signal -> signal > 0)
        .forEach(signal -> curves.put(signal, curveOfInput(circuit.gates().get(signal - 1))));
    List<BigFraction> places = new ArrayList<>(List.of(BigFraction.ZERO));
    curves.values().stream().flatMap(EqualCurves::knots).distinct().forEach(places::add);
    places.addAll(List.of(Collections.min(places).subtract(1), Collections.max(places).add(1)));
    for (BigFraction x : places) {
      budget.check();
      Map<Integer, BigFraction> signals = new HashMap<>(Map.of(0, x));
      curves.forEach(
          (signal, curve) ->
              signals.put(signal, curve.evaluate(form -> form.evaluate(input -> x))));
      require(
          difference.evaluate(signals::get).signum() == 0,
          "a curve differs from the one that was proved");
    }
  }

  private static Curve curveOfInput(Gate gate) {
    if (gate instanceof Curve curve
        && curve.argument().size() == 1
        && curve.argument().variable(0) == 0) {
      return curve;
    }
    throw new Rejection("an output that was replaced is not a curve of the input");
  }

  /** The inputs at which a curve's argument is one of its knots. */
  private static Stream<BigFraction> knots(Curve curve) {
    Affine argument = curve.argument();
    Stream<BigFraction> knots = curve.line().xs().stream();
    return argument.isVariable()
        ? knots
        : knots.map(x -> x.subtract(argument.constant()).divide(argument.weight(0)));
  }
}
