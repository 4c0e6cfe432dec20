package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.compiler.evaluators.Evaluators;
import dev.cpwl.model.Form;
import dev.cpwl.runtime.Evaluator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EvaluatorTest {
  private static final String TWO_OUTPUTS =
      "function f(a, x[2]) { domain a >= -3; return [max(0.1 a, x[0] / 3), abs(x[1] - a)]; }";

  @ParameterizedTest
  @EnumSource(Form.class)
  void theInterpreterGivesTheBitsOfTheClass(Form form) {
    CompiledFunction function = new CpwlCompiler().withForm(form).compile(TWO_OUTPUTS);
    Evaluator compiled = function.evaluator();
    Evaluator interpreted = Evaluators.interpreted(function.synthesis(), form);
    SplittableRandom random = new SplittableRandom(5);
    double[][] x = new double[3][];
    Arrays.setAll(x, input -> random.doubles(500, -5, 5).toArray());
    double[][] expected = new double[2][500];
    double[][] actual = new double[2][500];

    compiled.evaluateParallel(x, expected, 3, 497);
    interpreted.evaluateBatch(x, actual, 3, 497);

    assertThat(compiled.getClass()).isNotEqualTo(interpreted.getClass());
    assertThat(actual).isDeepEqualTo(expected);
    for (Evaluator evaluator : List.of(compiled, interpreted)) {
      assertThat(evaluator.inputNames()).containsExactly("a", "x[0]", "x[1]");
      assertThat(evaluator.evaluate(0, -3, -2)).containsExactly(0, 2);
      assertThat(evaluator.inDomain(new double[] {-3, 0, 0})).isTrue();
      assertThat(evaluator.inDomain(new double[] {-4, 0, 0})).isFalse();
      assertThatThrownBy(() -> evaluator.evaluate(1, 2))
          .isInstanceOf(IllegalArgumentException.class);
      assertThatThrownBy(() -> evaluator.evaluateBatch(x, actual, 0, 501))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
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
