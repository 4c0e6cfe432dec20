package dev.cpwl.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.analysis.Comparison;
import dev.cpwl.synthesis.analysis.Peak;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private static final CpwlCompiler COMPILER = new CpwlCompiler();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          f(x) = clamp(x, 0, 1)       | f(x) = interpolate(x, [0, 0.5, 1], [0, 0.5, 1])
          f(x, y) = max(x, y)         | f(a, b) = (a + b + abs(a - b)) / 2
          f(x, y) = abs(x) + abs(y)   | f(x[2]) = max(abs(x[0] + x[1]), abs(x[0] - x[1]))
          f(x[40]) = sum(abs(x))      | f(x[40]) = sum(max(-x, x))
          f(x, y) = [min(x, y), y]    | f(x, y) = piecewise { x < y -> [x, y]; otherwise -> [y, y] }
          """)
  void findsEqualHoweverWritten(String first, String second) {
    Comparison comparison = compare(first + ";", second + ";");
    assertThat(comparison.outlier()).isEmpty();
    assertThat(comparison.largest().orElseThrow().value()).isEqualTo(BigFraction.ZERO);
    assertThat(comparison.agreesWithin(BigFraction.ZERO)).isTrue();
  }

  @Test
  void findsATinyBumpFarFromTheOrigin() {
    Comparison comparison =
        compare(
            "f(x, y) = max(x, y);",
            "f(x, y) = max(x, y) + relu(1e-6 - abs(x - 1e9) - abs(y + 7));");
    Peak bump = comparison.largest().orElseThrow();
    assertThat(bump.value()).isEqualTo(BigFraction.of(1, 1_000_000));
    assertThat(bump.point()).containsExactly(BigFraction.of(1_000_000_000), BigFraction.of(-7));
    assertThat(comparison.agreesWithin(BigFraction.of(1, 1_000_001))).isFalse();
    assertThat(comparison.agreesWithin(bump.value())).isTrue();
  }

  @Test
  void listsOnlyWhatAnEditChanged() {
    Peak edit =
        compare("f(x[40]) = sum(abs(x));", "f(x[40]) = sum(abs(x)) + clamp(x[7] - x[9], 0, 2);")
            .largest()
            .orElseThrow();
    assertThat(edit.value()).isEqualTo(BigFraction.of(2));
    assertThat(edit.point().get(7).subtract(edit.point().get(9)))
        .isGreaterThanOrEqualTo(BigFraction.of(2));
  }

  @Test
  void aDifferenceMayGrowWithoutLimit() {
    Comparison comparison = compare("f(x) = relu(x);", "f(x) = clamp(x, 0, 5);");
    assertThat(comparison.largest().orElseThrow().direction()).contains(List.of(BigFraction.ONE));
    assertThat(comparison.agreesWithin(BigFraction.of(1000))).isFalse();
  }

  @Test
  void comparesOnTheCommonDomainAndShowsAPointOutsideIt() {
    Comparison comparison =
        compare(
            "f(x, y) = piecewise { x <= 0 -> y; y <= 0 -> x + y; otherwise -> undefined }",
            "f(x, y) = y + relu(x) + 3 relu(min(x, y));");
    assertThat(comparison.agreesWithin(BigFraction.ZERO)).isTrue();
    Comparison.Outlier outlier = comparison.outlier().orElseThrow();
    assertThat(outlier.inFirst()).isFalse();
    assertThat(outlier.point()).allMatch(coordinate -> coordinate.signum() > 0);
    assertThat(
            compare("f(x) { domain x <= 0; return x }", "f(x) { domain x >= 1; return x }")
                .largest())
        .isEmpty();
  }

  @Test
  void whereNoisyCasesOverlapOnlyTheFirstCounts() {
    String overlapping =
        "f(x, y) { domain -1 <= y <= 1; tolerance 1e-3; return piecewise { x <= 1e-5 -> 0; x >= 0 -> x } }";
    String apart = overlapping.replace("x >= 0", "x > 1e-5");
    assertThat(compare(overlapping, apart).agreesWithin(BigFraction.ZERO)).isTrue();
    assertThat(compare(overlapping, "f(x, y) = relu(x);").largest().orElseThrow().value())
        .isEqualTo(BigFraction.of(1, 100_000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x <= 1 -> 0; otherwise -> 1e-4 | x < 1 -> 0; otherwise -> 1e-4                | 1
          x <= 1 -> 0; otherwise -> 1e-4 | x > 1 -> 1e-4; otherwise -> 0                | 0
          x <= 1 -> 0; x >= 1 -> 1e-4    | x >= 1 -> 1e-4; x <= 1 -> 0                  | 1
          x == 1 -> 1e-4; otherwise -> 0 | otherwise -> 0                               | 1
          x < 1 -> 0; otherwise -> 1e-4  | x == 1 -> 1e-4; x <= 1 -> 0; x >= 1 -> 1e-4  | 0
          """)
  void aHalfSpaceBelongsToItsFirstMatch(String first, String second, int jumps) {
    String function = "f(x, y) { tolerance 1e-3; return piecewise { %s } }";
    Comparison comparison = compare(function.replace("%s", first), function.replace("%s", second));
    assertThat(comparison.largest().orElseThrow().value()).isEqualTo(BigFraction.of(jumps, 10_000));
  }

  @Test
  void refusesFunctionsOfOtherShapes() {
    assertThatThrownBy(() -> compare("f(x) = x;", "f(x, y) = x;"))
        .hasMessageContaining("inputs: 1 and 2");
  }

  @Test
  void neuronsAreSharedWhateverTheirScaleAndSign() {
    assertThat(
            compare(
                    "f(x[40]) = relu(sum(abs(x)) - 3);",
                    "f(x[40]) = relu(2 sum(relu(-4 x)) + 4 sum(x) - 12) / 4;")
                .agreesWithin(BigFraction.ZERO))
        .isTrue();
  }

  @Test
  void eachOutputHasItsOwnLargestDifference() {
    List<Peak> peaks =
        Comparison.largestOfEach(
            COMPILER.compile("function f(x) = [clamp(x, 0, 3), x, clamp(x, 0, 1)];").synthesis(),
            COMPILER.compile("function f(x) = [clamp(x, 0, 1), x, 5];").synthesis());
    assertThat(peaks)
        .extracting(peak -> peak.bound().orElseThrow().intValue())
        .containsExactly(2, 0, 5);
  }

  /** The second function has 2^12 pieces, so the first one's cases are held against its bounds. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x[0] <= 0 -> 0; otherwise -> -5 x[0]             | 17
          x[0] >= 0.5 -> 0; x[0] <= 1 -> -1e-4 x[0]        | 12.00005
          x[0] <= 1 -> -1e-4 x[0]; x[0] >= 0.5 -> 0        | 12.0001
          x[0] <= 0.5 -> 20; otherwise -> undefined        | 20
          """)
  void casesAreComparedWithAnExpressionThatIsNotListed(String cases, BigDecimal expected) {
    Peak largest =
        compare(
                "f(x[12]) { domain -1 <= x <= 1; tolerance 1e-3; return piecewise { "
                    + cases
                    + " } }",
                "f(x[12]) = sum(min(abs(x), 1)) - min(abs(x[0]), 1) + min(abs(2 x[0]), 1);")
            .largest()
            .orElseThrow();
    assertThat(largest.isSettled()).isTrue();
    assertThat(largest.value()).isEqualTo(Numbers.of(expected));
    assertThat(largest.point()).hasSize(12);
  }

  /** Written as cases, the same expression is compared on its pieces and not by bounds. */
  @Property(tries = 30, seed = "1")
  void boundsAndPiecesGiveTheSameLargestDifference(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<String> form =
        () ->
            "%d x + %d y + %d"
                .formatted(random.nextInt(7) - 3, random.nextInt(7) - 3, random.nextInt(7) - 3);
    String header =
        "f(x, y) { domain -2 <= x <= 2 and -2 <= y <= 2; let a = %s; let b = %s; return "
            .formatted(form.get(), form.get());
    String rest = " - abs(%s) }".formatted(form.get());
    String other = "f(x, y) = min(%s, relu(%s));".formatted(form.get(), form.get());
    assertThat(compare(header + "max(a, b)" + rest, other).largest().map(Peak::bound))
        .isEqualTo(
            compare(header + "piecewise { a > b -> a; otherwise -> b }" + rest, other)
                .largest()
                .map(Peak::bound));
  }

  @Property(tries = 60, seed = "1")
  void theLargestDifferenceIsReachedAndNoPointHasMore(@ForAll long seed) {
    Dice dice = new Dice(seed);
    Sample sample =
        dice.pick(List.of(Sample.Kind.EXPRESSION, Sample.Kind.FAN, Sample.Kind.TRIANGULATION))
            .draw(seed, 2);
    String edit = dice.pick(List.of("clamp(%s, -1, 2)", "relu(%s)", "0.5 * (%s)", "max(%s, x[0])"));
    Synthesis first = COMPILER.compile(sample.text()).synthesis();
    String edited =
        sample.text().replace("function f(", "private function f(")
            + sample
                .text()
                .replaceAll(
                    "(?s).*function f(\\(.*?\\)) \\{\\s*(domain [^;]*;)?.*",
                    "function g$1 { $2 return ")
            + edit.replace("%s", "f(x)")
            + " }";
    Assume.that(!edited.contains("undefined"));
    Synthesis second = COMPILER.compile(edited).synthesis();
    Peak largest = Comparison.of(first, second).largest().orElseThrow();
    Function<List<BigFraction>, Stream<BigFraction>> gaps =
        x ->
            IntStream.range(0, first.signature().outputs())
                .mapToObj(
                    i ->
                        first
                            .circuit()
                            .evaluate(x)
                            .get(i)
                            .subtract(second.circuit().evaluate(x).get(i))
                            .abs());
    assertThat(gaps.apply(largest.point()).toList().get(largest.output()))
        .isEqualTo(largest.value());
    Stream<List<BigFraction>> points =
        sample.points().stream()
            .filter(
                x ->
                    first.domain().halfSpaces().stream()
                        .allMatch(halfSpace -> halfSpace.evaluate(x::get).signum() <= 0));
    assertThat(points.flatMap(gaps))
        .allMatch(gap -> largest.direction().isPresent() || gap.compareTo(largest.value()) <= 0);
  }

  private static Comparison compare(String first, String second) {
    return Comparison.of(
        COMPILER.compile("function " + first).synthesis(),
        COMPILER.compile("function " + second).synthesis());
  }
}
