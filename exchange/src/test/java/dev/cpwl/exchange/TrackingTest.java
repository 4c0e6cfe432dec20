package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Signature;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Struct;

/** Controllers whose inputs include the last control input or a reference. */
class TrackingTest {
  private static final String MPT =
      "float MPT_H[] = {1, 0, 0, 0}, MPT_K[] = {9}, MPT_F[] = {1, 10, 100, 1000}, MPT_G[] = {0};"
          + " int MPT_NC[] = {1};";

  private static final String HYBRID =
      MPT.replace("MPT_NC", "EXPCON_len").replace("MPT_", "EXPCON_");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MPT_TRACKING 0, MPT_DUMODE 0, MPT_NXT 4, MPT_NREF 0 | x[4]              | f  | from a.h.
          MPT_TRACKING 1, MPT_DUMODE 0, MPT_NXT 2, MPT_NREF 1 | x[2], u_prev, ref | du | u_prev + du
          MPT_TRACKING 2, MPT_DUMODE 0, MPT_NXT 2, MPT_NREF 2 | x[2], ref[2]      | u  | input itself
          MPT_TRACKING 0, MPT_DUMODE 1, MPT_NXT 3, MPT_NREF 0 | x[3], u_prev      | du | u_prev + du
          MPT_TRACKING 1                                      | x[4]              | du | x holds the state, then
          EXPCON_TRACKING, EXPCON_NX 1, EXPCON_NY 2           | x, u_prev, ref[2] | du | u_prev + du
          EXPCON_TRACKING, EXPCON_HYBRID_MODEL, EXPCON_NX 1   | x[4]              | f  | from a.h.
          """)
  void theInputsAndOutputsAreNamedForWhatTheyAre(
      String macros, String parameters, String output, String comment) {
    String text =
        "#define %s\n%s"
            .formatted(macros.replace(", ", "\n#define "), macros.startsWith("MPT") ? MPT : HYBRID);
    Definition function =
        Functions.parse(Functions.read("a.h", text.getBytes(StandardCharsets.UTF_8)).text());
    assertThat(function.signature().declaredParameters()).isEqualTo(parameters);
    assertThat(function.signature().outputNames()).containsExactly(output);
    assertThat(function.signature().doc()).contains(comment);
    assertThat(Functions.evaluate(function, 1, 2, 3, 4)).containsExactly(4321);
  }

  @Test
  void soAreThoseOfAnMpt2Struct() {
    Struct law =
        ControllerFiles.mpt2()
            .set("sysStruct", Mat5.newStruct().set("dumode", Mat5.newScalar(1)))
            .set(
                "details",
                Mat5.newStruct().set("dims", Mat5.newStruct().set("nu", Mat5.newScalar(1))));
    byte[] file = ControllerFiles.saved(Map.of("ctrl", law), true);
    Signature function = Functions.parse(Functions.read("a.mat", file).text()).signature();
    assertThat(function.declaredParameters()).isEqualTo("x, u_prev");
    assertThat(function.outputNames()).containsExactly("du0", "du1");
  }
}
