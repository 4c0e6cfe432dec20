package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.cpwl.check.Rejection;
import dev.cpwl.model.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the user, or a program that reads standard error, is told when a command cannot finish. */
class FailuresTest {
  private static final Progress REJECTING =
      (stage, done, total) -> {
        if (stage.equals("finishing g")) {
          throw new Rejection("neuron 3 is not the circuit's");
        }
      };

  @TempDir private Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("a.cpwl"), text);
  }

  private static List<JsonObject> objects(Run run) {
    return run.err().lines().map(line -> JsonParser.parseString(line).getAsJsonObject()).toList();
  }

  @Test
  void aRejectionIsOurFaultAndWritesNothing() throws IOException {
    Path source = file("function f(x) = abs(x); function g(x) = relu(x);");

    Run run = Run.withProgress(REJECTING, "compile", source, "-d", folder.resolve("out"));

    assertThat(run.status()).isEqualTo(70);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .hasLineCount(1)
        .contains("a.cpwl:1:34: the checker rejected", "neuron 3", "fault in cpwl")
        .doesNotContain("Exception");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void theTimeLimitEndsAStageThatWouldNeverEnd() throws IOException {
    Progress endless =
        (stage, done, total) -> {
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
        };

    Run run =
        Run.withProgress(
            endless,
            "compile",
            file("function f(x) = x;"),
            "-d",
            folder.resolve("out"),
            "--time-limit",
            "0.01");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).containsOnlyOnce("the time limit of 0.01 s ran out [time-limit]");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void jsonHasAnObjectForEachDiagnostic() throws IOException {
    Path source =
        file(
            "function f(e) = 2e-1 + e;\nfunction g(x) = piecewise { 3x < -1 -> 0; otherwise -> 1; };");

    Run run = Run.cpwl("check", source, "--diagnostics", "json");

    assertThat(run.status()).isEqualTo(1);
    assertThat(objects(run))
        .map(said -> said.get("severity").getAsString() + " " + said.get("code").getAsString())
        .containsExactly("warning ambiguous", "error jump");
    JsonObject jump = objects(run).get(1);
    assertThat(jump.get("file").getAsString()).isEqualTo(source.toString());
    assertThat(jump.get("line").getAsInt()).isEqualTo(2);
    assertThat(jump.get("endColumn").getAsInt()).isGreaterThan(jump.get("column").getAsInt());
    assertThat(jump.get("witness").toString()).isEqualTo("[\"-1/3\"]");
  }

  @Test
  void jsonAlsoCarriesWrongUsageAndFaults() throws IOException {
    Path source = file("function g(x) = x;");

    Run usage = Run.cpwl("--diagnostics", "json", "compile", source);
    Run fault = Run.withProgress(REJECTING, "check", source, "--diagnostics=json");

    assertThat(objects(usage)).map(said -> said.get("code").getAsString()).containsExactly("usage");
    assertThat(objects(fault))
        .map(said -> said.get("code").getAsString())
        .containsExactly("internal");
  }
}
