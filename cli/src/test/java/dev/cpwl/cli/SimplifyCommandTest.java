package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimplifyCommandTest {
  private static final String TABLE =
      "function f(x) = interpolate(x, [0, 1, 2, 3, 4], [0, 1.01, 2, 1.01, 0]);";

  @TempDir private Path folder;

  private Run simplify(String within, String output) throws IOException {
    Path file = Files.writeString(folder.resolve("f.cpwl"), TABLE);
    return Run.cpwl("simplify", file, "--within", within, "-o", folder.resolve(output));
  }

  @Test
  void printsTheSizesAndTheDifference() throws IOException {
    Run run = simplify("0.1", "small.cpwl");

    assertThat(run.status()).isZero();
    assertThat(run.out())
        .containsPattern(
            "points +5 +3\nhidden neurons +5 +3\nlargest difference: proved to be at most 0\\.0");
    assertThat(
            Run.cpwl(
                    "compare",
                    folder.resolve("f.cpwl"),
                    folder.resolve("small.cpwl"),
                    "--tolerance",
                    "0.1")
                .status())
        .isZero();
  }

  @Test
  void saysSoIfNothingIsSmaller() throws IOException {
    assertThat(simplify("1e-6", "small.cpwl").out()).startsWith("nothing smaller was found");
    assertThat(folder.resolve("small.cpwl")).hasContent(TABLE);
  }

  @ParameterizedTest
  @CsvSource({
    "-1, small.cpwl, at least 0",
    "'1,2', small.cpwl, the function has 1 output",
    "1%, small.cpwl, is not a number",
    "1, small.csv, must end in .cpwl",
    "1, ./f.cpwl, would be lost"
  })
  void wrongUsageWritesNothing(String within, String output, String message) throws IOException {
    Run run = simplify(within, output);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(folder.toFile().list()).containsExactly("f.cpwl");
    assertThat(folder.resolve("f.cpwl")).hasContent(TABLE);
  }
}
