package dev.cpwl.cli;

import dev.cpwl.compiler.JavaSource;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Statistics;
import dev.cpwl.model.ir.Traits;
import dev.cpwl.parser.input.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints summaries for people. */
final class StatsText {
  private final StringBuilder text = new StringBuilder();
  private final Summary summary;

  private StatsText(Summary summary) {
    this.summary = summary;
  }

  static String of(List<Summary> summaries) {
    return summaries.stream()
        .map(each -> new StatsText(each).print())
        .collect(Collectors.joining("\n"));
  }

  private String print() {
    Signature signature = summary.signature();
    text.append(signature.name())
        .append(": ")
        .append(Words.count(signature.inputs(), "input"))
        .append(", ")
        .append(Words.count(signature.outputs(), "output"))
        .append('\n');
    facts();
    sizes();
    summary.traits().ifPresent(this::properties);
    return text.toString();
  }

  private void facts() {
    Statistics statistics = summary.statistics();
    Optional<Statistics.Listing> listing = statistics.listing();
    fact("pieces", listing.map(found -> Figures.grouped(found.pieces())).orElse("not listed"));
    listing.ifPresent(found -> fact("components", Figures.grouped(found.components())));
    fact("network", statistics.route());
    fact(
        "layer widths",
        statistics.layerWidths().stream().map(String::valueOf).collect(Collectors.joining(" ")));
    fact(
        "repairs",
        statistics.repairs() == 0
            ? "none"
            : Figures.grouped(statistics.repairs()) + ", where Algorithm 1 alone would be wrong");
    fact(
        "proved error",
        statistics.errorBound() == 0
            ? "0 (exact)"
            : "at most " + Figures.bound(statistics.errorBound()));
    fact("generated code", summary.code().map(JavaSource::shape).orElse("past the size limit"));
    summary.codeErrorBound().stream()
        .filter(bound -> bound > statistics.errorBound())
        .forEach(bound -> fact("code's error", "at most " + Figures.bound(bound)));
    summary
        .roundingBound()
        .ifPresent(bound -> fact("rounding error", "at most " + Figures.bound(bound)));
  }

  private void properties(List<Traits> traits) {
    List<String> names = summary.signature().outputNames();
    for (int output = 0; output < traits.size(); output++) {
      text.append("\nproperties of ").append(names.get(output)).append('\n');
      TraitsText.of(traits.get(output), summary.signature()).forEach(this::fact);
    }
  }

  private void fact(String label, String value) {
    text.append(String.format(Locale.ROOT, "  %-15s %s", label, value)).append('\n');
  }

  /** The bounds are per output, while the network serves all. */
  private void sizes() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("", "layers", "width", "hidden neurons"));
    rows.add(
        List.of(
            "this network",
            Figures.grouped(summary.layers()),
            Figures.grouped(summary.width()),
            Figures.grouped(summary.statistics().hiddenNeurons())));
    List<List<Statistics.Bound>> theorems =
        summary.statistics().listing().map(Statistics.Listing::theorems).orElse(List.of());
    List<String> names = summary.signature().outputNames();
    for (int output = 0; output < theorems.size(); output++) {
      for (int theorem = 0; theorem < theorems.get(output).size(); theorem++) {
        Statistics.Bound bound = theorems.get(output).get(theorem);
        rows.add(
            List.of(
                "Theorem " + (theorem + 1) + (names.size() > 1 ? " for " + names.get(output) : ""),
                Figures.grouped(bound.layers()),
                Figures.grouped(bound.width()),
                Figures.grouped(bound.hiddenNeurons())));
      }
    }
    table(rows);
  }

  private void table(List<List<String>> rows) {
    String layout =
        IntStream.range(0, rows.get(0).size())
            .mapToObj(
                column ->
                    (column == 0 ? "  %-" : "  %")
                        + rows.stream()
                            .mapToInt(row -> row.get(column).length())
                            .max()
                            .orElseThrow()
                        + "s")
            .collect(Collectors.joining());
    text.append('\n');
    rows.forEach(
        row -> text.append(String.format(Locale.ROOT, layout, row.toArray())).append('\n'));
  }
}
