package dev.cpwl.report;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The colour scale, from dark violet to yellow. It grows lighter all the way, so it reads in grey.
 */
final class Palette {
  private static final List<Integer> STOPS =
      List.of(0x440a57, 0x443a83, 0x31688e, 0x21918c, 0x35b779, 0x90d743, 0xfde725);

  private Palette() {}

  /** The colour at a fraction of the scale. */
  static String colour(double fraction) {
    double place = Math.max(0, Math.min(1, fraction)) * (STOPS.size() - 1);
    int stop = Math.min((int) place, STOPS.size() - 2);
    long colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int from = (STOPS.get(stop) >> shift) & 0xff;
      int to = (STOPS.get(stop + 1) >> shift) & 0xff;
      colour |= Math.round(from + (place - stop) * (to - from)) << shift;
    }
    return String.format(Locale.ROOT, "#%06x", colour);
  }

  /** The paints that all pictures of a page share. */
  static Html definitions() {
    Html stops =
        IntStream.range(0, STOPS.size())
            .mapToDouble(stop -> stop / (STOPS.size() - 1.0))
            .mapToObj(
                at -> Html.of("<stop offset=\"{}%\" stop-color=\"{}\"/>", 100 * at, colour(at)))
            .collect(Html.joining());
    return Html.of(
        """
        <svg class="definitions" width="0" height="0" aria-hidden="true"><defs>
        <linearGradient id="scale" gradientUnits="userSpaceOnUse">{}</linearGradient>
        <linearGradient id="legend" href="#scale" gradientUnits="objectBoundingBox" x1="0" y1="1" x2="0" y2="0"/>
        {}{}</defs></svg>
        """,
        stops,
        hatching("outside", "#f7f8fa", "#dde2e8"),
        hatching("gap", "#fde4e6", "#e8737c"));
  }

  private static Html hatching(String id, String ground, String lines) {
    return Html.of(
        "<pattern id=\"{}\" width=\"7\" height=\"7\" patternUnits=\"userSpaceOnUse\""
            + " patternTransform=\"rotate(45)\"><path d=\"M0 0h7v7H0z\" fill=\"{}\"/>"
            + "<path d=\"M1 0v7\" stroke=\"{}\" stroke-width=\"1.5\"/></pattern>\n",
        id,
        ground,
        lines);
  }
}
