package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.meshes.Triangulation;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Region;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the vertices that some simplices share, for the checker's {@link Triangulation}. */
public final class Triangulations {
  private Triangulations() {}

  /** The triangulation that some regions are, if they are one and their maps are continuous. */
  public static Optional<Triangulation> of(List<Region> regions, int inputs, Budget budget) {
    if (regions.stream().anyMatch(region -> region.halfSpaces().size() != inputs + 1)) {
      return Optional.empty();
    }
    Polyhedron space = Polyhedron.space(inputs);
    Map<List<BigInteger>, Point> shared = new ConcurrentHashMap<>();
    List<List<Point>> points =
        budget.map(
            "finding the vertices",
            regions.size(),
            i ->
                cornersOf(regions.get(i), space).stream()
                    .map(
                        point ->
                            shared.computeIfAbsent(
                                List.of(Vectors.primitive(point.entries)), unseen -> point))
                    .toList());
    if (points.stream().anyMatch(List::isEmpty)) {
      return Optional.empty();
    }
    Map<Point, Integer> numbers = new LinkedHashMap<>();
    points.forEach(own -> own.forEach(point -> numbers.putIfAbsent(point, numbers.size())));
    return Triangulation.of(
        regions,
        numbers.keySet().stream().map(Point::coordinates).toList(),
        points.stream().map(own -> own.stream().map(numbers::get).toList()).toList(),
        budget);
  }

  /** The vertex opposite each half-space; none if the region is no simplex. */
  private static List<Point> cornersOf(Region region, Polyhedron space) {
    List<Row> facets = region.halfSpaces().stream().map(f -> Row.of(f, space.dimension())).toList();
    List<Point> vertices =
        space.fullDimensionalCutBy(facets).orElse(space) instanceof VertexPolyhedron listed
            ? listed.vertices()
            : List.of();
    return facets.stream()
        .flatMap(facet -> vertices.stream().filter(v -> v.signOf(facet) < 0).limit(1))
        .toList();
  }
}
