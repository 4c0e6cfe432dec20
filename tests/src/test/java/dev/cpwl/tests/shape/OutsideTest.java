package dev.cpwl.tests.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.Form;
import dev.cpwl.model.Outside;
import dev.cpwl.runtime.Evaluator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What code gives beyond the domain, for an L whose values run from 0 to 2. */
class OutsideTest {
  private static final String CORNER =
      """
      private function law(x, y) = piecewise {
        0 <= x <= 2 and 0 <= y <= 1 -> x;
        0 <= x <= 1 and 1 <= y <= 2 -> x + y - 1;
        otherwise -> undefined;
      };
      """;

  @ParameterizedTest
  @ValueSource(strings = {"CLAMP", "NAN"})
  void theDomainIsUntouchedAndTheRestIsAsAsked(Outside outside) {
    String text = CORNER + "function f(x, y) = law(x, y);";
    for (Rounded code : Rounded.everyWay(text, outside, List.of(Form.values()))) {
      atQuarters(
          point -> {
            double x = point[0];
            double y = point[1];
            boolean inside = Math.min(x, y) >= 0 && Math.min(x, y) <= 1 && Math.max(x, y) <= 2;
            assertThat(code.code().inDomain(point))
                .as(() -> code.describe(point))
                .isEqualTo(inside);
            if (inside) {
              assertThat(code.at(point)).isCloseTo(x + Math.max(y - 1, 0), within(1e-6));
            } else if (outside == Outside.NAN) {
              assertThat(code.at(point)).as(() -> code.describe(point)).isNaN();
            } else {
              assertThat(code.at(point)).as(() -> code.describe(point)).isBetween(0.0, 2.0);
            }
          });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.5, 1.5", "-3, 1.5", "-3, 5"})
  void theUsersClampHoldsEvenWhereTheDomainNeverMeetsIt(String bounds) {
    String[] ends = bounds.split(",", -1);
    String text = CORNER + "function f(x, y) = clamp(law(x, y), " + bounds + ");";
    for (Rounded code : Rounded.everyWay(text)) {
      atQuarters(
          point ->
              assertThat(code.at(point))
                  .as(() -> code.describe(point))
                  .isBetween(Double.parseDouble(ends[0]), Double.parseDouble(ends[1])));
    }
  }

  @Test
  void byDefaultAValueOutsideTheDomainIsNan() {
    CompiledFunction tax =
        new CpwlCompiler()
            .compile(
                "function f(x) { domain 0 <= x <= 100000; return 0.2 relu(x - 12000) + 0.25 relu(x - 125000); }");
    assertThat(tax.evaluator().evaluate(100_000)).containsExactly(17_600);
    assertThat(tax.evaluator().evaluate(200_000)[0]).isNaN();
    assertThat(tax.valueAt(List.of(BigFraction.of(200_000)))).isEmpty();
  }

  @Test
  void exactEvaluationAdmitsTheComputedPointsThatTheCodeAdmits() {
    CompiledFunction function =
        new CpwlCompiler()
            .compile(
                "function f(x, y) { domain 0.3 x + 0.7 y <= 0.1 and x <= 0.1; return abs(x - y); }");
    Random random = new Random(1);
    for (int i = 0; i < 100; i++) {
      double x = i == 0 ? 0.1 : i == 1 ? Math.nextUp(0.1) : -random.nextDouble();
      double y = (0.1 - 0.3 * x) / 0.7 + (i % 3 == 2 ? 1e-13 : 0);
      boolean inside = i != 1 && i % 3 != 2;
      assertThat(function.evaluator().inDomain(new double[] {x, y})).isEqualTo(inside);
      assertThat(function.valueAt(List.of(BigFraction.from(x), BigFraction.from(y))).isPresent())
          .isEqualTo(inside);
    }
  }

  @Test
  void aFunctionDefinedEverywhereTestsNothing() {
    String text = "function f(x, y) = [max(x, 0), min(y, 1)];";
    Evaluator evaluator = new CpwlCompiler().compile(text).evaluator();
    assertThat(evaluator.evaluate(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY))
        .containsExactly(0, 1);
  }

  @Test
  void aTreeGivesNoValueForAnInfiniteInput() {
    String text = "function f(x, y) = clamp(max(x - y, min(x, 2y)), -1, 1);";
    Evaluator tree = new CpwlCompiler().withForm(Form.TREE).compile(text).evaluator();
    assertThat(tree.evaluate(Double.POSITIVE_INFINITY, 0)[0]).isNaN();
    assertThat(tree.evaluate(1e300, 0)).containsExactly(1);
  }

  /** A batch tests a box by column, and any other domain by row. */
  @ParameterizedTest
  @CsvSource({
    "3, 0 <= x <= 1",
    "20, 0 <= x <= 1",
    "3, x >= 0 and sum(x) <= 1",
    "20, x >= 0 and sum(x) <= 1"
  })
  void aBatchMayOverwriteTheInputsThatItTests(int inputs, String domain) {
    String text =
        "function f(x[%d]) { domain %s; return sum(abs(x - 0.03125)) - 10; }"
            .formatted(inputs, domain);
    Evaluator evaluator = new CpwlCompiler().compile(text).evaluator();
    double[][] columns = new double[inputs][1_100];
    for (int row = 0; row < 1_100; row += 3) {
      columns[row % inputs][row] = row % 2 == 0 ? 1.5 : -0.5;
    }
    evaluator.evaluateBatch(columns, new double[][] {columns[0]}, 2, 1_100);
    for (int row = 2; row < 1_100; row++) {
      assertThat(Double.valueOf(columns[0][row]))
          .isEqualTo(Double.valueOf(row % 3 == 0 ? Double.NaN : inputs / 32.0 - 10));
    }
  }

  /** Points on and near the facets, and some far beyond them. */
  private static void atQuarters(Consumer<double[]> check) {
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      double step = i % 5 == 0 ? 0x1p20 : 0.25;
      check.accept(random.ints(2, -3, 12).mapToDouble(steps -> steps * step).toArray());
    }
  }
}
