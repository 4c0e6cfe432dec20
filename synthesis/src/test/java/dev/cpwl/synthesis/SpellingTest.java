package dev.cpwl.synthesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Method;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A function with few pieces gets a small network, however its source spells it. */
class SpellingTest {
  /** A way to write the max of two values. A min is the negated max of the negated values. */
  enum Spelling {
    MAX("max(%1$s, %2$s)", true),
    RELU_CHAIN("%1$s + relu(%2$s - %1$s)", false),
    RELU_TREE("relu(%2$s - %1$s) + relu(%1$s) - relu(-%1$s)", true),
    ABS("(%1$s + %2$s + abs(%1$s - %2$s)) / 2", true),
    CASES("piecewise { %1$s >= %2$s -> %1$s; otherwise -> %2$s }", false);

    private final String pair;
    private final boolean balanced;

    Spelling(String pair, boolean balanced) {
      this.pair = pair;
      this.balanced = balanced;
    }

    /** A max of mins, as a function of x and y. */
    String of(List<List<String>> terms) {
      List<String> lets = new ArrayList<>();
      List<String> mins =
          terms.stream()
              .map(
                  term ->
                      "(-" + max(term.stream().map(map -> "(-" + map + ")").toList(), lets) + ")")
              .toList();
      String result = max(mins, lets);
      return "function f(x, y) { " + String.join(" ", lets) + " return " + result + "; }";
    }

    private String max(List<String> values, List<String> lets) {
      if (values.size() == 1) {
        return values.get(0);
      }
      int half = balanced ? values.size() / 2 : values.size() - 1;
      String value =
          pair.formatted(
              max(values.subList(0, half), lets), max(values.subList(half, values.size()), lets));
      lets.add("let v" + lets.size() + " = " + value + ";");
      return "v" + (lets.size() - 1);
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, 15);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noOptionGivesASmallerNetworkThanTheDefault(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Spelling spelling = Spelling.values()[seed % Spelling.values().length];
    Definition function =
        Programs.parse(spelling.of(terms(random.nextInt(1, 5), random.nextInt(2, 5), random)));
    Statistics found = Synthesis.of(function, Settings.DEFAULT).statistics();
    assertThat(found.hiddenNeurons())
        .as("beside Algorithm 1")
        .isLessThanOrEqualTo(neurons(function, Settings.DEFAULT.withMethod(Method.PAPER)));
    int allowed =
        found.listing().orElseThrow().theorems().get(0).stream()
            .mapToInt(Statistics.Bound::layers)
            .min()
            .orElseThrow();
    for (int layers = 3; layers <= allowed; layers++) {
      assertThat(found.hiddenNeurons())
          .as("beside %d layers", layers)
          .isLessThanOrEqualTo(neurons(function, within(layers)));
    }
  }

  @Test
  void eightMinsOfEightInRelusAreListed() {
    Definition function =
        Programs.parse(Spelling.RELU_CHAIN.of(terms(8, 8, new SplittableRandom(1))));
    Statistics found = Synthesis.of(function, Settings.DEFAULT).statistics();
    assertThat(found.listing().orElseThrow().pieces()).isLessThan(150);
    assertThat(found.hiddenNeurons()).isLessThanOrEqualTo(neurons(function, within(3)));
  }

  @ParameterizedTest
  @EnumSource(Spelling.class)
  void aMaxOfFiveHasFivePieces(Spelling spelling) {
    String text =
        spelling.of(
            Stream.of("(3x + y)", "(2y - x)", "(1 - 3x)", "(-x - 3y)", "(2x - 2y - 1)")
                .map(List::of)
                .toList());
    for (Method method : Method.values()) {
      assertThat(Programs.synthesize(text, method).statistics().listing().orElseThrow().pieces())
          .isEqualTo(5);
    }
  }

  @Test
  void aRegionThatIsNotConvexKeepsSeveralPieces() {
    // It is 0 on three quadrants, which the kinks at x = -1 and y = -1 cut into eight cells.
    String text =
        "function f(x, y) = relu(min(x, y)) + abs(x + 1) - relu(x + 1) - relu(-x - 1)"
            + " + abs(y + 1) - relu(y + 1) - relu(-y - 1);";
    assertThat(
            Programs.synthesize(text, Method.PAPER).statistics().listing().orElseThrow().pieces())
        .isEqualTo(4);
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void aJumpNamesTheCaseThatHasItAndNotAnEqualNeighbour(Method method) {
    String text =
        """
        function f(x, y) = piecewise {
          x <= -1 -> 0;
          x <= 0 -> 0;
          otherwise -> 1;
        };
        """;
    assertThatThrownBy(() -> Programs.synthesize(text, method))
        .isInstanceOf(CpwlException.class)
        .hasMessageContaining("between the cases on lines 3 and 4");
  }

  private static Settings within(int layers) {
    return Settings.DEFAULT.withMaxLayers(OptionalInt.of(layers));
  }

  private static long neurons(Definition function, Settings settings) {
    return Synthesis.of(function, settings).statistics().hiddenNeurons();
  }

  private static List<List<String>> terms(int count, int members, SplittableRandom random) {
    return Stream.generate(() -> Stream.generate(() -> map(random)).limit(members).toList())
        .limit(count)
        .toList();
  }

  private static String map(SplittableRandom random) {
    return "("
        + random.nextInt(-99, 100)
        + " * x + "
        + random.nextInt(-99, 100)
        + " * y + "
        + random.nextInt(-99, 100)
        + ")";
  }
}
