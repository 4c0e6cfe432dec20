package dev.cpwl.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Slopes;
import dev.cpwl.model.ir.Traits;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.analysis.Analysis;
import dev.cpwl.synthesis.analysis.Comparison;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class AnalysisTest {
  @Test
  void readsRangeSlopesAndShape() {
    Traits traits =
        traits("function f(x, y) { domain x >= -1; return max(3x + 4 abs(y), -x) }").get(0);
    assertThat(traits.minimum())
        .contains(
            new Traits.Reached(
                BigFraction.ZERO,
                List.of(BigFraction.ZERO, BigFraction.ZERO),
                Optional.of(BigFraction.ZERO)));
    assertThat(traits.maximum()).isEmpty();
    assertThat(slopes(traits)).containsExactly(between(-1, 3), between(-4, 4));
    Slopes shape = traits.slopes().orElseThrow();
    assertThat(shape.lipschitz().constant()).isEqualTo(5);
    assertThat(shape.convex().holds()).isTrue();
    assertThat(shape.concave().holds()).isFalse();
  }

  @Test
  void separatePartsMustBeConvexTogether() {
    String parts =
        "function f(x) = piecewise { 0 <= x <= 1 -> x; 2 <= x <= 3 -> 2x - %s; otherwise -> undefined }";
    assertThat(traits(parts.replace("%s", "1.5")).get(0).slopes().orElseThrow().convex().holds())
        .isTrue();
    assertThat(traits(parts.replace("%s", "0.5")).get(0).slopes().orElseThrow().convex().holds())
        .isFalse();
  }

  @Test
  void aGapCountsOnlyAlongTheInputsThatCrossIt() {
    Slopes traits =
        partial(
            "x, y",
            "0 <= x <= 1 and 0 <= y <= 1 -> x + y; 2 <= x <= 3 and 0 <= y <= 1 -> x + y - 9");

    assertThat(traits.describeTrend(0)).isEqualTo("not monotone");
    assertThat(traits.describeTrend(1)).isEqualTo("never falls");
    assertThat(traits.lipschitz().constant()).isGreaterThanOrEqualTo(8);
  }

  @Test
  void levelPartsAtDifferentHeightsAreNotConstant() {
    assertThat(partial("x", "0 <= x <= 1 -> 0; 2 <= x <= 3 -> 5").describeTrend(0))
        .isEqualTo("never falls");
  }

  @Test
  void aConnectedDomainNeedNotBeConvex() {
    // A U whose left arm climbs, while its right arm stays level.
    Slopes traits =
        partial(
            "x, y",
            "0 <= x <= 3 and 0 <= y <= 1 -> 0; 0 <= x <= 1 and 1 <= y <= 11 -> y - 1;"
                + "2 <= x <= 3 and 1 <= y <= 11 -> 0");

    assertThat(traits.describeTrend(0)).isEqualTo("never rises");
    assertThat(traits.lipschitz().constant()).isGreaterThanOrEqualTo(10);
  }

  @Test
  void casesThatFillAConvexSetKeepTheLeastConstant() {
    Slopes traits = partial("x", "0 <= x <= 1 -> x; 1 <= x <= 2 -> 3x - 2; 2 <= x <= 3 -> 4");

    assertThat(traits.lipschitz()).isEqualTo(new Slopes.Lipschitz(3, 3, Slopes.Verdict.EXACTLY));
  }

  @Test
  void jumpsAndSlopesThatAddUpToMoreThanTheToleranceAreARise() {
    assertThat(
            noisy("x <= 1 -> 1 - x; x <= 2 -> 0; otherwise -> 9e-4")
                .slopes()
                .orElseThrow()
                .describeTrend(0))
        .startsWith("falls within its tolerance");
    assertThat(
            noisy("x <= 1 -> 1 - x; x <= 2 -> 0; x <= 3 -> 9e-4; otherwise -> 18e-4")
                .slopes()
                .orElseThrow()
                .describeTrend(0))
        .isEqualTo("not monotone");
    assertThat(
            noisy("x <= 1 -> 1 - x; x <= 3 -> 3e-4 (x - 1); otherwise -> 6e-4 + 2e-4 (x - 3)")
                .slopes()
                .orElseThrow()
                .describeTrend(0))
        .isEqualTo("not monotone");
  }

  /** Squares of a board that do not touch, with their corners as the only points that matter. */
  @Property(tries = 40, seed = "1")
  void onSeparateSquaresTheVerdictsAreThoseOfTheCorners(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> cases = new ArrayList<>();
    List<int[]> corners = new ArrayList<>();
    for (int square = 0; square < 4; square++) {
      int x = 2 * (square % 2);
      int y = 2 * (square / 2);
      int a = random.nextInt(2);
      int b = random.nextInt(2);
      int c = random.nextInt(3);
      cases.add(
          "%d <= x <= %d and %d <= y <= %d -> %d * x + %d * y + %d"
              .formatted(x, x + 1, y, y + 1, a, b, c));
      for (int corner = 0; corner < 4; corner++) {
        int u = x + corner % 2;
        int v = y + corner / 2;
        corners.add(new int[] {u, v, a * u + b * v + c});
      }
    }
    Slopes traits = partial("x, y", String.join(";", cases));

    boolean falls = false;
    for (int[] p : corners) {
      for (int[] q : corners) {
        falls |= p[1] == q[1] && p[0] < q[0] && p[2] > q[2];
        assertThat((double) q[2] - p[2])
            .isLessThanOrEqualTo(
                traits.lipschitz().constant() * Math.hypot(q[0] - p[0], q[1] - p[1]) + 1e-9);
      }
    }
    assertThat(traits.trends().get(0).neverFalls())
        .isEqualTo(falls ? Slopes.Verdict.NO : Slopes.Verdict.EXACTLY);
  }

  @Test
  void onlyTheFirstMatchCounts() {
    Traits traits = noisy("x >= 3 -> 1; x <= 3.001 -> 0.3333 x");
    assertThat(traits.maximum().orElseThrow().value()).isEqualTo(BigFraction.ONE);
  }

  @Test
  void aHiddenPieceHasNoSlopeAndNoShape() {
    Traits traits = noisy("x >= 3 -> x; x <= 3.001 -> min(x, 9.001 - 2x)");
    assertThat(slopes(traits)).containsExactly(between(1, 1));
    assertThat(traits.slopes().orElseThrow().convex().holds()).isTrue();
  }

  @Test
  void aFlatCaseHasAValueButNoSlope() {
    Traits traits = noisy("x == 1 -> 1e-4 x; otherwise -> 0");
    assertThat(traits.maximum())
        .contains(
            new Traits.Reached(
                BigFraction.of(1, 10_000),
                List.of(BigFraction.ONE),
                Optional.of(BigFraction.of(1, 10_000))));
    assertThat(slopes(traits)).containsExactly(between(0, 0));
  }

  @Test
  void givesTheExtremesWhereThereAreTooManyPieces() {
    Traits traits = traits("function f(x[40]) { domain -1 <= x <= 2; return sum(abs(x)); }").get(0);
    assertThat(traits.hasExactRange()).isTrue();
    assertThat(traits.minimum().orElseThrow().value()).isEqualTo(BigFraction.ZERO);
    assertThat(traits.maximum().orElseThrow().value()).isEqualTo(BigFraction.of(80));
    assertThat(traits.slopes()).isEmpty();
  }

  @Test
  void theExtremesOfAFlatDomainAreInIt() {
    Traits traits =
        traits(
                "function f(x, y) { domain -1 <= x <= 2 and y == 3;"
                    + " return piecewise { x <= 0 -> y; otherwise -> x + y } }")
            .get(0);
    assertThat(traits.maximum().orElseThrow().point())
        .containsExactly(BigFraction.of(2), BigFraction.of(3));
    assertThat(traits.minimum().orElseThrow().value()).isEqualTo(BigFraction.of(3));
  }

  @Property(tries = 40, seed = "1")
  void theRangeIsReachedAndHoldsEveryValue(@ForAll long seed) {
    Sample sample = Sample.Kind.TRIANGULATION.draw(seed, 3);
    Synthesis function = new CpwlCompiler().compile(sample.text()).synthesis();
    Traits traits = Analysis.traits(function).get(0);
    Traits.Reached low = traits.minimum().orElseThrow();
    Traits.Reached high = traits.maximum().orElseThrow();
    assertThat(function.circuit().evaluate(low.point()).get(0)).isEqualTo(low.value());
    assertThat(function.circuit().evaluate(high.point()).get(0)).isEqualTo(high.value());
    assertThat(valuesOf(function, sample))
        .allSatisfy(y -> assertThat(y).isBetween(low.value(), high.value()));
  }

  @Property(tries = 40, seed = "1")
  void underAToleranceTheRangeHoldsEveryFirstMatchAndCompareAgrees(@ForAll long seed) {
    Sample.Kind kind = seed % 2 == 0 ? Sample.Kind.NOISY : Sample.Kind.STEP;
    Sample sample = kind.draw(seed, 2);
    Assume.that(sample.verdict().accepts());
    Synthesis function = new CpwlCompiler().compile(sample.text()).synthesis();
    List<Traits> traits = Analysis.traits(function);
    BigFraction low = traits.get(0).minimum().orElseThrow().value();
    BigFraction high = traits.get(0).maximum().orElseThrow().value();
    assertThat(valuesOf(function, sample)).allSatisfy(y -> assertThat(y).isBetween(low, high));

    String zero =
        "function zero(x[%d]) = %s;"
            .formatted(function.signature().inputs(), Collections.nCopies(traits.size(), 0));
    BigFraction farthest =
        traits.stream()
            .flatMap(output -> Stream.concat(output.minimum().stream(), output.maximum().stream()))
            .map(reached -> reached.value().abs())
            .reduce(BigFraction.ZERO, Numbers::max);
    Comparison comparison = Comparison.of(function, new CpwlCompiler().compile(zero).synthesis());
    assertThat(comparison.largest().orElseThrow().value()).isEqualTo(farthest);
  }

  /** The first output, at each of a sample's points where a case holds. */
  private static Stream<BigFraction> valuesOf(Synthesis function, Sample sample) {
    Definition source = function.definition();
    return sample.points().stream()
        .filter(
            x ->
                source.halfSpaces().stream()
                    .allMatch(halfSpace -> halfSpace.evaluate(x::get).signum() <= 0))
        .flatMap(x -> Interpreter.evaluate(source.graph(), x).stream())
        .map(values -> values.get(0));
  }

  private static Traits noisy(String cases) {
    String text = "function f(x) { domain 0 <= x <= 6; tolerance 1e-3; return piecewise { %s } }";
    return traits(text.replace("%s", cases)).get(0);
  }

  private static Slopes partial(String inputs, String cases) {
    String text =
        "function f(" + inputs + ") = piecewise { " + cases + "; otherwise -> undefined }";
    return traits(text).get(0).slopes().orElseThrow();
  }

  private static List<Interval> slopes(Traits traits) {
    return traits.slopes().orElseThrow().trends().stream()
        .map(trend -> Interval.of(trend.leastSlope(), trend.greatestSlope()))
        .toList();
  }

  private static Interval between(int low, int high) {
    return Interval.of(BigFraction.of(low), BigFraction.of(high));
  }

  private static List<Traits> traits(String text) {
    return Analysis.traits(new CpwlCompiler().compile(text).synthesis());
  }
}
