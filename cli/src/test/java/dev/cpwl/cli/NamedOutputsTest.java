package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
  void compareSaysWhenTheyAreInAnotherOrder() throws IOException {
    Path first = file("g.cpwl", "function g(x) = [low: clamp(x, 0, 1), high: 1];");
    Path second = file("h.cpwl", "function g(x) = [high: 1, low: clamp(x, 0, 1)];");
    assertThat(Run.cpwl("compare", first, second).out())
        .contains(" in low", "the outputs are in another order");
  }

  @Test
  void statsAndTheReportShowThem() {
    assertThat(Run.cpwl("stats", source, "--json").out())
        .containsIgnoringWhitespaces("\"outputNames\": [\"max\", \"pay\"]");
    assertThat(Run.cpwl("stats", source, "--properties").out())
        .contains("  outputs         max, pay\n", "properties of max\n");
    Path page = folder.resolve("f.html");
    Run.cpwl("report", source, "-o", page);
    assertThat(page).content().contains("<code>max</code>").doesNotContain("f[0]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "onnx"})
  void importRestoresThem(String format) throws IOException {
    Path partial =
        file(
            "g.cpwl",
            "function g(x) = piecewise { x <= 0 or x >= 1 -> [only: 2x]; otherwise -> undefined; };");
    assertThat(reimported(source, format)).isEqualTo("max=2,pay=6\n");
    assertThat(reimported(source, format, "--outputs", "1,1")).isEqualTo("pay=6,pay_2=6\n");
    assertThat(reimported(partial, format)).isEqualTo("only=6\n");
  }

  /** The value at 3 of a function that has been exported and imported. */
  private String reimported(Path function, String format, Object... flags) {
    Path model = folder.resolve("model." + format);
    Path copy = folder.resolve("copy.cpwl");
    Run.cpwl("export", function, "-o", model);
    Run.cpwl(Stream.concat(Stream.of("import", model, "-o", copy), Stream.of(flags)).toArray());
    return Run.cpwl("eval", copy, "--at", "3").out();
  }

  @Test
  void aModelsNamesStayNames() throws IOException {
    String json =
        """
        {"format": "cpwl-network", "version": 1, "inputs": 1, "outputNames": %s,
         "layers": [{"weights": [[0, 0, 1]], "bias": [0, 1]}]}
        """;
    Path copy = folder.resolve("copy.cpwl");
    Run.cpwl("import", file("a.json", json.formatted("[\"let\", \"a: 1, b\"]")), "-o", copy);
    assertThat(Run.cpwl("eval", copy, "--at", "3").out()).isEqualTo("let_2=3,a_1_b=1\n");
    assertThat(Run.cpwl("import", file("b.json", json.formatted("[\"a\"]")), "-o", copy).err())
        .contains("must have 2 names, one per output");
  }

  @Test
  void aJumpNamesItsOutput() throws IOException {
    Path step =
        file("g.cpwl", "function g(x) = [a: x, fee: piecewise { x < 0 -> 0; otherwise -> 1; }];");
    assertThat(Run.cpwl("check", step).err()).contains("in output 'fee'");
  }
}
