package dev.cpwl.check.meshes;

import static dev.cpwl.check.Rejection.require;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.polyhedra.Vertex;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Checks that a circuit is the function of a triangulation. Every gate is shown to be affine on
 * each simplex, or else on each cone that a simplex spans from one vertex, the gate's centre. It is
 * then known by its values at the vertices, and so are the outputs.
 *
 * <ul>
 *   <li>Affine maps that agree on each shared facet, and bend upwards there, make a convex function
 *       on a convex set. So it is their max. The cones round a centre fill a convex set too.
 *   <li>A function that is affine on those cones, 1 at the centre and 0 at its neighbours is
 *       negative beyond them. So its ReLU is the centre's hat, which is affine on each simplex.
 * </ul>
 */
final class SimplexCheck {
  private final Triangulation mesh;
  private final int inputs;
  private final List<VertexValues> gates = new ArrayList<>();

  /** A function that is affine on the cones round a centre, or else on the simplices. */
  private record VertexValues(OptionalInt centre, Map<Integer, BigFraction> values) {}

  private SimplexCheck(Triangulation mesh) {
    this.mesh = mesh;
    this.inputs = mesh.dimension();
  }

  static void check(Circuit circuit, Mesh.Simplices tiles, Budget budget) {
    Triangulation mesh = tiles.triangulation();
    require(
        mesh.dimension() == circuit.inputs() && tiles.supports().size() == circuit.gates().size(),
        "a mesh is for another circuit");
    SimplexCheck check = new SimplexCheck(mesh);
    for (Mesh.Support support : tiles.supports()) {
      budget.check();
      Gate gate = circuit.gates().get(check.gates.size());
      check.gates.add(
          support.winners().isEmpty() ? check.hat(gate, support) : check.max(gate, support));
    }
    for (int output = 0; output < circuit.outputs().size(); output++) {
      List<BigFraction> wanted = mesh.values(output);
      check
          .values(circuit.outputs().get(output), OptionalInt.empty())
          .forEach((v, value) -> require(value.equals(wanted.get(v)), "a circuit misses a value"));
    }
  }

  private VertexValues max(Gate gate, Mesh.Support support) {
    List<Integer> simplices = mesh.patch(support.centre());
    require(
        gate instanceof Extremum extremum
            && extremum.kind() == Extremum.Kind.MAX
            && support.winners().size() == simplices.size()
            && new HashSet<>(support.winners())
                .equals(IntStream.range(0, gate.operands().size()).boxed().collect(toSet())),
        "a gate is not the max of its simplices' maps");
    List<Row> maps =
        support.winners().stream().map(i -> Row.of(gate.operands().get(i), inputs)).toList();
    Map<Integer, BigFraction> values = new HashMap<>();
    for (int i = 0; i < maps.size(); i++) {
      Budget.UNLIMITED.check();
      Row map = maps.get(i);
      for (int corner : mesh.corners(simplices.get(i))) {
        BigFraction value = values.computeIfAbsent(corner, v -> vertex(v).valueOf(map));
        require(vertex(corner).compare(map, value) == 0, "two maps disagree at a vertex");
      }
    }
    for (int i = 0; i < maps.size(); i++) {
      Budget.UNLIMITED.check();
      Row map = maps.get(i);
      require(
          mesh.beyond(simplices.get(i), support.centre())
              .allMatch(v -> vertex(v).compare(map, requireNonNull(values.get(v))) <= 0),
          "the maps of a max bend downwards");
    }
    return new VertexValues(support.centre(), values);
  }

  private VertexValues hat(Gate gate, Mesh.Support support) {
    Affine argument = gate.operands().get(0);
    int centre = support.centre().orElse(-1);
    Map<Integer, BigFraction> values = values(argument, support.centre());
    values.values().removeIf(value -> value.signum() == 0);
    require(
        gate.equals(Extremum.relu(argument)) && values.equals(Map.of(centre, BigFraction.ONE)),
        "a gate is no hat");
    return new VertexValues(OptionalInt.empty(), values);
  }

  /**
   * A form's value at each vertex round a centre. The gates that it reads must have that centre.
   */
  private Map<Integer, BigFraction> values(Affine form, OptionalInt centre) {
    Affine linear = form.headBelow(inputs);
    Row row = Row.of(linear, inputs);
    Map<Integer, BigFraction> sum = new HashMap<>();
    for (int simplex : mesh.patch(centre)) {
      mesh.corners(simplex).forEach(at -> sum.computeIfAbsent(at, v -> vertex(v).valueOf(row)));
    }
    for (int term = linear.size(); term < form.size(); term++) {
      VertexValues gate = gates.get(form.variable(term) - inputs);
      BigFraction weight = form.weight(term);
      require(gate.centre.equals(centre), "a gate is read off its simplices");
      gate.values.forEach((v, value) -> sum.merge(v, weight.multiply(value), BigFraction::add));
    }
    return sum;
  }

  private Vertex vertex(int index) {
    return mesh.vertices().get(index);
  }
}
