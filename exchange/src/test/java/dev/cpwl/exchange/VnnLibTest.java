package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VnnLibTest {
  private static final Path SAMPLE = Path.of("src/test/resources/fuzz/VnnLibFuzzer/boxes.vnnlib");
  private static final String OUTPUTS = "(declare-const Y_0 Real) (declare-const Y_1 Real)\n";
  private static final String DECLARED =
      "(declare-const X_0 Real) (declare-const X_1 Real) " + OUTPUTS;

  private static String assertion(String property) {
    String text = VnnLibFuzzer.read(property.getBytes(StandardCharsets.UTF_8)).text();
    Functions.parse(text);
    return text.substring(0, text.indexOf(';')).replaceAll("\\s+", " ");
  }

  @Test
  void whatIsAssertedOfTheInputsAloneIsThePremise() throws IOException {
    assertThat(assertion(Files.readString(SAMPLE)))
        .isEqualTo(
            "assert forall (x[2]) -0.2 <= x[1] <= 1.5"
                + " -> not ((0 <= x[0] < 1 and f(x)[0] <= f(x)[1])"
                + " or (x[0] == -2 and x[1] - 3 < f(x)[0] + 0.5 * f(x)[1]))");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (assert (>= Y_0 1 Y_1))                          | not (f(x)[1] <= 1 <= f(x)[0])
          (assert (<= (- Y_0 X_0 (- X_1 1)) (* 2 (- 3) .5))) | not (-x[0] - x[1] + f(x)[0] + 1 <= -3)
          (assert (< (- (* (+ Y_0 1) 2)) 1E+2))            | not (-2 * f(x)[0] - 2 < 100)
          (assert (or (< X_0 0) (< Y_0 0)))                | not (x[0] < 0 or f(x)[0] < 0)
          (assert (and (< X_0 X_1) (< Y_0 0)))             | x[0] < x[1] -> not (f(x)[0] < 0)
          (assert (< X_0 0))                               | x[0] < 0 -> not (0 <= 1)
          """)
  void theAssertionDeniesTheViolation(String commands, String expected) {
    assertThat(assertion(DECLARED + commands)).isEqualTo("assert forall (x[2]) " + expected);
  }

  @Test
  void variablesAreMatchedByIndexWhateverTheirOrderOrTheLineEnds() {
    assertThat(
            assertion(
                "\uFEFF; note\r(declare-const x_0_1 Real)\r\n(declare-const x_0_0 Real)"
                    + OUTPUTS
                    + "(assert (< x_0_1 Y_1))"))
        .endsWith("not (x[1] < f(x)[1])");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (assert (not (< Y_0 0)))          | not
          (assert (=> (< X_0 0) (< Y_0 0))) | =>
          (assert (< (abs Y_0) 0))          | abs
          (assert (< (* X_0 Y_0) 0))        | *
          (assert true)                     | true
          (declare-const X_2 Int)           | Int
          (declare-const H_0 Real)          | H_0
          (vnnlib-version <2.0>)            | vnnlib-version
          """)
  void anythingElseIsRefusedByName(String command, String name) {
    Diagnostic error =
        Functions.refusal(() -> assertion(DECLARED + command + "(assert (< Y_0 0))"));
    assertThat(error.code()).isEqualTo(Code.UNSUPPORTED_OPERATOR);
    assertThat(error.message()).startsWith("'" + name + "'");
    assertThat(error.line()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ; nothing                                   | asserts nothing
          (assert (< Y_0 0)                           | is never closed
          (assert (< Y_0 0)))                         | closes nothing
          (assert (< Y_0))                            | too few operands
          (assert (< Y_0 0) (< Y_1 0))                | takes one condition
          (assert (< Y_2 0))                          | nor a declared variable
          (assert (< Y_0 1e999999999))                | more than 500 digits
          (declare-const X_1 Real) (assert (< Y_0 0)) | declared twice
          (declare-const X_2 Real) (assert (< Y_0 0)) | inputs is 3 in the property, but 2 in the model
          """)
  void aMalformedPropertyIsRefusedWithItsCause(String commands, String cause) {
    assertThat(Functions.refusal(() -> assertion(DECLARED + commands)).message()).contains(cause);
  }

  @Test
  void numbersFromOneAreNotTakenForNumbersFromZero() {
    String property = DECLARED.replace("X_0", "X_2") + "(assert (< Y_0 X_1))";
    assertThat(Functions.refusal(() -> assertion(property)).message()).contains("from 0");
  }

  @Test
  void aDamagedPropertyIsRefusedOrValid() throws IOException {
    byte[] sample = Files.readAllBytes(SAMPLE);
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      byte[] damaged = sample.clone();
      damaged[random.nextInt(sample.length)] = sample[random.nextInt(sample.length)];
      VnnLibFuzzer.fuzzerTestOneInput(damaged);
    }
  }
}
