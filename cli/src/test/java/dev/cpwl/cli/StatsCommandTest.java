package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatsCommandTest {
  @TempDir private Path folder;

  private Run stats(String text, String... flags) throws IOException {
    Path source = Files.writeString(folder.resolve("f.cpwl"), text);
    Run run = Run.cpwl(Stream.concat(Stream.of("stats", source), Stream.of(flags)).toArray());
    assertThat(run.err()).isEmpty();
    return run;
  }

  private static JsonObject only(Run run) {
    assertThat(JsonParser.parseString(run.out()).getAsJsonArray()).hasSize(1);
    return JsonParser.parseString(run.out()).getAsJsonArray().get(0).getAsJsonObject();
  }

  @Test
  void aBoundThatCannotHoldIsExplainedUnderTheTable() throws IOException {
    String islands =
        IntStream.range(0, 40)
            .mapToObj(i -> 2 * i + " <= x <= " + (2 * i + 1) + " -> " + i % 2 + ";")
            .collect(Collectors.joining());
    String text = "function f(x) = piecewise { " + islands + " otherwise -> undefined; };";

    assertThat(stats(text).out()).containsPattern("Theorem 3 .*\\n  Theorem 3 does not apply");
    assertThat(only(stats(text, "--json")).getAsJsonArray("caveats")).hasSize(1);
  }

  @Test
  void jsonHasTheSizesOfAlgorithm1() throws IOException {
    JsonObject stats = only(stats("function f(x, y) = max(x, y);", "--json", "--method", "paper"));

    assertThat(
            Stream.of(
                    "name",
                    "inputs",
                    "outputs",
                    "pieces",
                    "components",
                    "layerWidths",
                    "hiddenNeurons",
                    "repairs",
                    "errorBound")
                .map(key -> stats.get(key).toString()))
        .containsExactly("\"f\"", "2", "1", "2", "2", "[2,3,1]", "3", "0", "0");
    assertThat(stats.getAsJsonArray("theorems").get(0).getAsJsonArray().get(0).toString())
        .isEqualTo("{\"layers\":3,\"width\":6,\"hiddenNeurons\":11}");
  }

  @Test
  void piecesThatWereNeverListedAreNull() throws IOException {
    JsonObject stats = only(stats("function f(x[40]) = sum(abs(x));", "--json"));

    assertThat(Stream.of("pieces", "components", "theorems", "roundingBound").map(stats::get))
        .allMatch(value -> value.isJsonNull());
  }

  @Test
  void boundsAGridsDifferenceFromBilinear() throws IOException {
    String text = "function f(x, y) = grid(x, [0, 1], y, [0, 1, 2], [[0, 0, 0], [0, 6, 7]]);";

    assertThat(stats(text).out()).contains("2 by 3, within 1.5 of bilinear interpolation");
    assertThat(only(stats(text, "--json")).get("grids").toString())
        .isEqualTo("[{\"points\":[2,3],\"multilinearBound\":1.5}]");
  }

  @Test
  void propertiesHoldAcrossGapsAndNoise() throws IOException {
    String gap =
        "function f(x) = piecewise { 0 <= x <= 1 -> x; 1.1 <= x <= 2 -> x - 100; otherwise -> undefined; };";
    String noisy =
        "function f(x) { domain 0 <= x <= 6; tolerance 1e-6; return piecewise { x <= 3 -> -x; otherwise -> -3 + 1e-14 x; }; }";

    assertThat(stats(gap, "--properties").out())
        .contains("1 (not monotone)", "at most 999 (1 on the steepest piece)");
    assertThat(stats(noisy, "--properties").out())
        .contains(
            "-1 to 1e-14 (falls within its tolerance: never rises by more than 1e-6)",
            "convex within its tolerance");
  }

  @Test
  void propertiesAreExact() throws IOException {
    String text =
        "function f(x, y) { domain x >= 1/3 and 0 <= y <= 1; return 3x + 4 abs(y - 0.5); }";

    assertThat(stats(text, "--properties").out())
        .endsWith(
            """
            properties of f
              minimum         1 at x = 1/3, y = 0.5
              maximum         none: unbounded
              slope in x      3 (never falls)
              slope in y      -4 to 4 (not monotone)
              Lipschitz       5
              shape           convex
            """);
    assertThat(only(stats(text, "--properties", "--json")).get("properties"))
        .isEqualTo(
            JsonParser.parseString(
                """
                [{"minimum": {"value": 1, "point": [0.33333333333333333, 0.5]}, "maximum": null,
                  "slopes": [[3, 3], [-4, 4]], "neverFalls": [true, false],
                  "neverRises": [false, false], "lipschitz": 5, "convex": true, "concave": false}]
                """));
  }

  @Test
  void countsANetworkThatIsTooLargeToBuild() throws IOException {
    String out =
        stats(
                "function f(x, y) = max(x, y);",
                "--method",
                "paper",
                "--form",
                "relu",
                "--max-neurons",
                "1")
            .out();

    assertThat(out).contains("layer widths    2 3 1", "past the size limit", "Theorem 3");
  }

  @Test
  void aBoundedDomainHasARoundingBoundThatFollowsThePrecision() throws IOException {
    String text = "function f(x) { domain 0 <= x <= 1; return max(0.1 x, 0.3 x - 0.1); }";

    assertThat(only(stats(text, "--json")).get("roundingBound").getAsDouble())
        .isBetween(1e-18, 1e-14);
    assertThat(only(stats(text, "--json", "--float")).get("roundingBound").getAsDouble())
        .isBetween(1e-9, 1e-5);
  }
}
