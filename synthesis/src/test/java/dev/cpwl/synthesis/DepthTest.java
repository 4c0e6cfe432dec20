package dev.cpwl.synthesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Method;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Statistics;
import dev.cpwl.model.ir.Statistics.Bound;
import dev.cpwl.synthesis.layers.Layouts;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds networks to the theorems' bounds, and to the layers that a user allows. */
class DepthTest {
  @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
  void theDefaultNetworkIsWithinTheTheorems(@ForAll long seed) {
    RandomFunctions random = new RandomFunctions(seed);
    String text = random.nested();
    Synthesis nested = Programs.synthesize(text, Method.OPTIMIZED);
    assertWithinTheorems(nested, text);
    assertIsTheFunction(nested, random);

    String cases = random.listed(nested.regions().orElseThrow());
    Synthesis listed = Programs.synthesize(cases, Method.OPTIMIZED);
    assertWithinTheorems(listed, cases);
    assertIsTheFunction(listed, random);
    assertWithinTheorems(Programs.synthesize(cases, Method.PAPER), cases);
  }

  @Property(tries = 15, seed = "2", shrinking = ShrinkingMode.OFF)
  void aLimitIsMetOrNamesTheLeastThatIs(@ForAll long seed) {
    RandomFunctions random = new RandomFunctions(seed);
    String text = random.nested();
    int least = 1;
    try {
      withLayers(text, least);
    } catch (CpwlException tooFew) {
      least = Integer.parseInt(tooFew.getMessage().replaceAll("(?s).*found is (\\d+).*", "$1"));
      int fewer = least - 1;
      assertThatThrownBy(() -> withLayers(text, fewer), text)
          .hasMessageContaining("the least depth found is " + least + " layers");
    }
    for (int limit = least; limit <= least + 1; limit++) {
      Synthesis function = withLayers(text, limit);
      assertThat(function.statistics().layerWidths()).as(text).hasSizeLessThanOrEqualTo(limit + 1);
      assertIsTheFunction(function, random);
    }
  }

  @Property(tries = 30, seed = "3", shrinking = ShrinkingMode.OFF)
  void anyFunctionOfTwoInputsGetsTwoHiddenLayers(@ForAll long seed) {
    RandomFunctions random = new RandomFunctions(seed, List.of(2));
    String text = random.nested();
    Synthesis exact = withLayers(text, 3);
    assertIsTheFunction(exact, random);

    String cases = random.noisy(exact.regions().orElseThrow());
    Synthesis noisy = withLayers(cases, 3);
    Network network = Programs.network(noisy);
    assertThat(network.layers()).as(cases).hasSizeLessThanOrEqualTo(3);
    for (int i = 0; i < 8; i++) {
      List<BigFraction> point = random.point();
      double[] rounded = point.stream().mapToDouble(BigFraction::doubleValue).toArray();
      Interpreter.evaluate(noisy.definition().graph(), point)
          .ifPresent(
              value ->
                  assertThat(Layouts.inDoubles(network, rounded))
                      .as(cases)
                      .isCloseTo(value.get(0).doubleValue(), within(1e-6)));
    }
  }

  @Test
  void aDeepSourceWithFewPiecesIsFlattened() {
    String chain =
        IntStream.range(0, 30)
            .mapToObj(i -> "let s" + (i + 1) + " = min(max(s" + i + ", y), z);")
            .collect(Collectors.joining());
    String text = "function f(s0, y, z) { " + chain + " return s30; }";
    assertWithinTheorems(Programs.synthesize(text, Method.OPTIMIZED), text);
  }

  @Test
  void liftingTheBoundCanSaveNeurons() {
    String text = "function f(x) = " + "abs(2 * ".repeat(6) + "x" + " - 1)".repeat(6) + ";";
    assertThat(withLayers(text, 2).statistics().hiddenNeurons()).isGreaterThanOrEqualTo(63);
    assertThat(withLayers(text, Settings.ANY_DEPTH).statistics().hiddenNeurons()).isLessThan(15);
  }

  @ParameterizedTest
  @ValueSource(strings = {"min(abs(x), 1)", "fan(x, y)"})
  void algorithm1MergesPiecesThatAreCutTooFinelyForTheorem3(String map) {
    String strips =
        IntStream.range(-50, 50)
            .mapToObj(i -> "y - 0.3x <= " + i + " -> " + map + ";")
            .collect(Collectors.joining());
    String text =
        "function f(x, y) = piecewise { "
            + strips
            + " otherwise -> "
            + map
            + "; }; private "
            + Programs.FAN;
    Synthesis paper = Programs.synthesize(text, Method.PAPER);

    assertThat(paper.regions().orElseThrow()).hasSizeGreaterThan(200);
    assertWithinTheorems(paper, text);
  }

  /**
   * Two affine maps can stand in only two orders, but it takes other affine maps to join the
   * islands.
   */
  @ParameterizedTest
  @EnumSource(Method.class)
  void aBoundThatCannotHoldIsExplained(Method method) {
    String islands =
        IntStream.range(0, 40)
            .mapToObj(i -> 2 * i + " <= x <= " + (2 * i + 1) + " -> " + i % 2 + ";")
            .collect(Collectors.joining());
    String text = "function f(x) = piecewise { " + islands + " otherwise -> undefined; };";

    assertThat(Programs.synthesize(text, method).caveats())
        .singleElement()
        .asString()
        .startsWith("Theorem 3 does not apply");
  }

  private static Synthesis withLayers(String text, int layers) {
    return Synthesis.of(
        Programs.parse(text), Settings.DEFAULT.withMaxLayers(OptionalInt.of(layers)));
  }

  private static void assertIsTheFunction(Synthesis function, RandomFunctions random) {
    Network network = Programs.network(function);
    for (int i = 0; i < 8; i++) {
      List<BigFraction> point = random.point();
      assertThat(Interpreter.evaluate(function.definition().graph(), point))
          .contains(network.evaluate(point));
    }
  }

  /** For several outputs a theorem allows the deepest of their bounds, and the sums of the rest. */
  private static void assertWithinTheorems(Synthesis function, String text) {
    Statistics statistics = function.statistics();
    List<Integer> widths = statistics.layerWidths();
    List<Integer> hidden = widths.subList(1, widths.size() - 1);
    assertThat(function.caveats()).as(text).isEmpty();
    List<List<Bound>> outputs = statistics.listing().orElseThrow().theorems();
    for (int theorem : List.of(0, 1, 2)) {
      List<Bound> bounds = outputs.stream().map(output -> output.get(theorem)).toList();
      String what = "Theorem " + (theorem + 1) + " and " + widths + " for " + text;
      assertThat(hidden.size())
          .as(what)
          .isLessThan(bounds.stream().mapToInt(Bound::layers).max().orElseThrow());
      assertThat(hidden).as(what).allMatch(width -> width <= sum(bounds, Bound::width));
      assertThat((double) statistics.hiddenNeurons())
          .as(what)
          .isLessThanOrEqualTo(sum(bounds, Bound::hiddenNeurons));
    }
  }

  private static double sum(List<Bound> bounds, Function<Bound, BigInteger> count) {
    return bounds.stream().map(count).mapToDouble(BigInteger::doubleValue).sum();
  }
}
