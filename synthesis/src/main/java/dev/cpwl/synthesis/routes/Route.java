package dev.cpwl.synthesis.routes;

import dev.cpwl.check.Match;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.layers.Layout;
import dev.cpwl.synthesis.layers.SizeBound;
import dev.cpwl.synthesis.meshes.GridLayout;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A proved circuit.
 *
 * @param name how it was found, in a few words
 * @param repairs how many of its operands were added that are no affine map of the function
 * @param layers the depth that a mesh's construction is made for. Such a circuit adds up local
 *     terms, where any other selects among the function's own affine maps.
 */
public record Route(String name, Match match, int repairs, OptionalInt layers) {
  /** What a search in a curve costs, in operations. */
  private static final int CURVE_OPERATIONS = 12;

  public boolean selects() {
    return layers.isEmpty();
  }

  /** The same on the domain, without the gates that never switch there. */
  public Route pruned() {
    return new Route(name, match.pruned(), repairs, layers);
  }

  /** The smallest layers that are found for it, on a box that holds the domain. */
  public Layout layOut(List<Interval> box, SizeBound sizeBound, Budget budget) {
    budget.advance("laying out neurons", 0);
    return GridLayout.of(match.circuit(), box, sizeBound, budget);
  }

  /** Roughly the arithmetic operations of one evaluation. */
  public long operations() {
    Circuit circuit = match.circuit();
    Stream<Affine> forms =
        Stream.concat(
            circuit.gates().stream().flatMap(gate -> gate.operands().stream()),
            circuit.outputs().stream());
    return circuit.gates().stream().mapToLong(gate -> gate.operands().size() - 1L).sum()
        + forms.distinct().mapToLong(Affine::size).sum()
        + CURVE_OPERATIONS * circuit.gates().stream().filter(Curve.class::isInstance).count();
  }
}
