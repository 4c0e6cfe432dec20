package dev.cpwl.compiler.text;

import dev.cpwl.codegen.Printout;
import dev.cpwl.model.ir.Numbers;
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

/** Prints functions for people. */
public final class StatsText {
  private final StringBuilder text = new StringBuilder();
  private final Facts facts;

  private StatsText(Facts facts) {
    this.facts = facts;
  }

  public static String of(Facts facts) {
    return new StatsText(facts).print();
  }

  private String print() {
    Signature signature = facts.signature();
    text.append(signature.name())
        .append(": ")
        .append(Words.count(signature.inputs(), "input"))
        .append(", ")
        .append(Words.count(signature.outputs(), "output"))
        .append('\n');
    overview();
    sizes();
    facts.traits().ifPresent(this::properties);
    return text.toString();
  }

  private void overview() {
    Statistics statistics = facts.statistics();
    Optional<Statistics.Listing> listing = statistics.listing();
    if (!facts.signature().resultNames().isEmpty()) {
      fact("outputs", String.join(", ", facts.signature().resultNames()));
    }
    fact("pieces", listing.map(found -> Numbers.formatCount(found.pieces())).orElse("not listed"));
    listing.ifPresent(found -> fact("components", Numbers.formatCount(found.components())));
    fact("network", statistics.route());
    fact(
        "layer widths",
        statistics.layerWidths().stream().map(String::valueOf).collect(Collectors.joining(" ")));
    fact(
        "repairs",
        statistics.repairs() == 0
            ? "none"
            : Numbers.formatCount(statistics.repairs())
                + ", where Algorithm 1 alone would be wrong");
    fact(
        "proved error",
        statistics.errorBound() == 0
            ? "0 (exact)"
            : "at most " + Numbers.formatBound(statistics.errorBound()));
    if (statistics.crackBound() > statistics.errorBound()) {
      fact("error in cracks", "at most " + Numbers.formatBound(statistics.crackBound()));
    }
    fact("generated code", facts.code().map(Printout::shape).orElse("past the size limit"));
    facts.codeErrorBound().stream()
        .filter(bound -> bound > statistics.errorBound())
        .forEach(bound -> fact("code's error", "at most " + Numbers.formatBound(bound)));
    facts
        .roundingBound()
        .ifPresent(bound -> fact("rounding error", "at most " + Numbers.formatBound(bound)));
    facts.grids().forEach(grid -> fact("grid", grid.describe()));
    facts.code().ifPresent(this::costs);
  }

  private void costs(Printout code) {
    fact("code's data", Numbers.formatCount(code.dataBytes()) + " bytes");
    fact("operations", "at most " + Numbers.formatCount(code.operations()) + " in a call");
  }

  private void properties(List<Traits> traits) {
    List<String> names = facts.signature().outputNames();
    for (int output = 0; output < traits.size(); output++) {
      text.append("\nproperties of ").append(names.get(output)).append('\n');
      TraitsText.of(traits.get(output), facts.signature()).forEach(this::fact);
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
            Numbers.formatCount(facts.layers()),
            Numbers.formatCount(facts.width()),
            Numbers.formatCount(facts.statistics().hiddenNeurons())));
    List<List<Statistics.Bound>> theorems =
        facts.statistics().listing().map(Statistics.Listing::theorems).orElse(List.of());
    List<String> names = facts.signature().outputNames();
    for (int output = 0; output < theorems.size(); output++) {
      for (int theorem = 0; theorem < theorems.get(output).size(); theorem++) {
        Statistics.Bound bound = theorems.get(output).get(theorem);
        rows.add(
            List.of(
                "Theorem " + (theorem + 1) + (names.size() > 1 ? " for " + names.get(output) : ""),
                Numbers.formatCount(bound.layers()),
                Numbers.formatCount(bound.width()),
                Numbers.formatCount(bound.hiddenNeurons())));
      }
    }
    table(rows);
    facts.caveats().forEach(caveat -> text.append("  ").append(caveat).append('\n'));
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
