package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.model.Code;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonImportTest {
  private static final String HEAD = "{'format': 'cpwl-network', 'version': 1, 'inputs': 2, ";

  /** Takes JSON written with single quotes. */
  private static Imported read(String json) {
    byte[] bytes = json.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    return Functions.read("in.json", bytes);
  }

  @Test
  void aSparseNetworkIsWrittenAsSumsWithItsDigitsKept() {
    Imported imported =
        read(
            "\uFEFF"
                + HEAD
                + "'inputNames': ['a', 'v[0]'], 'layers': ["
                + "{'weights': [[1, 1, -1], [0, 0, 0.12345678901234567890123]], 'bias': [0, 1E+2]},"
                + "{'weights': [[0, 0, 1], [0, 1, 2.0]], 'bias': [-0.5]}]}");
    assertThat(imported.text())
        .isEqualTo(
            """
            /** Imported from in.json. */
            function f(a, v[1]) {
              let h1 = relu([
                0.12345678901234567890123 * a,
                -v[0] + 100
              ]);
              let y2 = W2 * h1 + b2;
              return y2[0];
            }

            const W2 = [
              [1, 2]
            ];

            const b2 = [-0.5];
            """);
    assertThat(Functions.evaluate(Functions.parse(imported.text()), -1, 90)).containsExactly(19.5);
  }

  @Test
  void aPartitionIsAPiecewiseOnItsRegions() {
    Imported imported =
        read(
            "{'regions': [{'A': [[1, 0], [0, -2]], 'b': [0, 3], 'F': [[-1, 0]], 'g': [0.5]},"
                + " {'A': [[-1, 0]], 'b': [0], 'F': [[0, 0]], 'g': [0.5]}]}");
    assertThat(imported.with("tolerance 1e-6").text())
        .isEqualTo(
            """
            /** Imported from in.json. */
            function f(x[2]) {
              tolerance 1e-6;
              return piecewise {
                // regions[0]
                x[0] <= 0
                  and -2 * x[1] <= 3
                  -> -x[0] + 0.5;
                // regions[1]
                -x[0] <= 0
                  -> 0.5;
                otherwise -> undefined;
              };
            }
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          [{'A': [[1, 2]], 'b': [3], 'F': [[4, 5]], 'g': [6]}]             | {'A': [1, 2], 'b': 3, 'F': [4, 5], 'g': 6}
          [{'A': [[1], [-1]], 'b': [2, 3], 'F': [[4], [5]], 'g': [6, 7]}]  | [{'A': [1, -1], 'b': [2, 3], 'F': [4, 5], 'g': [6, 7]}]
          [{'A': [[1]], 'b': [2], 'F': [[3]], 'g': [4]}]                   | [{'A': 1, 'b': 2, 'F': 3, 'g': 4}]
          [{'A': [[1], [-1]], 'b': [2, 3], 'F': [[4]], 'g': [6]}]          | [{'A': [[1], [-1]], 'b': [[2], [3]], 'F': [[4]], 'g': [[6]]}]
          """)
  void matlabAndNumPyShapesMeanTheSame(String plain, String shaped) {
    String text = read("{'regions': " + shaped + "}").text();
    assertThat(text).isEqualTo(read("{'regions': " + plain + "}").text());
    assertThat(Functions.parse(text).signature().name()).isEqualTo("f");
  }

  @Test
  void aRegionWithoutHalfSpacesIsEverywhere() {
    String text = read("{'regions': [{'A': [], 'b': [], 'F': [[2]], 'g': [1]}]}").text();
    assertThat(Functions.evaluate(Functions.parse(text), 100)).containsExactly(201);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          [1, 2]                                                          | neither a network nor a partition
          {'format': 'layers-model'}                                      | the format is 'layers-model'
          {'format': 'cpwl-network', 'version': 2}                        | in version 2
          @'layers': [{'weights': [[0, 0                                  | the file was cut short
          @'layers': []} x                                                | more text follows
          @'layers': [],}                                                 | not valid JSON
          @'layers': [], 'layers': []}                                    | 'layers' is given twice
          @'layers': []}                                                  | layers is empty
          @'layers': [{'bias': [0]}]}                                     | layers[0] has no
          @'layers': [{'bias': [0], 'weights': [[0, 2, 1]]}]}             | layers[0].weights[0][1] must be a whole number from 0 to 1, but is '2'
          @'layers': [{'bias': [0], 'weights': [[0.5, 0, 1]]}]}           | weights[0][0] must be a whole number
          @'layers': [{'bias': [0], 'weights': [[0, 0]]}]}                | must be [row, column, value]
          @'layers': [{'bias': [0], 'weights': [[0, 0, 1], [0, 0, 2]]}]}  | a second weight for row 0, column 0
          @'layers': [{'bias': [null], 'weights': []}]}                   | bias[0] must be a number, but is 'null'
          @'layers': [{'bias': [2e308], 'weights': []}]}                  | outside the range of a double
          @'layers': [{'bias': [1e-99999999999], 'weights': []}]}         | outside the range of a double
          {'regions': []}                                                 | regions is empty
          {'regions': [{'A': [[1], [2]], 'b': [1], 'F': 1, 'g': 0}]}      | regions[0].A must have a row for each number in b, but has 2 for 1
          {'regions': [{'A': [[1, 2]], 'b': [1], 'F': 1, 'g': 0}]}        | regions[0].A has a row of length 2
          """)
  void aMistakeIsNamedWithItsPlace(String json, String cause) {
    assertThat(Functions.refusal(() -> read(json.replace("@", HEAD))).message()).contains(cause);
  }

  @Test
  void aSyntaxErrorHasALineAndColumn() {
    assertThat(Functions.refusal(() -> read("{'regions': [\n  {'b': [1, Infinity]}]}")).toString())
        .startsWith("in.json:2:13: error: this is not valid JSON")
        .contains("every number must be finite");
  }

  @Test
  void everyCutIsNoticed() {
    String whole = HEAD + "'layers': [{'weights': [[0, 0, -1.5e-3]], 'bias': [0], 'on': true}]}";
    for (int length = 1; length < whole.length(); length++) {
      String cut = whole.substring(0, length);
      assertThat(Functions.refusal(() -> read(cut)).message()).as(cut).contains("cut short");
    }
  }

  @Test
  void deepNestingIsRefused() {
    assertThat(Functions.refusal(() -> read("[".repeat(100_000))).code())
        .isEqualTo(Code.MODEL_FILE);
  }
}
