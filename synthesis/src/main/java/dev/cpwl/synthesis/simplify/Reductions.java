package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.synthesis.Synthesis;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Chooses the reductions that suit a function. A table stays a table of its kind. */
public final class Reductions {
  private Reductions() {}

  /** The reductions that are worth trying; the smallest result among them is to be kept. */
  public static List<Reduction> of(Synthesis source, SiteTable.Triangulator triangulator) {
    Optional<ScatteredSource> sites = ScatteredSource.of(source.definition(), triangulator);
    if (sites.isPresent()) {
      return List.of(new SiteReduction(source, sites.get(), triangulator));
    }
    Graph graph = source.definition().graph();
    Optional<Circuit> gates = gatesOf(graph);
    Circuit circuit = gates.orElseGet(source::circuit);
    Optional<Circuit> polylines = Polylines.of(source, circuit);
    if (polylines.isPresent() || graph.nodes().stream().anyMatch(Tables::isTable)) {
      return List.of(new TableReduction(source, polylines.orElse(circuit)));
    }
    List<Reduction> reductions = new ArrayList<>();
    source.fewPieces().ifPresent(pieces -> reductions.add(new LatticeReduction(source, pieces)));
    gates.ifPresent(network -> reductions.add(new NetworkReduction(source, network)));
    return reductions;
  }

  /** A graph as a circuit, if its only cases are those that just say where it is defined. */
  static Optional<Circuit> gatesOf(Graph graph) {
    GraphBuilder builder = new GraphBuilder(graph.inputs());
    List<Affine> values = new ArrayList<>(builder.inputs());
    UnaryOperator<Affine> renumber = form -> form.substitute(values::get);
    for (Node node : graph.nodes()) {
      if (node instanceof Gate gate) {
        values.add(builder.add(gate.map(renumber)));
      } else if (node instanceof Pick pick && Set.copyOf(pick.values()).size() == 1) {
        values.add(renumber.apply(pick.values().get(0)));
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(builder.circuit(graph.outputs().stream().map(renumber).toList()));
  }
}
