package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.meshes.Triangulation;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.polyhedra.Vertex;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The simplices round one vertex, or else all. A function on it is given by its vertex values. */
final class Star {
  private final Triangulation mesh;

  private final OptionalInt centre;
  private final List<Integer> simplices;
  private final List<Integer> vertices = new ArrayList<>();
  private final Map<Integer, Integer> positions = new HashMap<>();

  Star(Triangulation mesh, OptionalInt centre) {
    this.mesh = mesh;

    this.centre = centre;
    this.simplices = mesh.patch(centre);
    simplices.stream().flatMap(s -> mesh.corners(s).stream()).distinct().forEach(vertices::add);
    vertices.forEach(vertex -> positions.put(vertex, positions.size()));
  }

  OptionalInt centre() {
    return centre;
  }

  /** A function's affine map on each simplex. */
  List<Affine> maps(IntFunction<BigFraction> values, Budget budget) {
    return budget.map(
        "interpolating", simplices.size(), i -> mapOn(simplices.get(i), values).toAffine());
  }

  boolean isConvex(IntFunction<BigFraction> values) {
    for (int simplex : simplices) {
      Row map = mapOn(simplex, values);
      if (mesh.beyond(simplex, centre).anyMatch(v -> vertex(v).compare(map, values.apply(v)) > 0)) {
        return false;
      }
    }
    return true;
  }

  /**
   * A convex function that makes others convex when it is added to them, if one is found.
   *
   * @param functions each has values of a size up to 1
   * @param limit the greatest size of the result's values
   */
  Optional<IntFunction<BigFraction>> lift(
      List<IntFunction<BigFraction>> functions, double limit, Budget budget) {
    List<ConvexLifting.Constraint> constraints = constraints(budget);
    for (IntFunction<BigFraction> function : functions) {
      double[] values =
          vertices.stream().mapToDouble(v -> function.apply(v).doubleValue()).toArray();
      constraints.forEach(constraint -> constraint.outweigh(values));
    }
    return ConvexLifting.of(points(), constraints, limit, budget)
        .map(
            heights ->
                vertex -> BigFraction.of(heights[position(vertex)], 1L << ConvexLifting.BITS));
  }

  /** A sum of the facets' rows, since each is a multiple of a barycentric coordinate. */
  private Row mapOn(int simplex, IntFunction<BigFraction> values) {
    List<Integer> corners = mesh.corners(simplex);
    return Row.sum(
        mesh.cell(simplex).halfSpaces().stream().map(HalfSpace::row).toList(),
        corner ->
            values.apply(corners.get(corner)).divide(facetAt(simplex, corner, corners.get(corner))),
        BigFraction.ZERO);
  }

  /** The barycentric coordinate of a vertex for one corner of a simplex. */
  private double barycentric(int simplex, int corner, int vertex) {
    return facetAt(simplex, corner, vertex)
        .divide(facetAt(simplex, corner, mesh.corners(simplex).get(corner)))
        .doubleValue();
  }

  private BigFraction facetAt(int simplex, int corner, int vertex) {
    return vertex(vertex).valueOf(mesh.cell(simplex).halfSpaces().get(corner).row());
  }

  private Vertex vertex(int index) {
    return mesh.vertices().get(index);
  }

  /**
   * For each inner facet, how far the vertex beyond it is above the map of the simplex before it.
   */
  private List<ConvexLifting.Constraint> constraints(Budget budget) {
    List<ConvexLifting.Constraint> constraints = new ArrayList<>();
    Set<List<Integer>> seen = new HashSet<>();
    for (int simplex : simplices) {
      budget.check();
      for (int beyond : mesh.beyond(simplex, centre).toArray()) {
        List<Integer> involved = new ArrayList<>(mesh.corners(simplex));
        involved.add(beyond);
        if (seen.add(involved.stream().sorted().toList())) {
          double[] weights =
              DoubleStream.concat(
                      IntStream.rangeClosed(0, mesh.dimension())
                          .mapToDouble(corner -> -barycentric(simplex, corner, beyond)),
                      DoubleStream.of(1))
                  .toArray();
          constraints.add(
              new ConvexLifting.Constraint(
                  involved.stream().mapToInt(this::position).toArray(), weights));
        }
      }
    }
    return constraints;
  }

  /** The vertices, moved and shrunk alike on every axis so that no coordinate is larger than 1. */
  private double[][] points() {
    List<BigFraction> origin = vertex(vertices.get(0)).coordinates();
    List<List<BigFraction>> offsets =
        vertices.stream()
            .map(index -> vertex(index).coordinates())
            .map(
                point ->
                    IntStream.range(0, origin.size())
                        .mapToObj(axis -> Numbers.subtract(point.get(axis), origin.get(axis)))
                        .toList())
            .toList();
    BigFraction reach =
        offsets.stream()
            .flatMap(List::stream)
            .map(BigFraction::abs)
            .reduce(Numbers::max)
            .orElseThrow();
    return offsets.stream()
        .map(offset -> offset.stream().mapToDouble(x -> x.divide(reach).doubleValue()).toArray())
        .toArray(double[][]::new);
  }

  private int position(int vertex) {
    return Objects.requireNonNull(positions.get(vertex));
  }
}
