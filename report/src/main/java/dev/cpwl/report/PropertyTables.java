package dev.cpwl.report;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Region;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Slopes;
import dev.cpwl.model.ir.Traits;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The exact facts about a function: each output's range and slopes, and the list of pieces. */
final class PropertyTables {
  private static final int OPEN_ROWS = 8;
  private static final int MAX_ROWS = 1000;
  private static final int MAX_PIECES = 100;
  private static final int MAX_COEFFICIENTS = 5000;
  private static final int NAMED_INPUTS = 8;

  private final List<String> inputs;
  private final List<String> outputs;

  PropertyTables(Signature signature) {
    this.inputs = signature.inputNames();
    this.outputs = signature.outputNames();
  }

  Html traits(List<Traits> traits) {
    List<Slopes> listed = traits.stream().flatMap(output -> output.slopes().stream()).toList();
    Html ranges =
        Html.table(
            "ranges",
            List.of("Output", "Minimum", "Maximum", "Lipschitz constant", "Shape")
                .subList(0, listed.isEmpty() ? 3 : 5),
            IntStream.range(0, traits.size())
                .limit(MAX_ROWS)
                .mapToObj(output -> range(traits.get(output), output)));
    if (listed.isEmpty()) {
      return Html.join(
          ranges, Html.note("Slopes and shape need the pieces, which are too many to list."));
    }
    long rows = (long) inputs.size() * outputs.size();
    Html slopes =
        Html.table(
            "slopes",
            List.of("Output", "Input", "Least slope", "Greatest slope", "As the input rises"),
            IntStream.range(0, (int) Math.min(rows, MAX_ROWS))
                .mapToObj(row -> slope(listed, row / inputs.size(), row % inputs.size())));
    String title =
        rows > MAX_ROWS ? "The first " + Numbers.formatCount(MAX_ROWS) + " slopes" : "Slopes";
    return Html.join(ranges, details(rows, title, slopes));
  }

  /** Where the function is defined, in a line. */
  String domain(Domain domain) {
    List<Affine> halfSpaces = domain.halfSpaces();
    String within =
        halfSpaces.size() <= NAMED_INPUTS
                && halfSpaces.stream().allMatch(halfSpace -> halfSpace.size() <= NAMED_INPUTS)
            ? halfSpaces.stream().map(this::inequality).collect(Collectors.joining(", "))
            : "a polyhedron with " + Text.counted(halfSpaces.size(), "half-space");
    if (domain.regions().isEmpty()) {
      return halfSpaces.isEmpty() ? "all inputs" : within;
    }
    String union =
        domain.regions().size() == 1
            ? "the convex hull of the cases"
            : "the union of " + Text.counted(domain.regions().size(), "region");
    return halfSpaces.isEmpty() ? union : union + ", within " + within;
  }

  /** A table that starts folded if it is long. */
  private static Html details(long rows, String title, Html table) {
    return Html.of(
        "<details{}><summary>{}</summary>\n{}</details>\n",
        rows <= OPEN_ROWS ? " open" : "",
        title,
        table);
  }

  /**
   * Each piece's place and affine map, if there are few enough to read; along one input, from left
   * to right.
   */
  Html pieces(List<Region> regions) {
    if (regions.size() > MAX_PIECES
        || regions.stream()
                .mapToLong(r -> (r.halfSpaces().size() + r.maps().size()) * (long) inputs.size())
                .sum()
            > MAX_COEFFICIENTS) {
      return Html.EMPTY;
    }
    return details(
        regions.size(),
        Text.counted(regions.size(), "piece"),
        Html.table(
            "pieces",
            List.of("Where", "Value"),
            regions.stream()
                .sorted(
                    Comparator.comparing(
                        this::leftEnd, Comparator.nullsFirst(Comparator.naturalOrder())))
                .map(
                    region ->
                        List.of(
                            where(region.halfSpaces()),
                            lines(region.maps().stream().map(this::affineMap))))));
  }

  /** Where a piece of one input starts; null if it has no such end, or there are more inputs. */
  private @Nullable BigFraction leftEnd(Region piece) {
    return piece.halfSpaces().stream()
        .filter(halfSpace -> inputs.size() == 1 && halfSpace.weightOf(0).signum() < 0)
        .map(halfSpace -> halfSpace.constant().divide(halfSpace.weight(0)).negate())
        .reduce(Numbers::max)
        .orElse(null);
  }

  private Html where(List<Affine> halfSpaces) {
    return halfSpaces.isEmpty()
        ? Html.of("everywhere")
        : Html.of(
            "<code>{}</code>",
            halfSpaces.stream()
                .sorted(
                    Comparator.comparing(
                        halfSpace -> halfSpace.isConstant() || halfSpace.weight(0).signum() > 0))
                .map(this::inequality)
                .collect(Collectors.joining(", ")));
  }

  /** An inequality with its first weight scaled to 1, and its constant on the other side. */
  private String inequality(Affine halfSpace) {
    BigFraction first = halfSpace.isConstant() ? BigFraction.ONE : halfSpace.weight(0);
    Affine scaled = halfSpace.times(first.reciprocal());
    return affineMap(scaled.withConstant(BigFraction.ZERO))
        + (first.signum() > 0 ? " ≤ " : " ≥ ")
        + Numbers.format(scaled.constant().negate());
  }

  private String affineMap(Affine form) {
    return form.format(inputs::get);
  }

  private List<?> range(Traits traits, int output) {
    return Stream.<Object>concat(
            Stream.of(
                code(outputs.get(output)),
                reached(traits.minimum(), "no lower bound"),
                reached(traits.maximum(), "no upper bound")),
            traits.slopes().stream()
                .flatMap(
                    slopes ->
                        Stream.of(
                            slopes.lipschitz().describe(value -> Text.rounded(value, 7)),
                            slopes.describeShape())))
        .toList();
  }

  private List<?> slope(List<Slopes> slopes, int output, int input) {
    Slopes.Trend trend = slopes.get(output).trends().get(input);
    return List.of(
        code(outputs.get(output)),
        code(inputs.get(input)),
        Text.exact(trend.leastSlope()),
        Text.exact(trend.greatestSlope()),
        slopes.get(output).describeTrend(input));
  }

  private Html reached(Optional<Traits.Reached> extreme, String otherwise) {
    if (extreme.isEmpty()) {
      return Html.of("{}", otherwise);
    }
    List<BigFraction> point = extreme.get().point();
    List<String> coordinates =
        IntStream.range(0, point.size())
            .mapToObj(i -> (inputs.get(i) + " = " + Text.exact(point.get(i))).replace("= ≈", "≈"))
            .toList();
    return Html.of(
        "{}<div class=\"note\">{}</div>",
        Text.exact(extreme.get().value()),
        "at "
            + Text.some(coordinates, NAMED_INPUTS)
            + (extreme.get().isExact() ? "" : " (" + extreme.get().describeBound() + ")"));
  }

  private static Html lines(Stream<String> lines) {
    return lines.map(line -> Html.of("<div>{}</div>", code(line))).collect(Html.joining());
  }

  private static Html code(String text) {
    return Html.of("<code>{}</code>", text);
  }
}
