package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.model.ir.Definition;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The search trees that pdaqp and CVXPYgen write. */
class PdaqpTest {
  private static final String TREE = ControllerFiles.source("pdaqp.c");

  private static String imported(String text, Request request) {
    return Functions.read("tank.c", text.getBytes(StandardCharsets.UTF_8), request).text();
  }

  private static void assertIsTheTree(String source) {
    Definition function = Functions.parse(source);
    for (double[] x : Functions.points(50, 2)) {
      assertThat(Functions.evaluate(function, x))
          .containsExactly(Math.min(1, x[0] + x[1]), Math.max(-4, Math.min(5, 2 * x[0])));
    }
  }

  @Test
  void jumpsMayBeDistancesOrNumbersOfNodes() {
    assertIsTheTree(imported(TREE, Request.named("f")));
    assertIsTheTree(
        imported(TREE.replace("(c_int)2, (c_int)3", "(c_int)3, (c_int)5"), Request.named("f")));
  }

  @Test
  void anOutputKeepsItsOwnLimits() {
    assertThat(imported(TREE, new Request("f", List.of(1), false, false)))
        .contains("return clamp(z, -4, 5);");
    assertThat(imported(TREE, new Request("f", List.of(0), false, false)))
        .contains("return piecewise");
  }

  @ParameterizedTest
  @ValueSource(strings = {"src", "include"})
  void theSizesComeFromTheHeader(String place, @TempDir Path folder) throws IOException {
    Path source = Files.createDirectories(folder.resolve("src")).resolve("tank.c");
    Files.writeString(source, TREE.replace("#define", "//"));
    ModelFile file = new ModelFile(source);
    assertThat(Functions.refusal(() -> Importer.read(file, Request.named("f"))).message())
        .contains("the header tank.h");

    Path header = Files.createDirectories(folder.resolve(place)).resolve("tank.h");
    Files.writeString(header, TREE.substring(0, TREE.indexOf("c_float_store")));
    assertIsTheTree(Importer.read(file, Request.named("f")).text());
    assertThat(Functions.refusal(() -> Importer.read(new ModelFile(header), Request.named("f"))))
        .asString()
        .contains("import the .c file");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (c_int)2, (c_int)3    | (c_int)2, (c_int)1    | is no binary tree
          (c_int)2, (c_int)3    | (c_int)2, (c_int)9    | is no binary tree
          hp_list[7] = {(c_int)0, | hp_list[7] = {      | is no binary tree of 6 nodes
          hp_list[7] = {(c_int)0, | hp_list[7] = {2,    | tank_halfplanes has no row 2
          N_PARAMETER 2         | N_PARAMETER 3         | needs a multiple of 4
          N_SOLUTION 2          | N_SOLUTION 0          | a number from 1 to 10000
          (c_float)-1.0e30,     | ''                    | a number for each of the 2 outputs
          (c_float_store)-3.0e0 | (c_float_store)NaN    | is not a finite number
          """)
  void aFaultIsNamed(String old, String faulty, String cause) {
    assertThat(
            Functions.refusal(() -> imported(TREE.replace(old, faulty), Request.named("f")))
                .message())
        .contains(cause);
  }
}
