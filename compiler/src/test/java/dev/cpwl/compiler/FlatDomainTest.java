package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cpwl.model.Form;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.runtime.Evaluator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlatDomainTest {
  private static final String KINKS = "return max(x + 10 z, y - z, 0) - abs(x - y);";

  private static String function(String statements) {
    return "function f(x, y, z) { " + statements + " }";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          z == 0.1                                       | 2 -1 0.1     | 2 -1 0.2
          0 <= z <= 0 and -1 <= x <= 1                   | -1 7 0       | 2 7 0
          [x, y, z] >= 0 and x + y + z == 1              | 0.1 0.2 0.7  | 0.1 0.2 0.6
          x + y <= 0 and x >= 0 and y >= 0               | 0 0 -3       | 1 -1 -3
          z == 2 and x + z == y and 3 x - 3 y <= -6      | 0.5 2.5 2    | 0.5 2.5 3
          [x, y, z] == [1, 2, 3]                         | 1 2 3        | 1 2 4
          """)
  void theCodeAndTheExportHaveJustTheDeclaredDomain(
      String domain, String inside, String outside, @TempDir Path folder) throws IOException {
    String text = function("domain " + domain + "; " + KINKS);
    double[] point = numbers(inside);
    List<BigFraction> exact = Arrays.stream(point).mapToObj(BigFraction::from).toList();
    CpwlFile file = new CpwlCompiler().parse(text);
    double expected =
        Interpreter.evaluate(file.definition(Optional.empty()).graph(), exact)
            .orElseThrow()
            .get(0)
            .doubleValue();
    Path exported = folder.resolve("f.json");
    try (OutputStream out = Files.newOutputStream(exported)) {
      file.compile().export(NetworkFormat.JSON, out);
    }
    String copy = new CpwlCompiler().importModel(exported, new ImportOptions("f")).text();

    for (Form form : Form.values()) {
      for (String source : List.of(text, copy)) {
        Evaluator code = new CpwlCompiler().withForm(form).compile(source).evaluator();
        assertThat(code.evaluate(point)[0]).isCloseTo(expected, within(1e-12));
        assertThat(code.evaluate(numbers(outside))[0]).isNaN();
      }
    }
  }

  @Test
  void aJumpOffTheDomainDoesNotCount() {
    String text =
        function("domain x == y; return piecewise { x <= y -> z; otherwise -> 100 + z; };");
    assertThat(new CpwlCompiler().compile(text).evaluator().evaluate(2, 2, 3)).containsExactly(3);
  }

  @Test
  void aPartialFunctionKeepsItsCasesAndItsBoundOnRounding() {
    String text =
        function(
            """
            domain z == 2;
            return piecewise {
              0 <= x <= 2 and 0 <= y <= z/2 -> x + z;
              0 <= x <= 1 and 1 <= y <= z   -> x + y + 1;
              otherwise -> undefined;
            };
            """);
    CompiledFunction function = new CpwlCompiler().withForm(Form.TREE).compile(text);
    Evaluator code = function.evaluator();

    assertThat(code.evaluate(0.5, 1.5, 2)).containsExactly(3);
    assertThat(code.evaluate(1.5, 1.5, 2)[0]).isNaN();
    assertThat(code.evaluate(0.5, 1.5, 2.5)[0]).isNaN();
    assertThat(function.code().roundingBound().orElseThrow()).isLessThan(1e-12);
  }

  @Test
  void theReportDrawsTheFreeInputs() {
    String text = function("domain [x, y, z] >= 0 and x + y + z == 1; " + KINKS);

    assertThat(new CpwlCompiler().parse(text).report().html())
        .contains("<h2>Map</h2>", "f over x and y")
        .doesNotContain("With z =");
  }

  @Test
  void thePointsOfExtremesAndDifferencesAreInTheDomain() {
    String domain = "domain z == 0.1 and -1 <= [x, y] <= 1; ";
    CompiledFunction function = new CpwlCompiler().compile(function(domain + KINKS));
    CompiledFunction other = new CpwlCompiler().compile(function(domain + "return x;"));

    assertThat(function.summaryWithProperties().toString().lines())
        .filteredOn(line -> line.contains("imum "))
        .hasSize(2)
        .allMatch(line -> line.endsWith("z = 0.1"));
    assertThat(function.compare(other).toString()).contains("z = 0.1");
  }

  private static double[] numbers(String text) {
    return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }
}
