package dev.cpwl.benchmarks.evaluators;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** The same function with its first input in pascals, as it were, and not in bars. */
final class MixedUnits {
  private static final int FACTOR = 100_000;

  private MixedUnits() {}

  static Definition of(Definition function) {
    Graph graph = function.graph();
    List<BigFraction> cracks = new ArrayList<>(function.crackWidths());
    cracks.set(0, cracks.get(0).multiply(FACTOR));
    return function
        .withCracks(cracks)
        .withHalfSpaces(of(function.halfSpaces()))
        .withGraph(
            new Graph(
                graph.inputs(),
                graph.nodes().stream().map(MixedUnits::of).toList(),
                graph.branchings().stream().map(cases -> cases.map(MixedUnits::of)).toList(),
                of(graph.outputs())));
  }

  static double[] of(double[] point) {
    double[] scaled = point.clone();
    scaled[0] *= FACTOR;
    return scaled;
  }

  private static Node of(Node node) {
    return node instanceof Pick pick
        ? new Pick(pick.branching(), of(pick.values()))
        : ((Gate) node).map(MixedUnits::of);
  }

  private static List<Affine> of(List<Affine> forms) {
    return forms.stream().map(MixedUnits::of).toList();
  }

  private static Affine of(Affine form) {
    return form.substitute(i -> Affine.ofVariable(i).times(BigFraction.of(1, i == 0 ? FACTOR : 1)));
  }
}
