package dev.cpwl.check.meshes;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** A convex set in the plane that has an interior, and may be unbounded. */
public final class Polygon {
  public static final Polygon PLANE = new Polygon(List.of());

  private final List<Edge> edges;

  /** A half-plane, and the span of its line that bounds a polygon. */
  public record Edge(Line halfPlane, LineSpan span) {}

  private Polygon(List<Edge> edges) {
    this.edges = List.copyOf(edges);
  }

  public List<Edge> edges() {
    return edges;
  }

  /** The part where some forms of the two inputs are all at most 0, if that has an interior. */
  public Optional<Polygon> cut(List<Affine> halfPlanes) {
    Optional<Polygon> part = Optional.of(this);
    for (Affine halfPlane : halfPlanes) {
      part = part.flatMap(larger -> larger.cut(Line.of(halfPlane)));
    }
    return part;
  }

  public Optional<Polygon> cut(Line halfPlane) {
    if (halfPlane.isConstant()) {
      return halfPlane.c().signum() <= 0 ? Optional.of(this) : Optional.empty();
    }
    List<Edge> kept = new ArrayList<>();
    for (Edge edge : edges) {
      Optional<LineSpan> span = edge.halfPlane.inside(halfPlane, edge.span);
      if (span.isPresent()) {
        kept.add(new Edge(edge.halfPlane, span.get()));
      } else if (halfPlane.vanishesOn(edge.halfPlane)) {
        return halfPlane.facesRight() == edge.halfPlane.facesRight()
            ? Optional.of(this)
            : Optional.empty();
      }
    }
    chord(halfPlane, LineSpan.ALL).ifPresent(span -> kept.add(new Edge(halfPlane, span)));
    return kept.isEmpty() ? Optional.empty() : Optional.of(new Polygon(kept));
  }

  /** The part of a line's span that runs through the interior. */
  public Optional<LineSpan> chord(Line line, LineSpan span) {
    Optional<LineSpan> chord = Optional.of(span);
    for (int i = 0; i < edges.size() && chord.isPresent(); i++) {
      chord = line.inside(edges.get(i).halfPlane, chord.get());
    }
    return chord;
  }

  /** Whether it holds a point that is perturbed as in {@link Line#signNear}. */
  public boolean holdsNear(List<BigFraction> point) {
    return edges.stream().allMatch(edge -> edge.halfPlane.signNear(point) < 0);
  }
}
