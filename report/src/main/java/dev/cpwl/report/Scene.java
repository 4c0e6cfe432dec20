package dev.cpwl.report;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.Region;
import dev.cpwl.model.ir.Signature;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * All that the pictures need of a function.
 *
 * @param free the inputs that may vary: all but those that the domain fixes
 * @param domain its convex parts, without affine maps
 * @param pieces empty if they could not be listed
 * @param circuit present where the function may have to be drawn from samples
 * @param anchor the point that slices pass through
 * @param fault the jump or gap of a refused function, which is at the anchor
 */
record Scene(
    Signature signature,
    List<Integer> free,
    List<Area> domain,
    Optional<List<Area>> pieces,
    Optional<Circuit> circuit,
    List<Double> anchor,
    Optional<Fault> fault) {

  static Scene of(Program program, PageFacts facts) {
    Domain domain = program.domain();
    List<RoundedForm> halfSpaces = RoundedForm.all(program.definition().halfSpaces());
    List<Area> parts =
        domain.regions().isEmpty()
            ? List.of(new Area(halfSpaces, List.of()))
            : domain.regions().stream()
                .map(region -> Area.of(new Region(region, List.of()), halfSpaces))
                .toList();
    return new Scene(
        program.signature(),
        free(program),
        parts,
        facts.regions().map(regions -> parts(regions, halfSpaces)),
        program.circuit(),
        anchor(domain.box(), parts, facts.inside()),
        Optional.empty());
  }

  static Scene of(Definition function, List<Region> cases, Diagnostic fault) {
    List<RoundedForm> halfSpaces = RoundedForm.all(function.halfSpaces());
    List<Area> pieces = parts(cases, halfSpaces);
    boolean partial = function.graph().partial().isPresent();
    return new Scene(
        function.signature(),
        IntStream.range(0, function.graph().inputs()).boxed().toList(),
        partial ? pieces : List.of(new Area(halfSpaces, List.of())),
        Optional.of(pieces),
        Optional.empty(),
        doubles(fault.witness()),
        Optional.of(
            new Fault(
                fault.code() == Code.JUMP,
                Interpreter.evaluate(function.graph(), fault.witness()).map(Scene::doubles))));
  }

  /**
   * An input is fixed if the declared domain reads it, and the function that was proved does not.
   */
  private static List<Integer> free(Program program) {
    Definition proved = program.definition();
    Graph graph = proved.graph();
    BitSet fixed = new BitSet();
    program.domain().halfSpaces().forEach(side -> side.variables().forEach(fixed::set));
    proved.halfSpaces().forEach(side -> side.variables().forEach(fixed::clear));
    if (!fixed.isEmpty()) {
      Stream.concat(graph.outputs().stream(), graph.nodes().stream().flatMap(graph::formsOf))
          .forEach(form -> form.variables().forEach(fixed::clear));
    }
    return IntStream.range(0, graph.inputs()).filter(i -> !fixed.get(i)).boxed().toList();
  }

  private static List<Double> doubles(List<BigFraction> numbers) {
    return numbers.stream().map(BigFraction::doubleValue).toList();
  }

  private static List<Area> parts(List<Region> regions, List<RoundedForm> halfSpaces) {
    return regions.stream().map(region -> Area.of(region, halfSpaces)).toList();
  }

  /** The middle of the box if that is in the domain, or else a given point, to few digits. */
  private static List<Double> anchor(
      List<Interval> box, List<Area> domain, List<BigFraction> inside) {
    double[] given = inside.stream().mapToDouble(BigFraction::doubleValue).toArray();
    double[] middle = new double[box.size()];
    Arrays.setAll(middle, input -> middle(box.get(input)));
    double[] chosen =
        Stream.of(middle, given)
            .flatMap(point -> IntStream.of(2, 4, 12).mapToObj(digits -> rounded(point, digits)))
            .filter(point -> domain.stream().anyMatch(part -> part.surrounds(point)))
            .findFirst()
            .orElse(given);
    return Arrays.stream(chosen).boxed().toList();
  }

  /** 0 where that is well inside, since it is the value that people think of first. */
  private static double middle(Interval side) {
    double low = side.low().map(BigFraction::doubleValue).orElse(Double.NEGATIVE_INFINITY);
    double high = side.high().map(BigFraction::doubleValue).orElse(Double.POSITIVE_INFINITY);
    if (side.isBounded()) {
      return Math.abs(low + high) < (high - low) / 4 ? 0 : (low + high) / 2;
    }
    if (low < 0 && high > 0) {
      return 0;
    }
    return low >= 0 ? low + 1 : high - 1;
  }

  private static double[] rounded(double[] point, int digits) {
    return Arrays.stream(point)
        .map(v -> Double.isFinite(v) ? Double.parseDouble(Text.rounded(v, digits)) : v)
        .toArray();
  }

  /**
   * What is wrong at the anchor.
   *
   * @param values those of the first case that holds there, if one does
   */
  record Fault(boolean isJump, Optional<List<Double>> values) {
    String name() {
      return isJump ? "jump" : "gap";
    }
  }
}
