package dev.cpwl.synthesis.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.Programs;
import dev.cpwl.synthesis.Settings;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DomainSearchTest {
  /**
   * The pieces of a max of affine maps on a random polytope, rounded as a solver's export is. Every
   * true vertex must have a value, and a point that is over a width from every case must not.
   */
  @Property(tries = 12, seed = "1", shrinking = ShrinkingMode.OFF)
  void aRoundedConvexPartitionIsOnePolyhedronWithARim(@ForAll long seed) {
    Random random = new Random(seed);
    int inputs = 2 + random.nextInt(2);
    int digits = 5 + random.nextInt(4);
    double width = Math.pow(10, 2 - digits);
    Synthesis exact = compile(convex(random, inputs));
    List<Region> pieces = exact.regions().orElseThrow();
    String cases =
        pieces.stream()
            .map(
                piece ->
                    piece.halfSpaces().stream()
                            .map(side -> text(side, digits) + " <= 0")
                            .collect(Collectors.joining(" and "))
                        + " -> "
                        + text(piece.maps().get(0), digits)
                        + ";")
            .collect(Collectors.joining("\n"));
    Synthesis rounded =
        partial(inputs, "tolerance %s; cracks %s;".formatted(10 * width, width), cases);
    Domain domain = rounded.domain();
    assertThat(domain.regions()).hasSize(1);
    Metric metric = new Metric(rounded.definition().crackWidths());
    List<Polyhedron> shapes =
        rounded.regions().orElseThrow().stream().map(piece -> shape(piece, inputs)).toList();
    for (double[] vertex : pieces.stream().flatMap(piece -> vertices(piece, inputs)).toList()) {
      List<BigFraction> point = Point.of(vertex).coordinates();
      assertThat(holds(domain, point)).isTrue();
      assertThat(
              rounded
                  .circuit()
                  .evaluate(point)
                  .get(0)
                  .subtract(exact.circuit().evaluate(point).get(0))
                  .abs()
                  .doubleValue())
          .isLessThan(rounded.crackBound() + width);
      for (int i = 0; i < 2; i++) {
        Point near =
            Point.of(Arrays.stream(vertex).map(x -> x + width * random.nextGaussian()).toArray());
        if (holds(domain, near.coordinates())) {
          assertThat(shapes).anyMatch(shape -> isWithinAWidth(near, shape, metric));
        }
      }
    }
  }

  private static String convex(Random random, int inputs) {
    Supplier<String> form = () -> "dot(" + random.doubles(inputs, -1, 1).boxed().toList() + ", x)";
    return "function f(x[%d]) { domain -3 <= x <= 3 and %s; return max(%s); }"
        .formatted(
            inputs,
            Stream.generate(() -> form.get() + " <= 1")
                .limit(5)
                .collect(Collectors.joining(" and ")),
            Stream.generate(() -> form.get() + " + " + random.nextDouble(0.3))
                .limit(12)
                .collect(Collectors.joining(", ")));
  }

  private static String text(Affine form, int digits) {
    Function<BigFraction, String> round =
        x -> Numbers.formatDecimal(Numbers.round(x, digits, RoundingMode.HALF_EVEN));
    return form.variables()
            .mapToObj(i -> round.apply(form.weightOf(i)) + " * x[" + i + "] + ")
            .collect(Collectors.joining())
        + round.apply(form.constant());
  }

  private static Polyhedron shape(Region piece, int inputs) {
    return Polyhedron.space(inputs)
        .cutBy(piece.halfSpaces().stream().map(side -> Row.of(side, inputs)).toList())
        .orElseThrow();
  }

  private static Stream<double[]> vertices(Region piece, int inputs) {
    return Arrays.stream(shape(piece, inputs).estimateVertices().orElseThrow());
  }

  private static boolean isWithinAWidth(Point point, Polyhedron shape, Metric metric) {
    return metric.mayReach(point, shape)
        && NearestPoint.of(shape, point, metric).filter(NearestPoint::isNear).isPresent();
  }

  /** Four boxes whose slots cross, and a fifth that makes the union concave. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 6})
  void slotsAndTheirCrossingsAreInsideAConcaveUnion(int inputs) {
    String cases =
        Stream.of("0 9 0 1", "9.0006 19 0 1", "0 9 1.0006 2", "9.0006 19 1.0006 2", "0 1 2 5")
            .map(
                ends ->
                    "%s <= x[0] <= %s and %s <= x[1] <= %s and -20 <= x <= 20 -> 0;"
                        .formatted((Object[]) ends.split(" ")))
            .collect(Collectors.joining());
    Domain domain = partial(inputs, "cracks 1e-3;", cases).domain();
    assertThat(holds(domain, 9.0003, 0.5)).isTrue();
    assertThat(holds(domain, 15, 1.0003)).isTrue();
    assertThat(holds(domain, 9.0003, 1.0003)).isTrue();
    assertThat(holds(domain, 19.00001, 0.5)).isTrue();
    assertThat(holds(domain, 19.00101, 0.5)).isFalse();
    assertThat(holds(domain, 3, 3)).isFalse();
  }

  @Test
  void barsThatCrossAboveEachOtherHaveASlot() {
    Domain domain =
        partial(
                3,
                "cracks 1e-3;",
                "0 <= x[0] <= 9 and 1 <= x[1] <= 2 and -1 <= x[2] <= -0.0004 -> 0;"
                    + "1 <= x[0] <= 2 and 0 <= x[1] <= 9 and 0.0004 <= x[2] <= 1 -> 0;")
            .domain();
    assertThat(holds(domain, 1.5, 1.5)).isTrue();
  }

  @Test
  void aSharpOrUnboundedCaseHasARimButNoLongerATip() {
    for (String end : List.of("and x[0] <= 100", "")) {
      Domain domain =
          partial(2, "cracks 1e-5;", "-x[0] / 1000 <= x[1] <= x[0] / 1000 " + end + " -> 0;")
              .domain();
      assertThat(holds(domain, 50, 0.050002)).isTrue();
      assertThat(holds(domain, -1.01e-5, 0)).isFalse();
    }
  }

  @Test
  void withNoWidthsTheDomainIsTheUnion() {
    Domain domain =
        partial(1, "cracks 0;", "0 <= x[0] <= 1 -> 0; 1.000001 <= x[0] <= 2 -> 0;").domain();
    assertThat(
            DoubleStream.of(-1e-300, 0, 1, 1.0000005, 2, Math.nextUp(2.0))
                .mapToObj(x -> holds(domain, x)))
        .containsExactly(false, true, true, false, true, false);
  }

  @Test
  void aRimIsNeverAWideCrack() {
    Domain domain = partial(1, "tolerance 0.1;", "0 <= x[0] <= 0.05 -> 1000 x[0];").domain();
    assertThat(holds(domain, 0.05001)).isTrue();
    assertThat(holds(domain, 0.0501)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aRimFollowsItsOwnCaseAndNotTheRampToAnother(int inputs) {
    Synthesis islands =
        partial(
            inputs,
            "cracks 1e-3;",
            "-9 <= x <= 9 and x[0] <= 0 -> 0; -9 <= x <= 9 and x[0] >= 0.01 -> 1000;");
    List<BigFraction> point = padded(inputs, 1e-4);
    assertThat(holds(islands.domain(), point)).isTrue();
    assertThat(islands.circuit().evaluate(point)).containsExactly(BigFraction.ZERO);
  }

  /** Doubles take an empty part of this wedge to have an interior. */
  @Test
  void aVerySharpWedgeIsCoveredToItsTip() {
    Synthesis wedge =
        compile(
            "function f(x, y) { cracks 1e6; domain 1e-6 y <= x <= -1e-6 y and y >= -1e10;"
                + " return piecewise { 1e-6 y + 1 <= x <= -1e-6 y - 1 -> y }; }");
    assertThat(wedge.crackBound()).isBetween(1e6, 1.001e6);
  }

  @Test
  void theCrackBoundOfATotalFunctionIsMeasured() {
    String text =
        "function f(x) { domain 0 <= x <= 6; tolerance 1e-3; return piecewise { x <= 3 -> 2x; x >= %s -> 6 }; }";
    assertThat(compile(text.formatted("3")).crackBound()).isZero();
    assertThat(compile(text.formatted("3 + 1e-5")).crackBound()).isBetween(1e-5, 1e-4);
  }

  private static Synthesis compile(String text) {
    return Synthesis.of(Programs.parse(text), Settings.DEFAULT);
  }

  private static Synthesis partial(int inputs, String statements, String cases) {
    return compile(
        "function f(x[%d]) { %s return piecewise { %s otherwise -> undefined }; }"
            .formatted(inputs, statements, cases));
  }

  private static List<BigFraction> padded(int inputs, double... first) {
    return Point.of(Arrays.copyOf(first, inputs)).coordinates();
  }

  private static boolean holds(Domain domain, double... first) {
    return holds(domain, padded(domain.box().size(), first));
  }

  private static boolean holds(Domain domain, List<BigFraction> point) {
    return domain.regions().stream()
        .anyMatch(
            region -> region.stream().allMatch(side -> side.evaluate(point::get).signum() <= 0));
  }
}
