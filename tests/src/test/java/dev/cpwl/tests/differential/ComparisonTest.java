package dev.cpwl.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.analysis.Comparison;
import dev.cpwl.synthesis.analysis.Comparison.Difference;
import java.util.List;
import java.util.function.Function;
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
    assertThat(comparison.largest().orElseThrow().size()).isEqualTo(BigFraction.ZERO);
    assertThat(comparison.agreesWithin(BigFraction.ZERO)).isTrue();
  }

  @Test
  void findsATinyBumpFarFromTheOrigin() {
    Comparison comparison =
        compare(
            "f(x, y) = max(x, y);",
            "f(x, y) = max(x, y) + relu(1e-6 - abs(x - 1e9) - abs(y + 7));");
    Difference bump = comparison.largest().orElseThrow();
    assertThat(bump.size()).isEqualTo(BigFraction.of(1, 1_000_000));
    assertThat(bump.point()).containsExactly(BigFraction.of(1_000_000_000), BigFraction.of(-7));
    assertThat(comparison.agreesWithin(BigFraction.of(1, 1_000_001))).isFalse();
    assertThat(comparison.agreesWithin(bump.size())).isTrue();
  }

  @Test
  void listsOnlyWhatAnEditChanged() {
    Difference edit =
        compare("f(x[40]) = sum(abs(x));", "f(x[40]) = sum(abs(x)) + clamp(x[7] - x[9], 0, 2);")
            .largest()
            .orElseThrow();
    assertThat(edit.size()).isEqualTo(BigFraction.of(2));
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
    assertThat(compare(overlapping, "f(x, y) = relu(x);").largest().orElseThrow().size())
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
    assertThat(comparison.largest().orElseThrow().size()).isEqualTo(BigFraction.of(jumps, 10_000));
  }

  @Test
  void refusesWhatItCannotDecide() {
    assertThatThrownBy(() -> compare("f(x) = x;", "f(x, y) = x;"))
        .hasMessageContaining("inputs: 1 and 2");
    assertThatThrownBy(() -> compare("f(x[40]) = sum(abs(x));", "f(x[40]) = sum(abs(x - 1));"))
        .hasMessageContaining("too many pieces to decide");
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
    Difference largest = Comparison.of(first, second).largest().orElseThrow();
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
        .isEqualTo(largest.size());
    Stream<List<BigFraction>> points =
        sample.points().stream()
            .filter(
                x ->
                    first.domain().halfSpaces().stream()
                        .allMatch(halfSpace -> halfSpace.evaluate(x::get).signum() <= 0));
    assertThat(points.flatMap(gaps))
        .allMatch(gap -> largest.direction().isPresent() || gap.compareTo(largest.size()) <= 0);
  }

  private static Comparison compare(String first, String second) {
    return Comparison.of(
        COMPILER.compile("function " + first).synthesis(),
        COMPILER.compile("function " + second).synthesis());
  }
}
