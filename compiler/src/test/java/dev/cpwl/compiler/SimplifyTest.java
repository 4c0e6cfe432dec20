package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.simplify.DifferenceBounds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds what {@code simplify} writes against its source, by exact evaluation at seeded points. */
class SimplifyTest {
  private static final CpwlCompiler COMPILER = new CpwlCompiler();

  private static final String CONTROLLER =
      """
      function law(x[2]) {
        tolerance 1e-6;
        return piecewise {
          -4 <= x <= 4 and x[0] + x[1] <= -1 -> [push: 1, lift: 0.5 x[0]];
          -4 <= x <= 4 and -1 <= x[0] + x[1] <= 0 -> [push: -x[0] - x[1], lift: 0.5 x[0]];
          -4 <= x <= 4 and 0 <= x[0] + x[1] <= 0.5 -> [push: -1.001 (x[0] + x[1]), lift: 0.5 x[0]];
          -4 <= x <= 4 and 0.5 <= x[0] + x[1] <= 1 -> [push: -0.001 - 0.999 (x[0] + x[1]), lift: 0.5 x[0]];
          -4 <= x <= 4 and x[0] + x[1] >= 1 -> [push: -1, lift: 0.5 x[0]];
          otherwise -> undefined;
        };
      }
      """;

  @TempDir private Path folder;

  private static String vector(DoubleStream values) {
    return values.mapToObj(Numbers::format).collect(Collectors.joining(", ", "[", "]"));
  }

  private static double[] axis(int points, double from, double to, Random random) {
    return IntStream.range(0, points)
        .mapToDouble(
            i ->
                from
                    + (to - from)
                        * (i == 0 || i == points - 1 ? i : i + 0.8 * random.nextDouble())
                        / (points - 1))
        .toArray();
  }

  private static String table(String x, double[] xs, DoubleUnaryOperator f) {
    return "interpolate(%s, %s, %s)"
        .formatted(x, vector(Arrays.stream(xs)), vector(Arrays.stream(xs).map(f)));
  }

  private static String grid(double[] xs, double[] ys, DoubleBinaryOperator f) {
    return "grid(x, %s, y, %s, %s)"
        .formatted(
            vector(Arrays.stream(xs)),
            vector(Arrays.stream(ys)),
            vector(
                Arrays.stream(xs).flatMap(x -> Arrays.stream(ys).map(y -> f.applyAsDouble(x, y)))));
  }

  /**
   * Simplifies a function, and checks the names and, at points of a cube that may reach outside the
   * domain, the domain and the reported difference.
   */
  private static Simplified simplified(String text, double from, double to, double... within) {
    CompiledFunction source = COMPILER.compile(text);
    Simplified result = source.simplify(within);
    CompiledFunction written = COMPILER.compile(result.text());
    assertThat(result.isSmaller()).isTrue();
    assertThat(written.name()).isEqualTo(source.name());
    assertThat(written.inputNames()).isEqualTo(source.inputNames());
    assertThat(written.outputNames()).isEqualTo(source.outputNames());
    assertThat(written.statistics().hiddenNeurons()).isEqualTo(result.neuronsAfter());
    Random random = new Random(text.length());
    int inside = 0;
    for (int i = 0; i < 200; i++) {
      List<BigFraction> x =
          random.doubles(source.inputNames().size(), from, to).mapToObj(BigFraction::from).toList();
      Optional<List<BigFraction>> before = source.valueAt(x);
      Optional<List<BigFraction>> after = written.valueAt(x);
      assertThat(after.isPresent()).as("defined at %s", x).isEqualTo(before.isPresent());
      for (int k = 0; before.isPresent() && k < before.get().size(); k++, inside++) {
        assertThat(before.get().get(k).subtract(after.orElseThrow().get(k)).abs())
            .isLessThanOrEqualTo(result.differences().get(k));
        assertThat(result.differences().get(k))
            .isLessThanOrEqualTo(Doubles.exact(within[k % within.length]));
      }
    }
    assertThat(inside).isPositive();
    return result;
  }

  private static void assertKeepsItsRange(String source, Simplified result) {
    List<OutputProperties> before = COMPILER.compile(source).properties();
    List<OutputProperties> after = COMPILER.compile(result.text()).properties();
    for (int k = 0; k < before.size(); k++) {
      assertThat(after.get(k).minimum().orElseThrow().value())
          .isGreaterThanOrEqualTo(before.get(k).minimum().orElseThrow().value());
      assertThat(after.get(k).maximum().orElseThrow().value())
          .isLessThanOrEqualTo(before.get(k).maximum().orElseThrow().value());
    }
  }

  private static OutputProperties properties(Simplified result) {
    return COMPILER.compile(result.text()).properties().get(0);
  }

  @Test
  void aParabolaTakesTheFewestSegments() {
    // A segment of length h is within h^2 / 8 of x^2, so 11.2 are needed. Its chords would take
    // 15.8.
    String text = "function f(x) = " + table("x", axis(500, 1, 2, new Random(1)), x -> x * x) + ";";

    assertThat(simplified(text, 0, 3, 0.001).size())
        .contains(new Simplified.Size("points", 500, 13));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void aRoughMonotoneTableStaysMonotoneAndInItsRange(int seed) {
    Random random = new Random(seed);
    double origin = seed % 3 == 0 ? 1.7e9 : 0;
    double sign = seed % 2 == 0 ? -1 : 1;
    double[] level = {0};
    DoubleUnaryOperator steps =
        x -> level[0] += random.nextInt(3) == 0 ? sign * random.nextDouble() : 0;
    String text =
        "function f(t) = " + table("t", axis(150, origin, origin + 50, random), steps) + ";";

    Simplified result = simplified(text, origin - 5, origin + 55, seed / 10.0);

    assertKeepsItsRange(text, result);
    assertThat(sign > 0 ? properties(result).neverFalls(0) : properties(result).neverRises(0))
        .isTrue();
    assertThat(result.text()).doesNotContainPattern("\\.\\d{7}");
  }

  @Test
  void anUnboundedFunctionKeepsItsRays() {
    simplified(
        "function f(x) = x / 3 + relu(x - 1) + 0.01 clamp(x, 2, 3) - 0.01 clamp(x, 4, 6);",
        -100,
        100,
        0.1);
  }

  @Test
  void withNoErrorATableLosesItsCollinearPoints() {
    Simplified result =
        simplified("function f(x) = interpolate(x, [0, 1, 2, 3], [0, 1/3, 2/3, 0]);", -1, 4, 0);

    assertThat(result.text()).contains("[0, 2, 3]", "[0, 2/3, 0]");
  }

  @Test
  void anOutputThatStaysHasNoDifference() {
    Simplified result =
        simplified("function f(x) = [interpolate(x, [0, 1, 2], [0, 1.01, 2]), 5];", -1, 3, 0.1);

    assertThat(result.differences().get(1)).isEqualTo(BigFraction.ZERO);
    assertThat(result.text()).contains(", 5];");
  }

  @Test
  void aGridOnUnevenAxesLosesLinesAndStaysMonotone() {
    Random random = new Random(2);
    String text =
        "function f(x, y) = "
            + grid(
                axis(24, 0, 1, random),
                axis(20, 0, 1, random),
                (x, y) -> Math.min(1, x * x + 0.7 * x * (1 - y)))
            + ";";

    Simplified result = simplified(text, -0.1, 1.1, 0.02);

    assertThat(result.size().orElseThrow().after()).isLessThan(240);
    assertKeepsItsRange(text, result);
    assertThat(properties(result).neverFalls(0)).isTrue();
    assertThat(properties(result).neverRises(1)).isTrue();
  }

  @Test
  void aGridOnASlantedDomainKeepsToItsRangeThere() {
    double[] axis = axis(15, 0, 1, new Random(3));
    String text =
        "function f(x, y) { domain x >= 0.1 and y >= 0.1 and 3 x + 3 y <= 4; return "
            + grid(axis, axis, (x, y) -> x * x + y * y)
            + "; }";

    assertKeepsItsRange(text, simplified(text, 0, 1, 0.02));
  }

  @Test
  void tablesInsideAnExpressionShareTheError() {
    double[] xs = axis(100, 0, 2, new Random(4));
    String inner = table("x", xs, x -> x * x / 2);

    simplified(
        "function f(x, y) = 3 * "
            + table(inner, xs, Math::sqrt)
            + " - max(y / 7, "
            + table("y", xs, Math::exp)
            + ");",
        -1,
        3,
        0.1);
  }

  /** A call on random sites, with the first input and its coordinates multiplied by a unit. */
  private static String scattered(int unit) {
    Random random = new Random(5);
    double[] xs = random.ints(150, 0, 1000).mapToDouble(x -> x / 1000.0).toArray();
    double[] ys = random.ints(150, 0, 1000).mapToDouble(y -> y / 1000.0).toArray();
    return "scattered(%d x, %1$d * %s, y, %s, %s)"
        .formatted(
            unit,
            vector(Arrays.stream(xs)),
            vector(Arrays.stream(ys)),
            vector(IntStream.range(0, xs.length).mapToDouble(i -> xs[i] * xs[i] + ys[i])));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.05", "1000, 0.3"})
  void scatteredDataKeepTheirHull(int unit, double within) {
    String text = "function f(x, y) = " + scattered(unit) + ";";

    Simplified result = simplified(text, 0, 1, within);

    assertThat(result.text()).contains("scattered(").doesNotContain("domain");
    assertKeepsItsRange(text, result);
  }

  @Test
  void scatteredDataOnANarrowerDomainKeepToTheirRangeThere() {
    String text =
        "function f(x, y) { domain 0.3 <= x <= 0.6 and 0.3 <= y <= 0.6; return "
            + scattered(1)
            + "; }";

    assertKeepsItsRange(text, simplified(text, 0.2, 0.7, 0.3));
  }

  @Test
  void monotoneScatteredDataStayMonotone() {
    double[] xs =
        IntStream.range(0, 100)
            .mapToDouble(i -> i / 10 + (i / 10 % 9 == 0 ? 0 : 0.1 * (i % 3)))
            .toArray();
    double[] ys = IntStream.range(0, 100).mapToDouble(i -> i % 10).toArray();
    String text =
        "function f(x, y) = scattered(x, %s, y, %s, %s);"
            .formatted(
                vector(Arrays.stream(xs)),
                vector(Arrays.stream(ys)),
                vector(
                    IntStream.range(0, 100).mapToDouble(i -> 0.01 * xs[i] + ys[i] * ys[i] / 10)));

    assertThat(properties(simplified(text, 0, 9, 0.5)).neverFalls(0)).isTrue();
  }

  @Test
  void aControllerNeedsFewOfItsAffineMaps() {
    Simplified result = simplified(CONTROLLER, -5, 5, 0.01, 0);

    assertThat(result.size()).contains(new Simplified.Size("affine maps", 6, 4));
    assertThat(result.text())
        .contains("push:", "lift: 0.5 * x[0]")
        .doesNotContainPattern("\\.\\d{9}");
    assertThat(properties(result).minimum().orElseThrow().value()).isEqualTo(BigFraction.of(-1));
    assertThat(properties(result).maximum().orElseThrow().value()).isEqualTo(BigFraction.ONE);
  }

  @Test
  void aDomainThatIsNotConvexStaysAsItIs() {
    simplified(
        """
        function f(x, y) = piecewise {
          0 <= x <= 1 and 0 <= y <= 1 -> x;
          1 <= x <= 2 and 0 <= y <= 1 -> 1.001 x - 0.001;
          0 <= x <= 1 and 1 <= y <= 2 -> x + y - 1;
          otherwise -> undefined;
        };
        """,
        -0.5,
        2.5,
        0.01);
  }

  @Test
  void aNetworkLosesTheNeuronsThatMatterLittle() {
    Random random = new Random(6);
    String first =
        Stream.generate(() -> vector(random.doubles(3, -1, 1)))
            .limit(12)
            .collect(Collectors.joining(", ", "[", "]"));
    String text =
        "function f(x[3]) { domain -1 <= x <= 1; return dot(%s, relu(%s * x + %s)); }"
            .formatted(
                vector(IntStream.range(0, 12).mapToDouble(i -> i % 2 == 0 ? 1 : -0.004)),
                first,
                vector(random.doubles(12, -0.3, 0.3)));

    Simplified result = simplified(text, -1.1, 1.1, 0.05);

    assertThat(result.neuronsAfter()).isLessThanOrEqualTo(9);
    assertKeepsItsRange(text, result);
  }

  @Test
  void whereNothingIsSmallerTheTextStays() {
    String text = "// A hat.\nfunction hat(x) = relu(1 - abs(x));\nassert hat(0) == 1;\n";

    Simplified result = COMPILER.compile(text).simplify(0.01);

    assertThat(result.isSmaller()).isFalse();
    assertThat(result.text()).isEqualTo(text);
    assertThat(result.describe()).startsWith("nothing smaller was found");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "extrapolate(x / 3, column(\"t.csv\", 0), column(\"t.csv\", 2)) + abs(y)",
        "scattered(x, column(\"t.csv\", 0), y, column(\"t.csv\", 1), column(\"t.csv\", 2))",
        "piecewise { x < 0 or (y < 0 and x >= 0) -> 0; not (x > y) -> x / 7; otherwise -> y / 7; }",
        "[a: grid(x, [0, 1], y, [0, 1, 3], [[1, 2, 0], [4, 3, 9]]), b: helper(abs(x))]"
      })
  void aFunctionThatStaysIsWrittenWithAllThatItReads(String body) throws IOException {
    Files.writeString(folder.resolve("t.csv"), "x,y,v\n0,0,0\n1,3,5\n2,1,-4\n4,0,1\n");
    Path file =
        Files.writeString(
            folder.resolve("f.cpwl"),
            "package a.b; function helper(t) { domain t >= 0; return min(t, 1); }\n"
                + "/** Mine. */ function f(x, y) = "
                + body
                + ";");
    CompiledFunction source = COMPILER.parse(file).compile("f");

    Simplified result = source.simplify(1e-9);

    assertThat(result.isSmaller()).isFalse();
    assertThat(result.text()).startsWith("package a.b;\n\n/** Mine. */\nfunction f(x, y)");
    assertThat(source.compare(COMPILER.compile(result.text()))).hasToString("equal");
  }

  @Test
  void refusesErrorsThatMakeNoSense() {
    CompiledFunction pair = COMPILER.compile("function f(x) = [x, abs(x)];");

    assertThatThrownBy(() -> pair.simplify(1, 2, 3))
        .hasMessageContaining("the function has 2 outputs");
    assertThatThrownBy(() -> pair.simplify(-1)).hasMessageContaining("at least 0");
    assertThatThrownBy(() -> pair.simplify(Double.NaN))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void theProofRefusesAResultThatIsTooFarOff() {
    List<BigFraction> within = Collections.nCopies(2, BigFraction.of(1, 100));
    Function<String, Optional<List<BigFraction>>> proof =
        push ->
            DifferenceBounds.of(
                COMPILER.compile(CONTROLLER).synthesis(),
                COMPILER
                    .compile(
                        "function law(x[2]) { domain -4 <= x <= 4; return ["
                            + push
                            + ", 0.5 x[0]]; }")
                    .synthesis(),
                within);

    assertThat(proof.apply("clamp(-sum(x), -1, 1)")).isPresent();
    assertThat(proof.apply("clamp(-1.02 sum(x), -1, 1)")).isEmpty();
    assertThat(proof.apply("1 - relu(sum(x) + 1) + relu(sum(x) - 1)")).isPresent();
    assertThat(proof.apply("1 - relu(sum(x) + 1) + relu(sum(x) - 1) + 0.02")).isEmpty();
  }
}
