package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interpreter;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An inverse undoes its function, or shows why it cannot. */
class InverseTest {
  private static final List<String> SHAPES =
      List.of(
          "@ + @",
          "max(@, @)",
          "min(@, @, @)",
          "@ - 0.25 * (@)",
          "@ + 0.5 relu(@)",
          "extrapolate(@, [-2, 0, 1, 4], [-5, 0, 0.5, 9])",
          "@ + grid(@, [-1, 0, 3], @, [0, 2], [[0, 1], [1, 4], [2, 6]])",
          "piecewise { x < -1 or not x >= -3 -> 2x + 1; x > -1 and abs(x) <= 2 -> x; x > 2 -> 3x - 4 } + @");

  private static String expression(Random random, int depth) {
    if (depth == 0) {
      return "%d * x + %d".formatted(random.nextInt(6) - 1, random.nextInt(7) - 3);
    }
    return Pattern.compile("@")
        .matcher(SHAPES.get(random.nextInt(SHAPES.size())))
        .replaceAll(hole -> "(" + expression(random, random.nextInt(depth)) + ")");
  }

  @Test
  void furtherArgumentsAreFixed() {
    Definition both =
        Texts.definition(
            """
            private function f(x, k, c[2]) = k * x + c[0] * relu(x - c[1]);
            function g(y) = [inverse(f, y, 2, [0, 0]), inverse(f, y, 2, [2, 1]), inverse(f, y, -1, [0, 0])];
            """);
    assertThat(Texts.evaluate(both, "10")).isEqualTo("5 3 -10");
  }

  @Property(tries = 80, seed = "1")
  void itUndoesTheFunctionOrShowsTwoInputsWithOneValue(@ForAll long seed, @ForAll boolean falling) {
    String helper =
        "function f(x) = " + (falling ? "-(" : "(") + expression(new Random(seed), 3) + ");";
    Graph function = Texts.definition(helper).graph();
    Graph inverse;
    try {
      inverse = Texts.definition(helper + "function g(y) = inverse(f, y);").graph();
    } catch (CpwlException refusal) {
      Matcher shown =
          Pattern.compile("both at x = (\\S+) and at x = (\\S+) ")
              .matcher(String.valueOf(refusal.getMessage()));
      assertThat(shown.find()).as(refusal.getMessage()).isTrue();
      assertThat(shown.group(1)).isNotEqualTo(shown.group(2));
      Definition gap =
          Texts.definition(
              helper
                  + "function h(x) = f(%s + 1e-30) - f(%s + 1e-30);"
                      .formatted(shown.group(1), shown.group(2)));
      assertThat(Double.parseDouble(Texts.evaluate(gap, "0"))).isBetween(-1e-9, 1e-9);
      return;
    }
    for (int quarter = -40; quarter <= 40; quarter++) {
      List<BigFraction> x = List.of(BigFraction.of(quarter, 4));
      Interpreter.evaluate(function, x)
          .ifPresent(y -> assertThat(Interpreter.evaluate(inverse, y)).contains(x));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      { domain 0 <= x <= 2; return 1 - 3x; }                  | [-v0 - 5, v0 - 1]
      { domain x >= 1; return abs(x); }                       | [-v0 + 1]
      = piecewise { x <= 4 -> x / 2; otherwise -> undefined } | [v0 - 2]
      = 2x                                                    | []
      """)
  void theDomainIsTheRange(String body, String halfSpaces) {
    Definition inverse =
        Texts.definition("private function f(x) " + body + "; function g(y) = inverse(f, y);");
    assertThat(inverse.halfSpaces()).hasToString(halfSpaces);
    assertThat(inverse.graph().branchings()).isEmpty();
  }

  @Test
  void itNestsAndFoldsLikeAnyExpression() {
    Definition function =
        Texts.definition(
            """
        private function f(x) { domain x >= 0; return 2x + relu(x - 1); }
        private function g(y) = inverse(f, y);
        const K = inverse(f, 5);
        function h(x) = inverse(g, [x, K]) + 1;
        """);
    assertThat(Texts.evaluate(function, "3")).isEqualTo("9 6");
    assertThat(Texts.evaluate(function, "-1")).isEqualTo("undefined");
  }

  @Test
  void aFunctionWithTooManyPiecesIsRefused() {
    String folded = "abs(2 * ".repeat(60) + "x" + " - 1)".repeat(60);
    assertThat(
            Texts.error(
                    "private function f(x) = " + folded + "; function g(y) = inverse(f, y);", "")
                .code())
        .isEqualTo(Code.INPUT_LIMIT);
  }
}
