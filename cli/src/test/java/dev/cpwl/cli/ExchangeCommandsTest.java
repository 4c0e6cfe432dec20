package dev.cpwl.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.cpwl.model.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code export} and {@code import}. */
class ExchangeCommandsTest {
  /** Its weights are thirds and sevenths, so no export holds them exactly. */
  private static final String BOUNDED =
      """
      function f(x, y) {
        domain -3 <= x <= 3 and -2 <= y <= 2;
        return [piecewise { x <= y / 3 -> 0; otherwise -> min(x - y / 3, 1 / 7) }, abs(x + y) / 3];
      }
      """;

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @CsvSource({"paper, json", "paper, onnx", "optimized, json", "optimized, ONNX"})
  void anExportComesBackEqualWithinRounding(String method, String ending) throws IOException {
    Path source = file("f.cpwl", BOUNDED);
    Path model = folder.resolve("f." + ending);
    Path copy = folder.resolve("my copy.cpwl");
    assertThat(Run.cpwl("export", source, "--method", method, "-o", model))
        .isEqualTo(new Run(0, "", ""));
    assertThat(Run.cpwl("import", model, "-o", copy).out())
        .endsWith("with 2 inputs and 2 outputs\n");
    assertThat(Files.readString(copy)).contains("function my_copy(x, y)");
    assertThat(Run.cpwl("compare", source, copy, "--tolerance", "1e-14").status())
        .isEqualTo(Cpwl.DONE);
    assertThat(Run.cpwl("compare", source, copy, "--tolerance", "1e-20").status())
        .isEqualTo(Cpwl.DIFFERENT);
  }

  @Test
  void sparseLeavesTheZerosOut() throws IOException {
    Path source = file("f.cpwl", "function f(x[50]) = abs(x);");
    Path model = folder.resolve("f.onnx");
    Run.cpwl("export", source, "-o", model);
    assertThat(Files.size(model)).isGreaterThan(2 * 50 * 100 * Double.BYTES);
    assertThat(Run.cpwl("export", source, "--sparse", "-o", model)).isEqualTo(new Run(0, "", ""));
    assertThat(Files.size(model)).isLessThan(10_000);
  }

  @Test
  void floatRoundsTheWeights() throws IOException {
    Path model = folder.resolve("f.json");
    Run.cpwl("export", file("f.cpwl", "function f(x) = 0.1 x;"), "--float", "-o", model);
    assertThat(Files.readString(model)).contains("[0, 0, 0.10000000149011612]");
  }

  @Test
  void aRefusalLeavesTheOutputAsItWas() throws IOException {
    Path model = file("f.json", "{\"format\": \"cpwl-network\", \"vers");
    Path source = file("f.cpwl", "function f(x) = 1e39 x;");
    Run imported = Run.cpwl("import", model, "-o", source);
    assertThat(imported.status()).isEqualTo(Cpwl.REFUSED);
    assertThat(imported.err()).contains("f.json:1:", "cut short");
    Run exported = Run.cpwl("export", source, "--float", "-o", model);
    assertThat(exported.status()).isEqualTo(Cpwl.REFUSED);
    assertThat(exported.err()).contains("too large for a float");
    assertThat(source).hasContent("function f(x) = 1e39 x;");
    assertThat(model).hasContent("{\"format\": \"cpwl-network\", \"vers");
    assertThat(folder.toFile().list()).hasSize(2);
  }

  @Test
  void theEndingsMustBeKnown() throws IOException {
    Path source = file("f.cpwl", BOUNDED);
    assertThat(Run.cpwl("export", source, "-o", source).status()).isEqualTo(Cpwl.WRONG_USAGE);
    assertThat(Run.cpwl("report", source, "-o", source).status()).isEqualTo(Cpwl.WRONG_USAGE);
    assertThat(Run.cpwl("import", file("model.pt", "PK"), "-o", source).err())
        .contains("export the model to ONNX");
    assertThat(source).hasContent(BOUNDED);
  }

  /** Imports the function that is x up to 1, and then a level. */
  private Run importLevel(String level) throws IOException {
    String json =
        """
        {"regions": [{"A": [[-1], [1]], "b": [0, 1], "F": [[1]], "g": [0]},
                     {"A": [[-1], [1]], "b": [-1, 2], "F": [[0]], "g": [%s]}]}
        """;
    return Run.cpwl(
        "import", file("p.json", json.formatted(level)), "-o", folder.resolve("p.cpwl"));
  }

  @Test
  void aNoisyPartitionGetsTheToleranceThatItNeeds() throws IOException {
    assertThat(importLevel("1.000000003").out()).contains("tolerance 1e-8");
    assertThat(folder.resolve("p.cpwl")).content().contains("tolerance 1e-8;");
    assertThat(Run.cpwl("check", folder.resolve("p.cpwl")).status()).isEqualTo(Cpwl.DONE);
  }

  @Test
  void anExactPartitionGetsNone() throws IOException {
    assertThat(importLevel("1").err()).isEmpty();
    assertThat(folder.resolve("p.cpwl")).content().doesNotContain("tolerance");
  }

  @Test
  void aRealJumpIsNotHiddenByATolerance() throws IOException {
    assertThat(importLevel("1.5").err()).contains("warning", "too large to come from rounding");
    assertThat(Run.cpwl("check", folder.resolve("p.cpwl")).err()).contains("[jump]");
  }

  @Test
  void aPartitionThatNoToleranceMendsIsWrittenWithAWarning() throws IOException {
    String json =
        """
        {"regions": [{"A": [[1, 0]], "b": [0], "F": [[0, 1]], "g": [0]},
                     {"A": [[-1, 0]], "b": [0], "F": [[0, 2]], "g": [0]}]}
        """;
    Run run = Run.cpwl("import", file("p.json", json), "-o", folder.resolve("p.cpwl"));
    assertThat(run.err()).contains("too large to come from rounding");
    assertThat(folder.resolve("p.cpwl"))
        .content()
        .contains("piecewise")
        .doesNotContain("tolerance");
  }

  @Test
  void theFlagsOfImportReachTheFile() throws IOException {
    Path header =
        file(
            "ectrl.c",
            """
            float MPT_A[] = {1, -1}; float MPT_B[] = {0, 0}; int MPT_NC[] = {1, 1};
            float MPT_F[] = {0, 5, 2, 6}; float MPT_G[] = {0, 1, 0, 9};
            """);
    Path map = folder.resolve("law.cpwl");
    Run run =
        Run.cpwl(
            "import",
            header,
            "--outputs",
            "0",
            "--domain",
            "-10 <= x <= 10; # volts",
            "--tolerance",
            "1e-3",
            "-o",
            map);
    assertThat(run.err()).isEmpty();
    assertThat(map).content().contains("domain -10 <= x <= 10;", "tolerance 0.001;");
    assertThat(Run.cpwl("eval", map, "--at", "3").out()).isEqualTo("6\n");
    for (String flag :
        List.of("--outputs=-1", "--outputs=u", "--tolerance=-1", "--tolerance=1e-999999999")) {
      assertThat(Run.cpwl("import", header, flag, "-o", map).status()).isEqualTo(Cpwl.WRONG_USAGE);
    }
  }

  @ParameterizedTest
  @CsvSource({"f.onnx, f.onnx", "f.json, f.json", "f.onnx, renamed.cpwl"})
  void aModelInPlaceOfASourceMustBeImportedFirst(String exported, String given) throws IOException {
    Run.cpwl("export", file("f.cpwl", BOUNDED), "-o", folder.resolve(exported));
    Run run = Run.cpwl("check", Files.move(folder.resolve(exported), folder.resolve(given)));
    assertThat(run.status()).isEqualTo(Cpwl.REFUSED);
    assertThat(run.err()).contains("import it first").doesNotContain("unexpected");
  }

  @Test
  void theFileIsThereDuringTheSearchAndAnEditToItIsKept() throws IOException {
    importLevel("1.000000003");
    Path source = folder.resolve("edited.cpwl");
    Progress editor =
        (stage, done, total) -> {
          if (stage.startsWith("measuring")) {
            assertThat(source).content().contains("piecewise");
            assertDoesNotThrow(
                () -> Files.writeString(source, "// mine\n", StandardOpenOption.APPEND));
          }
        };
    Run run = Run.withProgress(editor, "import", folder.resolve("p.json"), "-o", source);
    assertThat(run.out())
        .contains("tolerance 1e-8: fitted to the data, and the file has been edited");
    assertThat(source).content().endsWith("// mine\n").doesNotContain("tolerance");
  }
}
