package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetAndDomainTest {
  @TempDir private Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void setReplacesNumbersAndDataFiles() throws IOException {
    file("two.csv", "k\n2\n");
    Path source =
        file(
            "a.cpwl",
            "const DATA = \"one.csv\"; const B = 0; function f(x) = sum(column(DATA, 0)) * x + B;");

    assertThat(Run.cpwl("eval", source, "--at", "3", "--set", "DATA=two.csv", "--set", "B=1/2"))
        .isEqualTo(new Run(0, "6.5\n", ""));
  }

  @Test
  void aNameNeedsOnlyOneFileThatDeclaresIt() throws IOException {
    Path a = file("a.cpwl", "const K = 1; function f(x) = K * x;");
    Path b = file("b.cpwl", "function g(x) = 2x;");

    assertThat(Run.cpwl("compare", a, b, "--set", "K=2")).isEqualTo(new Run(0, "equal\n", ""));
    assertThat(Run.cpwl("check", b, a, "--set", "K=2").status()).isZero();
    assertThat(Run.cpwl("check", a, b, "--set", "k=2").err())
        .contains("none of the files has a const 'k'");
    assertThat(Run.cpwl("check", a, "--set", "k=2").err()).contains("the file has no const 'k'");
  }

  @Test
  void aDomainLeavesOutAJump() throws IOException {
    Path source =
        file("a.cpwl", "const END = 5; function f(x) = piecewise { x < 9 -> x; otherwise -> 0; };");

    assertThat(Run.cpwl("check", source).err()).contains("[jump]");
    assertThat(Run.cpwl("check", source, "--domain", "-END <= x <= END").status()).isZero();
    assertThat(Run.cpwl("check", source, "--domain", "-5 <= y").err())
        .startsWith("--domain:1:7: error: ");
  }

  @Test
  void exactValuesOutsideTheDomainFollowTheRule() throws IOException {
    Path source = file("a.cpwl", "function f(x) = [2x, -x];");

    assertThat(Run.cpwl("eval", source, "--at", "3", "--domain", "0 <= x <= 1").out())
        .isEqualTo("NaN,NaN\n");
    assertThat(
            Run.cpwl(
                    "eval",
                    source,
                    "--at",
                    "3",
                    "--domain",
                    "0 <= x <= 1",
                    "--outside",
                    "extrapolate")
                .out())
        .isEqualTo("6,-3\n");
  }
}
