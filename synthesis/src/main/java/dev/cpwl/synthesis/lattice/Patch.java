package dev.cpwl.synthesis.lattice;

import dev.cpwl.synthesis.geometry.Halfspace;
import dev.cpwl.synthesis.geometry.Outline;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.geometry.Slack;
import java.util.Optional;

/** A set that holds what is left of a piece after some clips. */
public sealed interface Patch {
  /** The index of the piece in its partition. */
  int piece();

  /** A patch that holds the part where a row is at most 0; empty if there is surely none. */
  Optional<Patch> clip(Row row);

  /** True only if {@code a - b <= slack} all over it. */
  boolean isAtMost(Row a, Row b, Slack slack);

  /**
   * Guesses what share of it lies above a plane: just 0 or 1 if it crosses by less than a margin.
   */
  double estimateShareAbove(Row plane, double margin);

  static Patch of(int piece, Polyhedron shape) {
    return shape
        .outline()
        .<Patch>map(outline -> new Rounded(piece, outline))
        .orElseGet(() -> new Exact(piece, shape));
  }

  /** A bounded patch, clipped in doubles. */
  record Rounded(int piece, Outline outline) implements Patch {
    @Override
    public Optional<Patch> clip(Row row) {
      return outline.clip(row).map(rest -> new Rounded(piece, rest));
    }

    @Override
    public boolean isAtMost(Row a, Row b, Slack slack) {
      return outline.isAtMost(a, b, slack);
    }

    @Override
    public double estimateShareAbove(Row plane, double margin) {
      double below = 0;
      double above = 0;
      for (double[] vertex : outline.vertices()) {
        double height = plane.estimateAt(vertex);
        below += height < -margin ? height * height : 0;
        above += height > margin ? height * height : 0;
      }
      return below == 0 ? 1 : Math.min(above / (below + above), Math.nextDown(1.0));
    }
  }

  /** A patch that is unbounded, or has too many vertices to list. */
  record Exact(int piece, Polyhedron shape) implements Patch {
    @Override
    public Optional<Patch> clip(Row row) {
      Optional<Polyhedron> rest = shape.cut(Halfspace.closed(row));
      return rest.map(part -> part.isEnumerated() ? of(piece, part) : this);
    }

    @Override
    public boolean isAtMost(Row a, Row b, Slack slack) {
      return shape.isEnumerated() && shape.isAtMost(a, b, slack);
    }

    @Override
    public double estimateShareAbove(Row plane, double margin) {
      if (!shape.mayRiseAbove(plane, margin)) {
        return 0;
      }
      return shape.mayRiseAbove(plane.negate(), margin) ? 0.5 : 1;
    }
  }
}
