package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Form;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Code keeps within the levels at which a function's cases saturate. */
class SaturationTest {
  /** It is level at 3.7 and at about 0, and its last case climbs back to a peak at (2, 1). */
  private static String law(String peak) {
    return """
        function f(x, y) {
          domain -2 <= x <= 2 and 0 <= y <= 1;
          tolerance 1e-4;
          return piecewise {
            x + y <= 0 -> 3.7;
            x + y <= 1 -> 3.7 * (1 - x - y);
            x + 2y <= 3 -> 1e-17 y - 4e-16;
            otherwise -> %s * (x + 2y - 3);
          };
        }
        """
        .formatted(peak);
  }

  @ParameterizedTest
  @EnumSource(names = {"FUSED", "TREE"})
  void aCaseThatPassesALevelWithinTheToleranceIsClamped(Form form) {
    CpwlCompiler compiler = new CpwlCompiler().withForm(form);
    CompiledFunction noisy = compiler.compile(law("3.70003"));
    assertThat(noisy.evaluator().evaluate(2, 1)).containsExactly(3.7);
    assertThat(noisy.evaluator().evaluate(1.5, 0)).containsExactly(0);
    assertThat(noisy.javaSource().errorBound()).isBetween(2.99e-5, 1e-4);
    assertThat(compiler.compile(law("4")).evaluator().evaluate(2, 1)).containsExactly(4);
  }
}
