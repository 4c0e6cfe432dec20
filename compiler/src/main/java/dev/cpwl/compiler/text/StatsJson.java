package dev.cpwl.compiler.text;

import com.google.gson.stream.JsonWriter;
import dev.cpwl.codegen.Printout;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Slopes;
import dev.cpwl.model.ir.Statistics;
import dev.cpwl.model.ir.Traits;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Prints functions for programs. docs/cli.md lists the keys. */
public final class StatsJson {
  private final JsonWriter json;

  private StatsJson(JsonWriter json) {
    this.json = json;
  }

  public static String of(List<Facts> functions) {
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.setIndent("  ");
      json.beginArray();
      for (Facts facts : functions) {
        new StatsJson(json).function(facts);
      }
      json.endArray();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text + "\n";
  }

  private void function(Facts facts) throws IOException {
    Statistics statistics = facts.statistics();
    Optional<Statistics.Listing> listing = statistics.listing();
    json.beginObject();
    json.name("name").value(facts.signature().name());
    json.name("inputs").value(facts.signature().inputs());
    json.name("outputs").value(facts.signature().outputs());
    json.name("outputNames").beginArray();
    for (String name : facts.signature().outputNames()) {
      json.value(name);
    }
    json.endArray();
    json.name("pieces").value(listing.map(Statistics.Listing::pieces).orElse(null));
    json.name("components").value(listing.map(Statistics.Listing::components).orElse(null));
    json.name("route").value(statistics.route());
    json.name("layerWidths").beginArray();
    for (int width : statistics.layerWidths()) {
      json.value(width);
    }
    json.endArray();
    json.name("layers").value(facts.layers());
    json.name("width").value(facts.width());
    json.name("hiddenNeurons").value(statistics.hiddenNeurons());
    json.name("repairs").value(statistics.repairs());
    number("errorBound", OptionalDouble.of(statistics.errorBound()));
    number("crackBound", OptionalDouble.of(statistics.crackBound()));
    json.name("code").value(facts.code().map(Printout::shape).orElse(null));
    number("codeErrorBound", facts.codeErrorBound());
    number("roundingBound", facts.roundingBound());
    json.name("dataBytes").value(facts.code().map(Printout::dataBytes).orElse(null));
    json.name("operations").value(facts.code().map(Printout::operations).orElse(null));
    grids(facts.grids());
    json.name("theorems");
    if (listing.isPresent()) {
      theorems(listing.get().theorems());
    } else {
      json.nullValue();
    }
    json.name("caveats").beginArray();
    for (String caveat : facts.caveats()) {
      json.value(caveat);
    }
    json.endArray();
    if (facts.traits().isPresent()) {
      json.name("properties").beginArray();
      for (Traits traits : facts.traits().get()) {
        properties(traits);
      }
      json.endArray();
    }
    json.endObject();
  }

  private void grids(List<GridFacts> grids) throws IOException {
    json.name("grids").beginArray();
    for (GridFacts grid : grids) {
      json.beginObject().name("points").beginArray();
      for (int points : grid.points()) {
        json.value(points);
      }
      json.endArray();
      number("multilinearBound", OptionalDouble.of(grid.multilinearBound()));
      json.endObject();
    }
    json.endArray();
  }

  private void properties(Traits traits) throws IOException {
    json.beginObject();
    reached("minimum", traits.minimum());
    reached("maximum", traits.maximum());
    if (traits.slopes().isPresent()) {
      slopes(traits.slopes().get());
    } else {
      for (String key :
          List.of("slopes", "neverFalls", "neverRises", "lipschitz", "convex", "concave")) {
        json.name(key).nullValue();
      }
    }
    json.endObject();
  }

  private void slopes(Slopes slopes) throws IOException {
    json.name("slopes").beginArray();
    for (Slopes.Trend trend : slopes.trends()) {
      numbers(List.of(trend.leastSlope(), trend.greatestSlope()));
    }
    json.endArray();
    flags("neverFalls", slopes, Slopes.Trend::neverFalls);
    flags("neverRises", slopes, Slopes.Trend::neverRises);
    number(
        "lipschitz",
        DoubleStream.of(slopes.lipschitz().constant()).filter(Double::isFinite).findAny());
    json.name("convex").value(slopes.convex().holds());
    json.name("concave").value(slopes.concave().holds());
  }

  private void flags(String name, Slopes slopes, Function<Slopes.Trend, Slopes.Verdict> property)
      throws IOException {
    json.name(name).beginArray();
    for (Slopes.Trend trend : slopes.trends()) {
      json.value(property.apply(trend).holds());
    }
    json.endArray();
  }

  private void reached(String name, Optional<Traits.Reached> extreme) throws IOException {
    json.name(name);
    if (extreme.isEmpty()) {
      json.nullValue();
      return;
    }
    json.beginObject();
    json.name("value").jsonValue(Numbers.formatDecimal(extreme.get().value()));
    json.name("point");
    numbers(extreme.get().point());
    if (!extreme.get().isExact()) {
      json.name("bound")
          .jsonValue(extreme.get().shortBound().map(Numbers::formatDecimal).orElse(null));
    }
    json.endObject();
  }

  private void numbers(List<BigFraction> values) throws IOException {
    json.beginArray();
    for (BigFraction value : values) {
      json.jsonValue(Numbers.formatDecimal(value));
    }
    json.endArray();
  }

  private void theorems(List<List<Statistics.Bound>> outputs) throws IOException {
    json.beginArray();
    for (List<Statistics.Bound> bounds : outputs) {
      json.beginArray();
      for (Statistics.Bound bound : bounds) {
        json.beginObject();
        json.name("layers").value(bound.layers());
        json.name("width").value(bound.width());
        json.name("hiddenNeurons").value(bound.hiddenNeurons());
        json.endObject();
      }
      json.endArray();
    }
    json.endArray();
  }

  /** Gson would print a double with digits that vary between JDKs. */
  private void number(String name, OptionalDouble value) throws IOException {
    boolean known = value.isPresent() && Double.isFinite(value.getAsDouble());
    json.name(name).jsonValue(known ? Numbers.format(value.getAsDouble()) : null);
  }
}
