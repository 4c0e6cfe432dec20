package dev.cpwl.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The graph of one output along a line.
 *
 * @param strokes the unbroken stretches, from left to right
 * @param kinks the breakpoints, and the ends at a jump; none if the graph was sampled
 */
record Trace(List<List<PicturePoint>> strokes, List<PicturePoint> kinks) {

  /** Ends that are nearer than this part of the picture are drawn joined. */
  private static final double JOINED = 1e-6;

  /** Joins the cells' straight lines. Neighbours with one affine map make one line. */
  static Trace of(List<Section> cells, int output, AxisRange across) {
    record Line(PicturePoint from, PicturePoint to, SliceForm map) {}
    List<Line> lines = new ArrayList<>();
    for (Section cell : cells) {
      SliceForm map = cell.maps().get(output);
      cell.stretch(across)
          .map(stretch -> new Line(on(map, stretch.low()), on(map, stretch.high()), map))
          .filter(
              line -> AxisRange.isDrawable(line.from().y()) && AxisRange.isDrawable(line.to().y()))
          .ifPresent(lines::add);
    }
    lines.sort(Comparator.comparingDouble(line -> line.from().x()));
    AxisRange up = AxisRange.around(lines.stream().mapToDouble(line -> line.from().y()));
    List<List<PicturePoint>> strokes = new ArrayList<>();
    List<PicturePoint> stroke = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (i == 0
          || line.from().x() - lines.get(i - 1).to().x() > JOINED * across.length()
          || Math.abs(line.from().y() - lines.get(i - 1).to().y()) > JOINED * up.length()) {
        stroke = new ArrayList<>(List.of(line.from()));
        strokes.add(stroke);
      } else if (line.map().equals(lines.get(i - 1).map())) {
        stroke.remove(stroke.size() - 1);
      }
      stroke.add(line.to());
    }
    return new Trace(
        strokes,
        strokes.stream()
            .flatMap(List::stream)
            .filter(point -> across.low() < point.x() && point.x() < across.high())
            .toList());
  }

  /** Joins values on each stretch of the domain, about so many across the whole range. */
  static Trace sampled(
      List<Section> domain, AxisRange across, int samples, DoubleUnaryOperator function) {
    Random random = Sampler.jitter();
    List<List<PicturePoint>> strokes = new ArrayList<>();
    for (AxisRange stretch :
        domain.stream().flatMap(cell -> cell.stretch(across).stream()).toList()) {
      int steps = (int) Math.ceil(samples * stretch.length() / across.length());
      strokes.add(
          IntStream.rangeClosed(0, steps)
              .mapToDouble(step -> step % steps == 0 ? step : step + random.nextDouble() - 0.5)
              .map(step -> stretch.at(step / steps))
              .mapToObj(x -> new PicturePoint(x, function.applyAsDouble(x)))
              .filter(point -> AxisRange.isDrawable(point.y()))
              .toList());
    }
    return new Trace(strokes, List.of());
  }

  private static PicturePoint on(SliceForm map, double x) {
    return new PicturePoint(x, map.at(new PicturePoint(x, 0)));
  }

  Stream<PicturePoint> points() {
    return strokes.stream().flatMap(List::stream);
  }

  /**
   * A stroke with only the first, lowest, highest and last point of each column. It covers the same
   * pixels, so one spike among 100,000 points is still seen.
   */
  static List<PicturePoint> thinned(List<PicturePoint> stroke, AxisRange across, int columns) {
    Map<Long, List<PicturePoint>> byColumn =
        stroke.stream()
            .collect(
                Collectors.groupingBy(
                    point -> (long) (across.fraction(point.x()) * columns),
                    TreeMap::new,
                    Collectors.toList()));
    Comparator<PicturePoint> height = Comparator.comparingDouble(PicturePoint::y);
    return byColumn.values().stream()
        .flatMap(
            column ->
                Stream.of(
                        column.get(0),
                        Collections.min(column, height),
                        Collections.max(column, height),
                        column.get(column.size() - 1))
                    .distinct()
                    .sorted(Comparator.comparingDouble(PicturePoint::x)))
        .toList();
  }
}
