package dev.cpwl.compiler;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Region;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * All of a {@link FunctionSpec} but its body.
 *
 * @param halfSpaces forms that are at most 0 on the domain
 * @param partial whether the function is undefined outside its regions
 */
record SpecHeader(
    String name,
    List<Signature.Parameter> parameters,
    List<Affine> halfSpaces,
    BigFraction tolerance,
    Optional<List<BigFraction>> cracks,
    boolean partial) {

  static SpecHeader of(String name, int inputs) {
    if (inputs < 1) {
      throw new IllegalArgumentException("a function needs an input");
    }
    List<Signature.Parameter> x = List.of(new Signature.Parameter("x", inputs, inputs > 1));
    return new SpecHeader(checkName(name), x, List.of(), BigFraction.ZERO, Optional.empty(), false);
  }

  static String checkName(String name) {
    if (!name.matches("[\\p{L}_][\\p{L}\\p{Nd}_]*")) {
      throw new IllegalArgumentException("'" + name + "' is not a name of letters, digits and _");
    }
    return name;
  }

  int inputs() {
    return parameters.stream().mapToInt(Signature.Parameter::size).sum();
  }

  /** There is no text to point into, so diagnostics name the function in place of a file. */
  Span span() {
    return Span.ofFile("<" + name + ">");
  }

  /** Places that read as {@code region 0}, {@code region 1} and so on, one to a line. */
  List<Span> regionSpans(int count) {
    List<String> lines = IntStream.range(0, count).mapToObj(region -> "region " + region).toList();
    Source source = new Source(span().source().name(), String.join("\n", lines));
    List<Span> spans = new ArrayList<>();
    int start = 0;
    for (String line : lines) {
      spans.add(new Span(source, start, start + line.length()));
      start += line.length() + 1;
    }
    return spans;
  }

  /** Adds to a graph the affine maps of the first region that holds a point. */
  List<Affine> firstMatch(List<Region> regions, GraphBuilder graph) {
    List<Span> spans = regionSpans(regions.size());
    List<Branching.Arm> arms =
        IntStream.range(0, regions.size())
            .mapToObj(
                i -> new Branching.Arm(Condition.inside(regions.get(i).halfSpaces()), spans.get(i)))
            .toList();
    Branching.Kind kind = partial ? Branching.Kind.PARTIAL : Branching.Kind.CASES;
    return graph.picks(
        new Branching(kind, arms, span(), Optional.empty()),
        regions.stream().map(Region::maps).toList());
  }

  Definition define(Graph graph) {
    int outputs = graph.outputs().size();
    Signature signature = new Signature("", name, "", parameters, outputs, outputs > 1, span());
    return new Definition(signature, graph, halfSpaces, span(), tolerance, cracks);
  }
}
