package dev.cpwl.report;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Draws each region as a polygon. Its map is affine, so a linear gradient from where it would reach
 * the bottom of the scale to where it would reach the top colours every point of it rightly.
 */
final class RegionSurface implements Surface {
  /** A region whose values span less of the scale than this gets one colour. */
  private static final double FLAT = 0.01;

  /** From this part of the scale on, a white border would not be seen. */
  private static final double LIGHT = 0.85;

  private record Polygon(List<PicturePoint> corners, List<SliceForm> maps) {}

  private final View view;
  private final List<Polygon> polygons;

  RegionSurface(View view, List<Section> cells) {
    this.view = view;
    this.polygons =
        cells.stream()
            .map(cell -> new Polygon(cell.corners(view.window()), cell.maps()))
            .filter(polygon -> !polygon.corners().isEmpty())
            .toList();
  }

  int size() {
    return polygons.size();
  }

  @Override
  public DoubleStream values(int output) {
    return polygons.stream()
        .flatMapToDouble(
            polygon -> polygon.corners().stream().mapToDouble(polygon.maps().get(output)::at));
  }

  @Override
  public Html paint(int output, Frame frame, AxisRange scale, String id) {
    // Borders thin out as regions shrink, so that they never hide the colours.
    double side = Math.sqrt(frame.width() * frame.height() / Math.max(1, size()));
    String name = view.scene().signature().outputNames().get(output);
    return Html.of(
        "<g class=\"regions\" stroke-width=\"{}\" stroke-opacity=\"{}\">\n{}</g>\n",
        Math.min(1.2, 0.35 + side / 80),
        Math.min(0.9, 0.35 + side / 80),
        IntStream.range(0, size())
            .mapToObj(i -> region(polygons.get(i), output, name, frame, scale, id + "-" + i))
            .collect(Html.joining()));
  }

  @Override
  public String caption() {
    return "";
  }

  private Html region(
      Polygon polygon, int output, String name, Frame frame, AxisRange scale, String id) {
    SliceForm map = polygon.maps().get(output);
    PicturePoint corner = polygon.corners().get(0);
    double[] levels =
        polygon.corners().stream().mapToDouble(map::at).map(scale::fraction).toArray();
    double least = Arrays.stream(levels).min().orElseThrow();
    double most = Arrays.stream(levels).max().orElseThrow();
    Html gradient = Html.EMPTY;
    String fill = Palette.colour((least + most) / 2);
    if (most - least >= FLAT) {
      // The level rises by (dx, dy) a pixel, so it rises by 1 along (dx, dy) / |(dx, dy)|^2.
      double dx = map.a() * frame.across().length() / frame.width() / scale.length();
      double dy = -map.b() * frame.up().length() / frame.height() / scale.length();
      double x = dx / (dx * dx + dy * dy);
      double y = dy / (dx * dx + dy * dy);
      double x1 = frame.x(corner.x()) - levels[0] * x;
      double y1 = frame.y(corner.y()) - levels[0] * y;
      gradient =
          Html.of(
              "<linearGradient id=\"{}\" href=\"#scale\" x1=\"{}\" y1=\"{}\" x2=\"{}\" y2=\"{}\"/>",
              id,
              x1,
              y1,
              x1 + x,
              y1 + y);
      fill = "url(#" + id + ")";
    }
    return Html.of(
        "{}<path d=\"{}z\" fill=\"{}\" stroke=\"{}\"><title>{} = {}</title></path>\n",
        gradient,
        frame.path(polygon.corners()),
        fill,
        least > LIGHT ? "#8a7d00" : "#fff",
        name,
        formula(map));
  }

  private String formula(SliceForm map) {
    List<String> names = view.scene().signature().inputNames();
    StringJoiner sum = new StringJoiner(" + ").setEmptyValue("0");
    if (map.a() != 0) {
      sum.add(Text.rounded(map.a(), 5) + " " + names.get(view.slice().across()));
    }
    if (map.b() != 0) {
      sum.add(Text.rounded(map.b(), 5) + " " + names.get(view.slice().up()));
    }
    if (map.c() != 0) {
      sum.add(Text.rounded(map.c(), 5));
    }
    return sum.toString().replace("+ -", "- ");
  }
}
