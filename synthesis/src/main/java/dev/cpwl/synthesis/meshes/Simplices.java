package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.meshes.Mesh;
import dev.cpwl.check.meshes.Triangulation;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.Optimum;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A continuous function on a triangulation of a convex set.
 *
 * @param barycentric for each simplex and corner, the form that is 1 there and 0 at the others
 * @param values for each output, its value at each vertex
 */
record Simplices(
    Tiling tiles,
    Triangulation mesh,
    List<List<Affine>> barycentric,
    List<List<BigFraction>> values) {

  /** The function on some tiles, if it is of this kind. */
  static Optional<Simplices> of(Tiling tiles, int inputs, Budget budget) {
    Map<List<BigFraction>, Integer> vertices = new LinkedHashMap<>();
    List<List<BigFraction>> values = new ArrayList<>();
    List<List<Integer>> corners = new ArrayList<>();
    List<List<Affine>> barycentric = new ArrayList<>();
    for (Region tile : tiles.list()) {
      budget.check();
      List<Integer> own = new ArrayList<>();
      List<Affine> forms = new ArrayList<>();
      for (Affine wall : tile.walls()) {
        if (tile.walls().size() != inputs + 1
            || tiles.solid(corners.size()).estimateVertices().isEmpty()
            || !(tiles.solid(corners.size()).maximize(Row.of(wall.negate(), inputs))
                instanceof Optimum.Attained apex)) {
          return Optional.empty();
        }
        List<BigFraction> point = apex.point().coordinates();
        List<BigFraction> value =
            tile.laws().stream().map(law -> law.evaluate(point::get)).toList();
        int vertex = vertices.computeIfAbsent(point, unseen -> values.size());
        if (vertex == values.size()) {
          values.add(value);
        } else if (!values.get(vertex).equals(value)) {
          return Optional.empty();
        }
        own.add(vertex);
        forms.add(wall.times(apex.value().negate().reciprocal()));
      }
      corners.add(own);
      barycentric.add(forms);
    }
    List<List<BigFraction>> byOutput =
        IntStream.range(0, tiles.list().get(0).laws().size())
            .mapToObj(output -> values.stream().map(value -> value.get(output)).toList())
            .toList();
    return Triangulation.of(tiles.list(), List.copyOf(vertices.keySet()), corners, budget)
        .map(mesh -> new Simplices(tiles, mesh, barycentric, byOutput));
  }

  int inputs() {
    return mesh.vertices().get(0).size();
  }

  Star patch(OptionalInt centre) {
    return new Star(mesh, barycentric, centre);
  }

  Mesh evidence(List<Mesh.Patch> patches) {
    List<List<Integer>> corners =
        IntStream.range(0, barycentric.size()).mapToObj(mesh::corners).toList();
    return tiles.evidence(new Mesh.Simplices(mesh.vertices(), corners, patches));
  }
}
