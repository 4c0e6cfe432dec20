package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.Form;
import dev.cpwl.model.Outside;
import dev.cpwl.runtime.Evaluator;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With a tolerance, an assertion is about the code, which is not the function's text. */
class AssertionToleranceTest {
  /** Nearly max(x, y, 0), clamped. Its cases disagree by up to 0.004, and leave a crack. */
  private static final String NOISY =
      """
      function f(x, y) {
        domain -2 <= [x, y] <= 2;
        tolerance 0.01;
        cracks 0.001;
        return min(1, piecewise {
          x <= 0 and y <= 0          -> 0.002;
          x >= 0 and x >= y + 0.0005 -> 1.001 x;
          y >= 0 and y >= x          -> y - 0.002;
        });
      }
      """;

  /** In each case, on their boundaries, and in the crack. */
  private static final List<double[]> POINTS =
      List.of(
          new double[] {-1, -1},
          new double[] {0, 0.001},
          new double[] {0.001, -1},
          new double[] {0.5, 0.5},
          new double[] {0.5002, 0.5});

  private static String call(double[] point) {
    return "f(%s, %s)".formatted(point[0], point[1]);
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void whatTheCodeBreaksIsRefusedAndAMarginSuffices(Form form) {
    CpwlCompiler compiler =
        new CpwlCompiler()
            .withForm(form)
            .withOutside(form == Form.AUTO ? Outside.CLAMP : Outside.NAN);
    Evaluator code = compiler.compile(NOISY).evaluator();
    StringBuilder near = new StringBuilder(NOISY);
    StringBuilder broken = new StringBuilder(NOISY);
    for (double[] point : POINTS) {
      double value = code.evaluate(point)[0];
      near.append("assert abs(%s - %s) <= 0.05;\n".formatted(call(point), value));
      broken.append("assert abs(%s - %s) > 1e-12;\n".formatted(call(point), value));
    }

    assertThat(compiler.compile(near.toString()).javaSource().text()).contains("Proved assertion");
    assertThatThrownBy(() -> compiler.compile(broken.toString()))
        .satisfies(
            failure ->
                assertThat(failure.getMessage().split("\\[assertion]", -1))
                    .hasSize(POINTS.size() + 1));
  }

  @Test
  void aCircuitNeedsNoMarginButATreeDoes() {
    String rises = NOISY + "assert forall (a, b) -2 <= a <= b <= 2 -> f(a, -1) <= f(b, -1);";

    new CpwlCompiler().withForm(Form.FUSED).compile(rises);
    assertThatThrownBy(() -> new CpwlCompiler().withForm(Form.TREE).compile(rises))
        .hasMessageContaining("the assertion can fail at")
        .hasMessageContaining("the code of 'f' is counted as anything within");
  }

  @Test
  void aFinalClampHoldsWithNoMarginInATree() {
    String text = NOISY + "assert forall (x, y) -2 <= [x, y] <= 2 -> f(x, y) <= 1;";

    assertThat(new CpwlCompiler().withForm(Form.TREE).compile(text).code().shape())
        .contains("tree of");
  }

  @Test
  void theDecimalMethodsFollowTheCasesAndAreProvedApart() {
    CpwlCompiler compiler = new CpwlCompiler().withForm(Form.FUSED);
    BigDecimal[] y = new BigDecimal[1];
    BigDecimal[] x = {new BigDecimal("0.001"), new BigDecimal("-1")};
    compiler.compile(NOISY).decimalEvaluator().evaluateInto(x, y, 9, RoundingMode.HALF_EVEN);
    String text = NOISY + "assert abs(f(0.001, -1) - " + y[0] + ") > 1e-6;";

    CompiledFunction inDoubles = compiler.compile(text);
    assertThatThrownBy(inDoubles::decimalEvaluator).hasMessageContaining("[assertion]");
    assertThatThrownBy(() -> compiler.withDecimal(true).compile(text))
        .hasMessageContaining("[assertion]");
  }
}
