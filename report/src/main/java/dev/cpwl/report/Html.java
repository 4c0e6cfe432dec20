package dev.cpwl.report;

import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A piece of markup. Its templates are constants of this package, and whatever fills them is
 * escaped unless it is markup itself, so no name or comment can become an element.
 */
final class Html {
  static final Html EMPTY = new Html("");

  private final String markup;

  private Html(String markup) {
    this.markup = markup;
  }

  /** Fills each {@code {}} with a value. A double is a coordinate, to a hundredth of a pixel. */
  static Html of(String template, Object... values) {
    StringBuilder markup = new StringBuilder();
    int from = 0;
    for (Object value : values) {
      int hole = template.indexOf("{}", from);
      markup.append(template, from, hole);
      if (value instanceof Html html) {
        markup.append(html.markup);
      } else if (value instanceof Double coordinate) {
        markup.append(Numbers.format(BigDecimal.valueOf(Math.round(coordinate * 100), 2)));
      } else {
        value.toString().codePoints().forEach(c -> escape(c, markup));
      }
      from = hole + 2;
    }
    return new Html(markup.append(template, from, template.length()).toString());
  }

  static Collector<Html, ?, Html> joining() {
    return Collectors.collectingAndThen(
        Collectors.mapping(html -> html.markup, Collectors.joining()), Html::new);
  }

  static Html join(Html... parts) {
    return Arrays.stream(parts).collect(joining());
  }

  /** A table whose cells are text or markup. */
  static Html table(String style, List<String> headings, Stream<List<?>> rows) {
    return of(
        "<div class=\"scroll\"><table class=\"{}\">\n<thead>{}</thead>\n<tbody>\n{}</tbody></table></div>\n",
        style,
        row("<th>{}</th>", headings),
        rows.map(cells -> row("<td>{}</td>", cells)).collect(joining()));
  }

  static Html note(String text) {
    return of("<p class=\"note\">{}</p>\n", text);
  }

  private static Html row(String cell, List<?> cells) {
    return of("<tr>{}</tr>\n", cells.stream().map(value -> of(cell, value)).collect(joining()));
  }

  private static void escape(int c, StringBuilder markup) {
    switch (c) {
      case '&' -> markup.append("&amp;");
      case '<' -> markup.append("&lt;");
      case '>' -> markup.append("&gt;");
      case '"' -> markup.append("&quot;");
      default -> markup.appendCodePoint(Character.isISOControl(c) && c != '\n' ? ' ' : c);
    }
  }

  @Override
  public String toString() {
    return markup;
  }
}
