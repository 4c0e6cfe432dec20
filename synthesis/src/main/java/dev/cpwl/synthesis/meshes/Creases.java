package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.meshes.Jumps;
import dev.cpwl.check.meshes.Law;
import dev.cpwl.check.meshes.Line;
import dev.cpwl.check.meshes.Place;
import dev.cpwl.check.meshes.Polygon;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.Point;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Where a continuous function on a convex polygon bends, as rays. A segment is a ray from its lower
 * end less a ray from its upper end, and needs no second ray if it ends on the boundary.
 */
final class Creases {
  private final Polygon hull;
  private final List<Row> rim;
  private final List<List<Ray>> fromBoundary;
  private final Map<List<BigFraction>, List<List<Ray>>> inner = new LinkedHashMap<>();

  private Creases(Polygon hull, int outputs) {
    this.hull = hull;
    this.rim = hull.edges().stream().map(edge -> Row.of(edge.wall().form(), 2)).toList();
    this.fromBoundary = noRays(outputs);
  }

  /** The kinks; empty unless the tiles fill a convex set once, and their maps never jump. */
  static Optional<Creases> of(List<Region> tiles, Budget budget) {
    List<Jumps.Jump> first = jumps(tiles, 0, budget).orElse(null);
    if (first == null) {
      return Optional.empty();
    }
    Set<Line> walls =
        first.stream()
            .filter(jump -> jump.value().count() != 0)
            .map(jump -> jump.value().count() < 0 ? jump.line() : jump.line().negate())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Optional<Polygon> hull = Optional.of(Polygon.PLANE);
    for (Line wall : walls) {
      budget.check();
      hull = hull.flatMap(larger -> larger.cut(wall));
    }
    if (hull.isEmpty() || !isOutline(hull.get(), first)) {
      return Optional.empty();
    }
    Creases kinks = new Creases(hull.get(), tiles.get(0).laws().size());
    for (int output = 0; output < kinks.fromBoundary.size(); output++) {
      for (Jumps.Jump jump : output == 0 ? first : jumps(tiles, output, budget).orElseThrow()) {
        budget.check();
        if (jump.value().count() == 0 && !kinks.add(jump, output)) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(kinks);
  }

  /** The jumps of one output; empty if a tile has no interior. */
  private static Optional<List<Jumps.Jump>> jumps(List<Region> tiles, int output, Budget budget) {
    Jumps jumps = new Jumps();
    boolean polygons =
        budget.all(
            "finding kinks",
            tiles.size(),
            i -> {
              Jumps.Value value = new Jumps.Value(1, Law.of(tiles.get(i).laws().get(output)));
              Optional<Polygon> polygon = Polygon.PLANE.cut(tiles.get(i).walls());
              polygon.ifPresent(tile -> jumps.add(i, tile, value));
              return polygon.isPresent();
            });
    return polygons ? Optional.of(jumps.list()) : Optional.empty();
  }

  /** Whether the count jumps as that of one polygon does. */
  private static boolean isOutline(Polygon hull, List<Jumps.Jump> jumps) {
    Jumps rest = new Jumps();
    rest.add(0, hull, new Jumps.Value(-1, Law.ZERO));
    for (Jumps.Jump jump : jumps) {
      if (jump.value().count() != 0) {
        rest.add(0, new Jumps.Jump(
                jump.line(), jump.span(), new Jumps.Value(jump.value().count(), Law.ZERO)));
      }
    }
    return rest.list().isEmpty();
  }

  Polygon hull() {
    return hull;
  }

  /** For each output, the rays that start on the boundary or have no start. */
  List<List<Ray>> fromBoundary() {
    return fromBoundary;
  }

  /** For each inner vertex and each output, the rays that start there. */
  Map<List<BigFraction>, List<List<Ray>>> inner() {
    return inner;
  }

  /** Adds a jump's rays, and tells whether the laws on its two sides meet along it. */
  private boolean add(Jumps.Jump jump, int output) {
    Line line = jump.line();
    Line change = jump.value().law().numerator();
    if (!change.vanishesOn(line)) {
      return false;
    }
    BigInteger scale = jump.value().law().denominator();
    BigFraction weight =
        line.a().signum() == 0
            ? BigFraction.of(change.b(), line.b().multiply(scale))
            : BigFraction.of(change.a(), line.a().multiply(scale));
    add(raysAt(line, jump.span().low()).orElse(fromBoundary).get(output), line, weight);
    raysAt(line, jump.span().high()).ifPresent(end -> add(end.get(output), line, weight.negate()));
    return true;
  }

  /** The jumps of a line come in a row, so a ray on the same line can only be the last one. */
  private static void add(List<Ray> rays, Line line, BigFraction weight) {
    int last = rays.size() - 1;
    BigFraction sum =
        last >= 0 && rays.get(last).line().equals(line)
            ? rays.remove(last).weight().add(weight)
            : weight;
    if (sum.signum() != 0) {
      rays.add(new Ray(line, sum));
    }
  }

  /** The rays of a vertex so far; empty if it is on the boundary, or endlessly far. */
  private Optional<List<List<Ray>>> raysAt(Line line, Place place) {
    return place
        .value()
        .map(
            at ->
                inner.computeIfAbsent(
                    Places.on(line, at),
                    vertex -> isInner(vertex) ? noRays(fromBoundary.size()) : null));
  }

  private boolean isInner(List<BigFraction> vertex) {
    Point point = Point.of(vertex);
    return rim.stream().allMatch(wall -> point.signOf(wall) < 0);
  }

  private static List<List<Ray>> noRays(int outputs) {
    return Stream.<List<Ray>>generate(ArrayList::new).limit(outputs).toList();
  }
}
