package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The names of a function's outputs, in what each command prints. */
class NamedOutputsTest {
  @TempDir Path folder;
  private Path source;

  @BeforeEach
  void writeSource() throws IOException {
    source =
        file(
            "f.cpwl",
            "function f(pay) { domain pay >= 0; return [max: relu(pay - 1), pay: 2 pay]; }");
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void evalShowsThem() {
    assertThat(Run.cpwl("eval", source, "--at", "3").out()).isEqualTo("max=2,pay=6\n");
    assertThat(Run.cpwl("eval", source, "--at", "-1").out()).isEqualTo("max=NaN,pay=NaN\n");
    assertThat(Run.withInput("3\n", "eval", source, "--points", "-").out())
        .isEqualTo("max,pay\n2,6\n");
  }

  @Test
  void statsAndTheReportShowThem() {
    assertThat(Run.cpwl("stats", source, "--properties").out())
        .contains("  outputs         max, pay\n", "properties of max\n");
    Path page = folder.resolve("f.html");
    Run.cpwl("report", source, "-o", page);
    assertThat(page).content().contains("<code>max</code>").doesNotContain("f[0]");
  }

  @Test
  void aJumpNamesItsOutput() throws IOException {
    Path step =
        file("g.cpwl", "function g(x) = [a: x, fee: piecewise { x < 0 -> 0; otherwise -> 1; }];");
    assertThat(Run.cpwl("check", step).err()).contains("in output 'fee'");
  }
}
