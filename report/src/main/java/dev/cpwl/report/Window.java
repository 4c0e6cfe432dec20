package dev.cpwl.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * The rectangle of a slice that a picture shows: all of it where the domain is bounded, and
 * otherwise the corners of the cells with a margin, since nothing new happens beyond those.
 *
 * @param partial whether the domain goes on past an edge
 */
record Window(AxisRange across, AxisRange up, boolean partial) {
  private static final double MARGIN = 0.2;

  /** With more corners than this, they need the room and the margin is narrower. */
  private static final int FEW_CORNERS = 40;

  /**
   * A vertex that is this many times farther out than the rest comes from nearly parallel facets.
   */
  private static final double STRAY = 10;

  /** Finds the window for some cells, in which some further points must be seen as well. */
  static Window of(Slice slice, List<Section> cells, List<PicturePoint> landmarks) {
    List<PicturePoint> corners = new ArrayList<>();
    List<PicturePoint> rays = new ArrayList<>();
    cells.forEach(cell -> outline(cell.halfSpaces(), corners, rays));
    Axis across = new Axis(PicturePoint::x, corners, rays, !slice.isLine());
    Axis up = new Axis(PicturePoint::y, corners, rays, true);
    return new Window(
        across.range(landmarks),
        up.range(landmarks),
        across.isOpen() || (!slice.isLine() && up.isOpen()));
  }

  List<PicturePoint> corners() {
    return List.of(
        new PicturePoint(across.low(), up.low()),
        new PicturePoint(across.high(), up.low()),
        new PicturePoint(across.high(), up.high()),
        new PicturePoint(across.low(), up.high()));
  }

  /** Collects a cell's corners, and enough directions to show on which sides it is unbounded. */
  private static void outline(
      List<SliceForm> halfSpaces, List<PicturePoint> corners, List<PicturePoint> rays) {
    int before = corners.size();
    halfSpaces.forEach(halfSpace -> edge(halfSpace, halfSpaces, corners, rays));
    if (halfSpaces.isEmpty() || corners.size() > before) {
      Stream.of(
              new PicturePoint(1, 0),
              new PicturePoint(-1, 0),
              new PicturePoint(0, 1),
              new PicturePoint(0, -1))
          .filter(
              d ->
                  halfSpaces.stream()
                      .allMatch(halfSpace -> halfSpace.a() * d.x() + halfSpace.b() * d.y() <= 0))
          .forEach(rays::add);
    }
  }

  /**
   * Cuts a half-space's boundary line, foot + t direction, down to the t that the other half-spaces
   * allow.
   */
  private static void edge(
      SliceForm halfSpace,
      List<SliceForm> halfSpaces,
      List<PicturePoint> corners,
      List<PicturePoint> rays) {
    PicturePoint foot = halfSpace.foot();
    PicturePoint direction = new PicturePoint(-halfSpace.b(), halfSpace.a());
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    for (SliceForm other : halfSpaces) {
      double rise = other.a() * direction.x() + other.b() * direction.y();
      double height = other.at(foot);
      if (Math.abs(rise) > 1e-9 * Math.abs(other.a() * direction.x())) {
        low = rise < 0 ? Math.max(low, -height / rise) : low;
        high = rise > 0 ? Math.min(high, -height / rise) : high;
      } else if (height > 1e-9 * Math.abs(other.c())) {
        return;
      }
    }
    if (!(low < high)) {
      return;
    }
    for (double t : new double[] {low, high}) {
      if (Double.isFinite(t)) {
        corners.add(new PicturePoint(foot.x() + t * direction.x(), foot.y() + t * direction.y()));
      } else {
        rays.add(new PicturePoint(Math.signum(t) * direction.x(), Math.signum(t) * direction.y()));
      }
    }
    if (Double.isInfinite(low) && Double.isInfinite(high)) {
      corners.add(foot);
    }
  }

  private record Axis(
      ToDoubleFunction<PicturePoint> coordinate,
      List<PicturePoint> corners,
      List<PicturePoint> rays,
      boolean trimmed) {
    boolean isOpen() {
      return isOpen(-1) || isOpen(1);
    }

    private boolean isOpen(int side) {
      return rays.stream().anyMatch(ray -> side * coordinate.applyAsDouble(ray) > 0);
    }

    AxisRange range(List<PicturePoint> landmarks) {
      double[] values = corners.stream().mapToDouble(coordinate).sorted().toArray();
      DoubleStream kept = Arrays.stream(values);
      if (trimmed && values.length > 0) {
        double low = values[values.length / 8];
        double high = values[values.length - 1 - values.length / 8];
        double reach = high > low ? STRAY * (high - low) : Double.POSITIVE_INFINITY;
        double least = isOpen(-1) ? low - reach : values[0];
        double most = isOpen(1) ? high + reach : values[values.length - 1];
        kept = kept.filter(value -> least <= value && value <= most);
      }
      double[] shown =
          DoubleStream.concat(kept, landmarks.stream().mapToDouble(coordinate)).toArray();
      AxisRange range = AxisRange.around(Arrays.stream(shown));
      double margin = (values.length > FEW_CORNERS ? MARGIN / 3 : MARGIN) * range.length();
      return AxisRange.around(
          DoubleStream.of(
              isOpen(-1) ? range.low() - margin : Arrays.stream(shown).min().orElse(range.low()),
              isOpen(1) ? range.high() + margin : Arrays.stream(shown).max().orElse(range.high())));
    }
  }
}
