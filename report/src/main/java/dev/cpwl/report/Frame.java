package dev.cpwl.report;

import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A plot's rectangle in pixels, with its axes. The pixel origin is its top left corner. */
record Frame(AxisRange across, AxisRange up, double width, double height) {
  /** About how wide a digit of a label is. */
  private static final double DIGIT = 7;

  private static final double TOP = 10;
  private static final double BOTTOM = 42;

  double x(double value) {
    return across.fraction(value) * width;
  }

  double y(double value) {
    return (1 - up.fraction(value)) * height;
  }

  /** Path data for the lines through some points. */
  Html path(List<PicturePoint> points) {
    return IntStream.range(0, points.size())
        .mapToObj(
            i -> Html.of(i == 0 ? "M{} {}" : " {} {}", x(points.get(i).x()), y(points.get(i).y())))
        .collect(Html.joining());
  }

  /** Light lines at the ticks. */
  Html grid() {
    return Html.of(
        "<path class=\"grid\" d=\"{}{}\"/>\n",
        each(ticksAcross(), tick -> Html.of("M{} 0V{}", x(tick.doubleValue()), height)),
        each(ticksUp(up), tick -> Html.of("M0 {}H{}", y(tick.doubleValue()), width)));
  }

  /** The whole picture: some content within the axes, and a colour scale if there is one. */
  Html svg(
      String description,
      String acrossName,
      String upName,
      Html content,
      Optional<AxisRange> scale) {
    double left = 32 + labelWidth(ticksUp(up));
    double right =
        scale
            .map(range -> 36 + labelWidth(ticksUp(range)))
            .orElse(4 + labelWidth(ticksAcross()) / 2);
    double fullWidth = left + width + right;
    double fullHeight = TOP + height + BOTTOM;
    return Html.of(
        """
        <svg width="{}" height="{}" viewBox="{} {} {} {}" role="img" aria-label="{}">
        {}<rect class="border" width="{}" height="{}"/>
        {}{}{}<text class="name" x="{}" y="{}" text-anchor="middle">{}</text>
        <text class="name" transform="translate({} {}) rotate(-90)" text-anchor="middle">{}</text>
        </svg>
        """,
        fullWidth,
        fullHeight,
        -left,
        -TOP,
        fullWidth,
        fullHeight,
        description,
        content,
        width,
        height,
        each(ticksAcross(), this::labelBelow),
        each(ticksUp(up), tick -> labelBeside(tick, up, 0, -1)),
        scale.map(this::legend).orElse(Html.EMPTY),
        width / 2,
        height + BOTTOM - 5,
        acrossName,
        14 - left,
        height / 2,
        upName);
  }

  private Html legend(AxisRange scale) {
    return Html.of(
        "<rect x=\"{}\" width=\"12\" height=\"{}\" fill=\"url(#legend)\"/>\n{}",
        width + 12,
        height,
        each(ticksUp(scale), tick -> labelBeside(tick, scale, width + 24, 1)));
  }

  private Html labelBelow(BigDecimal tick) {
    double x = x(tick.doubleValue());
    return Html.of(
        "<path class=\"tick\" d=\"M{} {}v4\"/><text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>\n",
        x,
        height,
        x,
        height + 18,
        Numbers.format(tick));
  }

  private Html labelBeside(BigDecimal tick, AxisRange range, double x, int side) {
    double y = (1 - range.fraction(tick.doubleValue())) * height;
    return Html.of(
        "<path class=\"tick\" d=\"M{} {}h{}\"/><text x=\"{}\" y=\"{}\" text-anchor=\"{}\">{}</text>\n",
        x,
        y,
        4 * side,
        x + 7 * side,
        y + 4,
        side < 0 ? "end" : "start",
        Numbers.format(tick));
  }

  /** The ticks of the horizontal axis, as many as there is room to label. */
  private List<BigDecimal> ticksAcross() {
    double room = Math.max(38, labelWidth(across.ticks(12)) + 14);
    return across.ticks((int) Math.max(2, Math.min(14, width / room)));
  }

  private List<BigDecimal> ticksUp(AxisRange range) {
    return range.ticks((int) Math.min(10, height / 32));
  }

  private static double labelWidth(List<BigDecimal> ticks) {
    return DIGIT * ticks.stream().mapToInt(tick -> Numbers.format(tick).length()).max().orElse(0);
  }

  private static Html each(List<BigDecimal> ticks, Function<BigDecimal, Html> draw) {
    return ticks.stream().map(draw).collect(Html.joining());
  }
}
