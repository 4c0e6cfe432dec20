package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Definition;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BracketsTest {
  private static final String PUBLISHED = "From,To,Rate\n0,100,10%\n100,300,20%\n300,,50%\n";
  private static final String COLUMNS =
      """
      const from = column("t.csv", "From");
      const to = column("t.csv", "To");
      const rates = column("t.csv", "Rate");
      function f(x) =
      """;

  @Test
  void isTheSumOfEachRateTimesThePartInItsBracket() {
    Random random = new Random(1);
    for (int trial = 0; trial < 50; trial++) {
      int size = 1 + random.nextInt(6);
      int[] from = random.ints(size, -5, 6).sorted().toArray();
      int[] rates = random.ints(size, -40, 90).toArray();
      String parts =
          IntStream.range(0, size)
              .mapToObj(
                  i ->
                      "%d%% * (clamp(x, %d, %d) - %2$d)"
                          .formatted(rates[i], from[i], i + 1 < size ? from[i + 1] : 99))
              .collect(Collectors.joining(" + "));
      Definition difference =
          Texts.definition(
              "function f(x) = brackets(x, %s, %s / 100) - (%s);"
                  .formatted(Arrays.toString(from), Arrays.toString(rates), parts));
      for (int half = -12; half <= 12; half++) {
        assertThat(Texts.evaluate(difference, String.valueOf(half / 2.0))).isEqualTo("0");
      }
    }
  }

  @Test
  void isOneTableForEachElement() {
    Definition function =
        Texts.definition("function f(x[2]) = brackets(x, [0, 10, 20], [10%, 20 %, 1e2%]);");
    assertThat(function.graph().nodes()).hasSize(2).allMatch(Curve.class::isInstance);
    assertThat(Texts.evaluate(function, "15 21")).isEqualTo("2 4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dot(rates, clamp(x, from, to) - from)",
        "dot(rates, relu(min(x, to + 1)))",
        "brackets(x, to, rates)"
      })
  void aBlankUpperBoundGetsAdviceThatWorks(String attempt) {
    Diagnostic error = Texts.error(COLUMNS + attempt + ";", PUBLISHED);
    assertThat(error.toString())
        .contains(
            "t.csv, row 4", "the cell is empty", "brackets(x, from, rates)", "[0, to[0], to[1]]");
    String advised = "[brackets(x, from, rates), brackets(x, [0, to[0], to[1]], rates)];";
    assertThat(
            Texts.evaluate(Texts.parse(COLUMNS + advised, PUBLISHED).definitions().get(0), "400"))
        .isEqualTo("100 100");
  }
}
