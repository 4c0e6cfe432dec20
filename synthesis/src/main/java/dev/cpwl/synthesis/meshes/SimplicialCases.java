package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.Scope;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Region;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Reads a function's cases as they are written. Those of a {@code scattered} are simplices, but may
 * reach past the domain, which cuts them into other shapes.
 */
public final class SimplicialCases {
  private SimplicialCases() {}

  /** The cases of a scope that is one branching with no cracks, if each may be a simplex. */
  public static Optional<List<Region>> of(Scope scope) {
    Graph graph = scope.graph();
    if (graph.inputs() <= 2
        || graph.branchings().size() != 1
        || !graph.nodes().stream().allMatch(Pick.class::isInstance)
        || scope.subject().definition().tolerance().signum() > 0
        || scope.widths().stream().anyMatch(width -> width.signum() > 0)) {
      return Optional.empty();
    }
    List<Condition> arms = graph.branchings().get(0).conditions();
    List<Region> cases =
        IntStream.range(0, arms.size())
            .mapToObj(arm -> new Region(arms.get(arm).forms().toList(), laws(graph, arm)))
            .toList();
    boolean simplices =
        IntStream.range(0, arms.size())
            .allMatch(
                arm ->
                    cases.get(arm).walls().size() == graph.inputs() + 1
                        && arms.get(arm).equals(Condition.inside(cases.get(arm).walls())));
    boolean ofInputs =
        graph.nodes().stream()
            .flatMap(graph::formsOf)
            .flatMapToInt(Affine::variables)
            .allMatch(signal -> signal < graph.inputs());
    return Optional.of(cases).filter(all -> simplices && ofInputs);
  }

  private static List<Affine> laws(Graph graph, int arm) {
    IntFunction<Affine> value =
        signal ->
            signal < graph.inputs()
                ? Affine.ofVariable(signal)
                : ((Pick) graph.node(signal)).values().get(arm);
    return graph.outputs().stream().map(output -> output.substitute(value)).toList();
  }
}
