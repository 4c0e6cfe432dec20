package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
  @TempDir private Path folder;

  private Run compare(String first, String second, String... flags) throws IOException {
    Path a = Files.writeString(folder.resolve("a.cpwl"), first);
    Path b = Files.writeString(folder.resolve("b.cpwl"), second);
    return Run.cpwl(Stream.concat(Stream.of("compare", a, b), Stream.of(flags)).toArray());
  }

  @Test
  void theSameFunctionWrittenTwoWaysIsEqual() throws IOException {
    assertThat(
            compare(
                "function f(x, y) = max(x, y);", "function g(a, b) = (a + b + abs(a - b)) / 2;"))
        .isEqualTo(new Run(0, "equal\n", ""));
  }

  @Test
  void findsASmallBumpFarAwayUnlessItIsTolerated() throws IOException {
    String plain = "function f(x) = [x, x];";
    String bumped = "function f(x) = [x, x + relu(1e-6 - abs(x - 1e9))];";
    String largest = "the largest difference is 1e-6 in f[1], at x = 1000000000\n";

    assertThat(compare(plain, bumped)).isEqualTo(new Run(3, "different: " + largest, ""));
    assertThat(compare(plain, bumped, "--tolerance", "1e-6"))
        .isEqualTo(new Run(0, "equal within 1e-6: " + largest, ""));
  }

  @Test
  void noToleranceCoversAnUnboundedDifference() throws IOException {
    Run run = compare("function f(x) = x;", "function f(x) = abs(x);", "--tolerance", "1e100");

    assertThat(run.status()).isEqualTo(3);
    assertThat(run.out()).contains("unbounded", "direction (-1)");
  }

  @Test
  void saysWhenTheDomainsDiffer() throws IOException {
    String right = "function f(x) { domain x >= 0; return x; }";

    assertThat(compare(right, "function f(x) = abs(x);").out())
        .startsWith("equal\nthe domains differ: only the second function is defined at x = -");
    assertThat(compare(right, "function f(x) { domain x <= -1; return x; }"))
        .isEqualTo(new Run(3, "different: the domains have no point in common\n", ""));
  }

  @Test
  void picksTwoFunctionsOfOneFile() throws IOException {
    String both = "function f(x, y) = x; function g(y, x) = y;";

    assertThat(compare(both, both, "--function", "f", "--against", "g").out())
        .startsWith("equal\n")
        .contains("matched by position");
  }

  @Test
  void functionsOfOtherSizesAreRefused() throws IOException {
    Run run = compare("function f(x) = x;", "function f(x, y) = x;");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("[incomparable]");
  }
}
