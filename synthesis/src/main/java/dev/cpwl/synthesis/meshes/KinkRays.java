package dev.cpwl.synthesis.meshes;

import dev.cpwl.check.meshes.JumpSum;
import dev.cpwl.check.meshes.Line;
import dev.cpwl.check.meshes.LinePosition;
import dev.cpwl.check.meshes.PlanarMap;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The kinks of a continuous function on a convex polygon, written as upward rays. A segment is a
 * ray from its lower end less a ray from its upper end, and needs no second ray if it ends on the
 * boundary.
 */
final class KinkRays {
  private final Polygon hull;
  private final List<Row> boundary;
  private final List<List<Ray>> fromBoundary;
  private final Map<List<BigFraction>, List<List<Ray>>> inner = new LinkedHashMap<>();

  /** One copy of each inner vertex, for all the kinks that end there. */
  private final Map<List<BigFraction>, List<BigFraction>> vertices = new ConcurrentHashMap<>();

  /** A segment across which the map changes by a multiple of its line, and its inner ends. */
  private record KinkSegment(
      Line line,
      BigFraction weight,
      Optional<List<BigFraction>> low,
      Optional<List<BigFraction>> high) {}

  private KinkRays(Polygon hull, int outputs) {
    this.hull = hull;
    this.boundary = hull.edges().stream().map(edge -> Row.of(edge.halfPlane().form(), 2)).toList();
    this.fromBoundary = noRays(outputs);
  }

  /** The kinks; empty unless the tiles fill a convex set once, and their maps never jump. */
  static Optional<KinkRays> of(List<Region> tiles, Budget budget) {
    List<JumpSum.Discontinuity> first = jumps(tiles, 0, budget).orElse(null);
    if (first == null) {
      return Optional.empty();
    }
    Set<Line> halfPlanes =
        first.stream()
            .filter(jump -> jump.value().count() != 0)
            .map(jump -> jump.value().count() < 0 ? jump.line() : jump.line().negate())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    Optional<Polygon> hull = Optional.of(Polygon.PLANE);
    for (Line halfPlane : halfPlanes) {
      budget.check();
      hull = hull.flatMap(larger -> larger.cut(halfPlane));
    }
    if (hull.isEmpty() || !isOutline(hull.get(), first)) {
      return Optional.empty();
    }
    KinkRays kinks = new KinkRays(hull.get(), tiles.get(0).maps().size());
    for (int output = 0; output < kinks.fromBoundary.size(); output++) {
      List<JumpSum.Discontinuity> inside =
          (output == 0 ? first : jumps(tiles, output, budget).orElseThrow())
              .stream().filter(jump -> jump.value().count() == 0).toList();
      if (!inside.stream()
          .allMatch(jump -> jump.value().map().numerator().vanishesOn(jump.line()))) {
        return Optional.empty();
      }
      for (KinkSegment kink :
          budget.map("finding kinks", inside.size(), i -> kinks.kinkOf(inside.get(i)))) {
        kinks.add(kink, output);
      }
    }
    return Optional.of(kinks);
  }

  /** The jumps of one output; empty if a tile has no interior. */
  private static Optional<List<JumpSum.Discontinuity>> jumps(
      List<Region> tiles, int output, Budget budget) {
    JumpSum jumps = new JumpSum();
    boolean polygons =
        budget.all(
            "finding kinks",
            tiles.size(),
            i -> {
              JumpSum.Term value =
                  new JumpSum.Term(1, PlanarMap.of(tiles.get(i).maps().get(output)));
              Optional<Polygon> polygon = Polygon.PLANE.cut(tiles.get(i).halfSpaces());
              polygon.ifPresent(tile -> jumps.add(i, tile, value));
              return polygon.isPresent();
            });
    return polygons ? Optional.of(jumps.list()) : Optional.empty();
  }

  /**
   * Whether the number of tiles over a point changes just across the hull's edges, and there by 1.
   */
  private static boolean isOutline(Polygon hull, List<JumpSum.Discontinuity> jumps) {
    JumpSum rest = new JumpSum();
    rest.add(0, hull, new JumpSum.Term(-1, PlanarMap.ZERO));
    for (JumpSum.Discontinuity jump : jumps) {
      if (jump.value().count() != 0) {
        rest.add(
            0,
            new JumpSum.Discontinuity(
                jump.line(), jump.span(), new JumpSum.Term(jump.value().count(), PlanarMap.ZERO)));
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

  /** The kink of a jump that is 0 along its line. */
  private KinkSegment kinkOf(JumpSum.Discontinuity jump) {
    Line line = jump.line();
    Line change = jump.value().map().numerator();
    BigInteger scale = jump.value().map().denominator();
    BigFraction weight =
        line.a().signum() == 0
            ? BigFraction.of(change.b(), line.b().multiply(scale))
            : BigFraction.of(change.a(), line.a().multiply(scale));
    return new KinkSegment(
        line, weight, innerAt(line, jump.span().low()), innerAt(line, jump.span().high()));
  }

  private void add(KinkSegment kink, int output) {
    add(kink.low.map(this::raysAt).orElse(fromBoundary).get(output), kink.line, kink.weight);
    kink.high.ifPresent(end -> add(raysAt(end).get(output), kink.line, kink.weight.negate()));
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

  private List<List<Ray>> raysAt(List<BigFraction> vertex) {
    return inner.computeIfAbsent(vertex, unseen -> noRays(fromBoundary.size()));
  }

  /** The vertex at a position, unless that is on the boundary or at infinity. */
  private Optional<List<BigFraction>> innerAt(Line line, LinePosition position) {
    return position
        .value()
        .map(at -> vertices.computeIfAbsent(PlanePoints.on(line, at), v -> isInner(v) ? v : null));
  }

  private boolean isInner(List<BigFraction> vertex) {
    Point point = Point.of(vertex);
    return boundary.stream().allMatch(halfPlane -> point.signOf(halfPlane) < 0);
  }

  private static List<List<Ray>> noRays(int outputs) {
    return Stream.<List<Ray>>generate(ArrayList::new).limit(outputs).toList();
  }
}
