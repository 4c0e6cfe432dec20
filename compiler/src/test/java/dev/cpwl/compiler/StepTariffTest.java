package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.CpwlException;
import org.junit.jupiter.api.Test;

/** The newcomer's mistake that only synthesis can see. The parser's tests hold the others. */
class StepTariffTest {
  @Test
  void aStepGetsOneMessageThatSuggestsARamp() {
    String source =
        """
        function postage(kg) = piecewise {
          kg <= 1 -> 4;
          otherwise -> 7;
        };
        """;
    assertThatThrownBy(() -> new CpwlCompiler().compile(source))
        .isInstanceOfSatisfying(
            CpwlException.class, refusal -> assertThat(refusal.diagnostics()).hasSize(1))
        .hasMessageContaining(":3:3: error: a jump of 3 at kg = 1")
        .hasMessageContaining("help: make the values agree, or join them with a short ramp");
  }
}
