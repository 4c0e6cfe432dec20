package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.Form;
import dev.cpwl.runtime.DecimalEvaluator;
import dev.cpwl.runtime.Evaluator;
import dev.cpwl.runtime.Jacobian;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EvaluatorTest {
  private static final String TWO_OUTPUTS =
      "function f(a, x[2]) { domain a >= -3; return [max(0.1 a, x[0] / 3), abs(x[1] - a)]; }";

  @ParameterizedTest
  @EnumSource(Form.class)
  void givesTheSameBitsByPointAndInParallel(Form form) {
    Evaluator evaluator = new CpwlCompiler().withForm(form).compile(TWO_OUTPUTS).evaluator();
    SplittableRandom random = new SplittableRandom(5);
    double[][] x = new double[3][];
    Arrays.setAll(x, input -> random.doubles(500, -3, 5).toArray());
    double[][] y = new double[2][500];

    evaluator.evaluateParallel(x, y, 3, 497);

    for (int row = 0; row < 500; row++) {
      assertThat(new double[] {y[0][row], y[1][row]})
          .isEqualTo(
              row < 3 || row >= 497
                  ? new double[2]
                  : evaluator.evaluate(x[0][row], x[1][row], x[2][row]));
    }
    assertThat(evaluator.evaluate(0, -3, -2)).containsExactly(0, 2);
  }

  @Test
  void knowsItsInputsAndChecksItsArguments() {
    Evaluator evaluator = new CpwlCompiler().compile(TWO_OUTPUTS).evaluator();

    assertThat(evaluator.inputNames()).containsExactly("a", "x[0]", "x[1]");
    assertThat(evaluator.inDomain(new double[] {-3, 0, 0})).isTrue();
    assertThat(evaluator.inDomain(new double[] {-4, 0, 0})).isFalse();
    assertThatThrownBy(() -> evaluator.evaluate(1, 2)).isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> evaluator.evaluateBatch(new double[3][9], new double[2][8], 0, 9))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void slopesAndDecimalsNeedNoOptionAndCheckTheirArguments() {
    CompiledFunction function = new CpwlCompiler().withSinglePrecision(true).compile(TWO_OUTPUTS);
    Jacobian jacobian = function.jacobian();
    DecimalEvaluator decimals = function.decimalEvaluator();
    double[] slopes = new double[jacobian.outputs() * jacobian.inputs()];
    BigDecimal[] x = {new BigDecimal("10.05"), BigDecimal.ONE, BigDecimal.ZERO};
    BigDecimal[] y = new BigDecimal[decimals.outputs()];

    jacobian.jacobianInto(new double[] {10, 1, 0}, slopes);
    decimals.evaluateInto(x, y, 2, RoundingMode.HALF_UP);

    assertThat(slopes).containsExactly(0.1, 0, 0, 1, 0, -1);
    assertThatThrownBy(() -> jacobian.jacobianInto(new double[3], new double[5]))
        .hasMessage("slopes has length 5, not 6");
    assertThatThrownBy(() -> decimals.evaluateInto(y, y, 2, RoundingMode.UP))
        .hasMessage("x has length 2, not 3");
    assertThatThrownBy(() -> decimals.evaluateInto(x, y, 2, RoundingMode.UNNECESSARY))
        .isInstanceOf(ArithmeticException.class);
    assertThat(y).extracting(BigDecimal::toString).containsExactly("1.01", "10.05");
  }

  @Test
  void knowsItsOutputs() {
    CpwlCompiler compiler = new CpwlCompiler();
    assertThat(compiler.compile(TWO_OUTPUTS).evaluator().outputNames())
        .containsExactly("f[0]", "f[1]");
    assertThat(compiler.compile("function f(x) = [up: x, down: -x];").evaluator().outputNames())
        .containsExactly("up", "down");
  }

  @Test
  void saysHowToSendAFunctionElsewhere() {
    Evaluator evaluator = new CpwlCompiler().compile(TWO_OUTPUTS).evaluator();

    assertThatThrownBy(
            () -> new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(evaluator))
        .isInstanceOf(NotSerializableException.class)
        .hasMessageContaining("EVALUATOR");
  }

  @Test
  void reloadsInAMetaspaceThatCouldNotHoldEveryClass() throws IOException, InterruptedException {
    assertThat(reload(60, "-XX:MaxMetaspaceSize=40m")).isEqualTo("60 evaluators, 0 classes left");
  }

  @Test
  void runsOnARuntimeWithoutJavac() throws IOException, InterruptedException {
    assertThat(reload(2, "--limit-modules=java.se")).startsWith("2 evaluators");
  }

  private static String reload(int times, String flag) throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(
                java,
                flag,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                Reloader.class.getName(),
                "" + times)
            .redirectErrorStream(true)
            .start();
    String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed.strip().lines().reduce("", (earlier, later) -> later);
  }
}
