package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.Atlas;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.synthesis.geometry.Point;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pieces that were added over cracks, and the widest crack that was forgiven. */
final class Fillings {
  /**
   * A crack at a point, how far it reaches along an axis, and what share of that axis's range it
   * is.
   */
  record Widest(Point point, double width, double share) {}

  private final Atlas atlas;
  private final ListedCases cases;
  private @Nullable Box hull;
  private final List<Piece> pieces = new ArrayList<>();
  private Optional<Widest> widest = Optional.empty();
  private Optional<Point> open = Optional.empty();

  Fillings(Atlas atlas, ListedCases cases) {
    this.atlas = atlas;
    this.cases = cases;
  }

  /** Gives a part of a crack the laws of a case. */
  void add(Piece source, Reached part) {
    pieces.add(source.into(atlas.add(part.crack()), part.shape()));
  }

  /** The length of an axis's range; infinite if it has no end. */
  double range(int axis) {
    if (hull == null) {
      hull = cases.hull();
    }
    return hull.high(axis) - hull.low(axis);
  }

  /** Notes a crack that reaches so far along each axis. */
  void see(Supplier<Optional<Point>> point, double[] extent) {
    int axis =
        IntStream.range(0, extent.length)
            .reduce((a, b) -> extent[b] / range(b) > extent[a] / range(a) ? b : a)
            .orElseThrow();
    double share = extent[axis] / range(axis);
    if (share > widest.map(Widest::share).orElse(Warnings.WIDE_CRACK)) {
      point.get().ifPresent(at -> widest = Optional.of(new Widest(at, extent[axis], share)));
    }
  }

  /** A view that grows with them. */
  List<Piece> pieces() {
    return Collections.unmodifiableList(pieces);
  }

  /** Notes a point in a crack that stays outside the domain. */
  void leave(Point point) {
    open = Optional.of(point);
  }

  /** The warnings about a wide crack and an open one. */
  List<Diagnostic> warnings() {
    Warnings warnings = new Warnings(cases.problem());
    return Stream.concat(
            widest.map(warnings::wideCrack).stream(), open.map(warnings::openCrack).stream())
        .toList();
  }
}
