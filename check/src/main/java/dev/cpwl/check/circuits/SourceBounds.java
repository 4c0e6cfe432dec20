package dev.cpwl.check.circuits;

import dev.cpwl.check.Ranges;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Bound;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.FinalBounds;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Reads off the bounds that each output of the source ends with, so that code may apply them again.
 *
 * <p>A sequence of maxes and mins is a clamp B, so B(B(v)) = B(v), and an output f that ends with
 * it has B(f) = f. B never moves two numbers apart. So for any approximation c, {@code |B(c) - f| =
 * |B(c) - B(f)| <= |c - f|}.
 */
public final class SourceBounds {
  private SourceBounds() {}

  /** The bounds for a source, and for the circuit that was proved for it, if there is one. */
  public static FinalBounds of(Graph source, Optional<Circuit> circuit) {
    List<List<Bound>> all = ofOutputs(source);
    List<List<Bound>> present = circuit.map(Graph::of).map(SourceBounds::ofOutputs).orElse(all);
    return new FinalBounds(
        all,
        IntStream.range(0, all.size())
            .mapToObj(k -> all.get(k).equals(present.get(k)) ? List.<Bound>of() : all.get(k))
            .toList());
  }

  /**
   * A floor for the crack bound. In a crack, f is taken at a case's point nearby, so a bound whose
   * limit is an input may hold the result as far from f as that input is from the point.
   *
   * @param reach for each input, how far a point of the domain may be from a case
   */
  public static double inCracks(Graph source, IntToDoubleFunction reach) {
    return ofOutputs(source).stream()
        .flatMap(List::stream)
        .flatMapToInt(bound -> bound.limit().variables())
        .mapToDouble(reach)
        .max()
        .orElse(0);
  }

  private static List<List<Bound>> ofOutputs(Graph graph) {
    return graph.outputs().stream().map(output -> ending(graph, output)).toList();
  }

  /** The clamps, maxes, mins and table's range that an output ends with, the innermost first. */
  private static List<Bound> ending(Graph graph, Affine output) {
    List<Bound> bounds = new ArrayList<>();
    List<Affine> rest = List.of(output);
    while (rest.size() == 1
        && rest.get(0).isVariable()
        && !Bound.isLimit(rest.get(0), graph.inputs())) {
      Node node = graph.node(rest.get(0).variable(0));
      rest = List.of();
      if (node instanceof Extremum gate) {
        Predicate<Affine> isLimit = form -> Bound.isLimit(form, graph.inputs());
        rest = gate.operands().stream().filter(isLimit.negate()).toList();
        // Where a gate reads nothing else, its inputs are what is being bounded.
        gate.operands().stream()
            .filter(rest.isEmpty() ? Affine::isConstant : isLimit)
            .forEach(limit -> bounds.add(new Bound(gate.kind(), limit)));
      } else if (node instanceof Curve curve) {
        bounds.addAll(Bound.within(Ranges.of(curve.line(), Interval.ALL)));
      } else if (node instanceof Pick pick && Set.copyOf(pick.values()).size() == 1) {
        // Such cases only say where the function is defined.
        rest = pick.values().subList(0, 1);
      } else if (node instanceof Pick pick) {
        bounds.addAll(Bound.within(pick.range()));
      }
    }
    Collections.reverse(bounds);
    return bounds;
  }
}
