package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompileCommandTest {
  @TempDir private Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void writesAClassPerPublicFunctionAndListsThem() throws IOException {
    Path source =
        file(
            "a.cpwl",
            "package p.q; private function h(x) = x; function f(x) = h(x); function g(x) = -x;");
    Path out = folder.resolve("out");

    Run run = Run.cpwl("compile", source, source, "-d", out);

    assertThat(run)
        .isEqualTo(
            new Run(0, out.resolve("p/q/F.java") + "\n" + out.resolve("p/q/G.java") + "\n", ""));
    assertThat(out.resolve("p/q").toFile().list()).containsExactlyInAnyOrder("F.java", "G.java");
  }

  @Test
  void flagsReachTheClass() throws IOException {
    Path source = file("a.cpwl", "package p; function f(x) = abs(x); function g(x) = x;");

    Run.cpwl(
        "compile",
        source,
        "-d",
        folder,
        "--function",
        "f",
        "--package",
        "z",
        "--float",
        "--jacobian",
        "--evaluator");

    assertThat(folder.resolve("z").toFile().list()).containsExactly("F.java");
    assertThat(folder.resolve("z/F.java"))
        .content()
        .contains("package z;", "float evaluate(", "EVALUATOR")
        .containsIgnoringCase("jacobian");
  }

  @Test
  void aFileThatIsOnlyImportedGivesNoClassAndItsEditsReachItsUsers() throws IOException {
    Path helpers = file("helpers.cpwl", "inline function times(k, x) = k * x;");
    Path user =
        file(
            "user.cpwl",
            "import \"helpers.cpwl\" as h; import \"rates.cpwl\" as r; function f(x) = h.times(r.K, x);");
    Path out = folder.resolve("out");

    for (String rate : new String[] {"777", "888"}) {
      Path rates = file("rates.cpwl", "const K = " + rate + ";");
      assertThat(Run.cpwl("compile", helpers, rates, user, "-d", out).status()).isZero();
      assertThat(out.toFile().list()).containsExactly("F.java");
      assertThat(out.resolve("F.java")).content().contains(rate);
    }
  }

  @Test
  void reportsTheErrorsOfEveryFileAndWritesNothing() throws IOException {
    Path good = file("good.cpwl", "function good(x) = x;");
    Path jump = file("jump.cpwl", "function f(x) = piecewise { x < 0 -> 0; otherwise -> 1; };");
    Path empty = file("empty.cpwl", "");

    Run run =
        Run.cpwl(
            "compile",
            good,
            jump,
            empty,
            folder.resolve("absent.cpwl"),
            folder,
            "-d",
            folder.resolve("out"));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .containsSubsequence(
            "jump.cpwl:1:",
            "[jump]",
            "[no-function]",
            "absent.cpwl:1:1: error: ",
            "[unreadable-file]",
            "[unreadable-file]");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"dead_zone, deadZone, as does 'dead_zone'", "deadzone, deadZone, they are one file"})
  void twoFunctionsMayNotShareAFile(String first, String second, String message)
      throws IOException {
    Path a = file("a.cpwl", "function " + first + "(x) = x;");
    Path b = file("b.cpwl", "function " + second + "(x) = x;");

    Run run = Run.cpwl("compile", a, b, "-d", folder.resolve("out"));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).startsWith(b + ":1:10: error: ").contains(message, a + ":1:10");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void checkProvesANetworkThatCompileCannotBuild() throws IOException {
    Path source = file("a.cpwl", "function f(x, y) = max(x, y);");

    Run check = Run.cpwl("check", source, "--method", "paper", "--max-neurons", "1");
    Run compile =
        Run.cpwl("compile", source, "--method", "paper", "--max-neurons", "1", "-d", folder);

    assertThat(check.status()).isZero();
    assertThat(check.err()).contains("warning: no code can be generated");
    assertThat(compile.status()).isEqualTo(1);
    assertThat(compile.err()).contains("[size-limit]", "--max-neurons");
  }

  @Test
  void checkWarnsOnceAndWritesNothing() throws IOException {
    Path source =
        file(
            "a.cpwl",
            "private function h(x) = piecewise { x < 0 -> 0; x < -1 -> 1; otherwise -> x; };\nfunction f(x) = h(x); function g(e) = h(2e-1 + e);");

    Run run = Run.cpwl("check", source);

    assertThat(run.status()).isZero();
    assertThat(run.out())
        .isEqualTo(source + ": f is proved exactly\n" + source + ": g is proved exactly\n");
    assertThat(run.err()).containsOnlyOnce("[ambiguous]");
    assertThat(folder.toFile().list()).containsExactly("a.cpwl");
  }
}
