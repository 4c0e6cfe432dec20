package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each command makes of assertions. */
class AssertionCommandsTest {
  private static final String FUNCTION = "function f(x) = abs(x);\n";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void aFailureWritesNothingButCanBeLookedInto() throws IOException {
    Path sound = file("g.cpwl", "function g(x) = x;");
    Path source = file("f.cpwl", FUNCTION + "assert forall (x) f(x) > 0;");

    Run compile = Run.cpwl("compile", sound, source, "-d", folder.resolve("out"));
    assertThat(compile.status()).isEqualTo(Cpwl.REFUSED);
    assertThat(compile.err()).contains("f.cpwl:2:19: error: the assertion fails at x = 0");
    assertThat(Run.cpwl("export", source, "-o", folder.resolve("f.json")).status())
        .isEqualTo(Cpwl.REFUSED);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("f.cpwl", "g.cpwl");
    assertThat(Run.cpwl("eval", source, "--at", "0")).isEqualTo(new Run(0, "0\n", ""));
    assertThat(Run.cpwl("stats", source).status()).isEqualTo(Cpwl.DONE);
    assertThat(Run.cpwl("compare", source, source).status()).isEqualTo(Cpwl.DONE);
  }

  @Test
  void aFileOfAssertionsNeedsNoPublicFunction() throws IOException {
    Path source = file("f.cpwl", "private " + FUNCTION + "assert f(-1) == 1;");

    assertThat(Run.cpwl("check", source))
        .isEqualTo(new Run(0, source + ": 1 assertion holds\n", ""));
  }

  @Test
  void theTimeLimitIsItsOwnErrorWithTheBoundsSoFar() throws IOException {
    Path source = file("f.cpwl", FUNCTION + "assert forall (x, y) f(x + y) <= f(x) + f(y);");
    Progress stall =
        (stage, done, all) -> {
          while (stage.contains("branches") && !Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
        };

    Run check = Run.withProgress(stall, "check", source, "--time-limit", "3");
    assertThat(check.status()).isEqualTo(Cpwl.REFUSED);
    assertThat(check.err())
        .contains("f.cpwl:2:1:", "[time-limit]", "neither proved nor refuted")
        .doesNotContain("[assertion]");
  }

  /** A violation that is only a tie counts, since a property's comparisons are not strict. */
  @ParameterizedTest
  @CsvSource({"(>= Y_0 2), 1", "(> Y_0 2), 0", "(or (< Y_0 0) (and (> X_0 0) (> Y_0 1))), 0"})
  void anImportedPropertyFailsJustWhereItIsViolated(String violation, int status)
      throws IOException {
    Path model = folder.resolve("f.onnx");
    Path copy = folder.resolve("copy.cpwl");
    Run.cpwl("export", file("f.cpwl", FUNCTION), "-o", model);
    Path property =
        file(
            "p.vnnlib",
            "(declare-const X_0 Real) (declare-const Y_0 Real)"
                + "(assert (<= X_0 1)) (assert (>= X_0 -2)) (assert %s)".formatted(violation));

    assertThat(Run.cpwl("import", model, "--property", property, "-o", copy).err()).isEmpty();
    assertThat(Run.cpwl("check", copy).status()).isEqualTo(status);
    assertThat(
            Run.cpwl("import", model, "--property", property, "--outputs", "0", "-o", copy)
                .status())
        .isEqualTo(Cpwl.WRONG_USAGE);
  }
}
