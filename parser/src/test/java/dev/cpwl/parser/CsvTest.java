package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as people save them. In the cases, {@code |} stands for a line end. */
class CsvTest {
  private static final String BY_NAME =
      "[column(\"t.csv\", \"x\"), column(\"t.csv\", \"OCV [V]\")]";
  private static final String BY_NUMBER = "[column(\"t.csv\", 0), column(\"t.csv\", 1)]";

  /** The first column, then the second, of a table of two rows. */
  private static String read(String columns, String csv) {
    String source =
        "const T = "
            + columns
            + "; function f(x) = [T[0][0], T[0][1], T[1][0], T[1][1], sum(T[0])];";
    return Texts.evaluate(Texts.parse(source, csv.replace('|', '\n')).definitions().get(0), "0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x,OCV [V]|0,1.125|2.5,-3|",
        "x;OCV [V]|0;1.125|2.5;-3",
        "x;OCV [V]|0;1,125|2,5;-3",
        "x\tOCV [V]|0\t1.125|2.5\t-3",
        "x\tOCV [V]|0\t1,125|2,5\t-3",
        "x,OCV [V]|0,\"1,125\"|\"2,5\",-3",
        "\uFEFFx,OCV [V]\r|0,1.125\r|2.5,-3\r|",
        "\uFEFF\"x\",\"OCV [V]\"\r\"0\",\"1.125\"\r\"2.5\",\"-3\"\r",
        " X , ocv\u00a0[v] | 0 ,\t1.125| +25E-1,\u22123\u00a0",
        "x,\"OCV|[V]\"|0,1.125|2.5,-3",
        "Cell 7|x,OCV [V]|0,1.125|2.5,-3",
        "Cell 7, at rest||x,OCV [V]|0,1.125|2.5,-3",
        "Measured in May, 2024|x,OCV [V]|0,1.125|2.5,-3",
        "Run;5|x,OCV [V]|0,1.125|2.5,-3",
        "2024|x,OCV [V]|0,1.125|2.5,-3",
        "\"Cell 7\" at rest|x,OCV [V]|0,1.125|2.5,-3",
        "Cell 7, at rest;|;|x;OCV [V]|0;1,125|2,5;-3",
        "sep=;|x;OCV [V]|0;1,125|2,5;-3",
        "||x,OCV [V]||0,1.125|,|  |2.5,-3|,||",
        "# x,OCV [V]|0,1.125|2.5,-3",
        "# Graphite|# x,OCV [V]|# an extra point, at 0|0,1.125|# \"measured|2.5,-3|# end",
        "x,OCV [V]|  # 1,2|\"# a, b\",|0,1.125|#7,8|2.5,-3",
        "x,OCV [V],|0,1.125,|2.5,-3,",
        "x,OCV [V],note|0,1.125,\"a; b\"|2.5,-3",
      })
  void aTableReadsTheSameInEveryForm(String csv) {
    assertThat(read(BY_NAME, csv)).isEqualTo("0 2.5 1.125 -3 2.5");
    assertThat(read(BY_NUMBER, csv)).isEqualTo("0 2.5 1.125 -3 2.5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0,1.125|2.5,-3", "\uFEFF0;1,125;|2,5;-3;", "Weights|0,1.125|2.5,-3"})
  void aTableNeedsNoHeader(String csv) {
    assertThat(read(BY_NUMBER, csv)).isEqualTo("0 2.5 1.125 -3 2.5");
    assertThat(read("matrix(\"t.csv\")", csv)).isEqualTo("0 1.125 2.5 -3 1.125");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,OCV [V],x|a,1.125,0|b,-3,2.5",
        ",x,OCV [V]|0,0,1.125|1,2.5,-3",
        "x,X,OCV [V],10|0,7,1.125,7|2.5,7,-3,7"
      })
  void namesFindTheirColumnsAmongOthers(String csv) {
    assertThat(read(BY_NAME, csv)).isEqualTo("0 2.5 1.125 -3 2.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '$',
      quoteCharacter = '`',
      textBlock =
          """
          "y" $ x,y|0,"1,234"          $ row 2, column 'y': '1,234' is ambiguous
          "y" $ x\ty|0\t1,234          $ row 2, column 'y': '1,234' is ambiguous
          "y" $ x;y|0.5;1,234          $ row 2, column 'y': '1,234' is ambiguous
          "y" $ x;y|0,5;1.234          $ row 2, column 'y': '1.234' is ambiguous
          "x" $ x;y|0;0|11.600;1.160   $ row 3, column 'x': '11.600' is ambiguous
          1   $ # x,y|0,|1,2           $ row 2, column 'y': the cell is empty
          "y" $ x,y|0,1|2,1,234        $ row 3 has 3 cells, but the header has 2
          "y" $ x,y|0,"1,234.5"        $ row 2, column 'y': '1,234.5' is not a number
          "y" $ x,y|0,1|#|2,           $ row 4, column 'y': the cell is empty
          "y" $ x,y|0,1||2             $ row 4, column 'y': the cell is empty
          "y" $ x,y|s,m|0,1            $ row 2, column 'y': 'm' is not a number
          "y" $ x,y|0,1|Total,n/a      $ row 3, column 'y': 'n/a' is not a number
          "x" $ x,y|0,1|#N/A,2|3,4     $ row 3, column 'x': '#N/A' is not a number
          "x" $ x,y|0,1|#DIV/0!,2      $ row 3, column 'x': '#DIV/0!' is not a number
          "y" $ x,y|0,1e9999           $ row 2, column 'y': the number is out of range
          "y" $ x,y|0,1|2,"3|4,5       $ row 3: a quote is not closed
          "y" $ x,y,n|0,1,"a|2,3,"b"   $ row 2: a quote is not closed
          "z" $ x,y|0,1                $ its columns are 'x', 'y'
          "z" $ # x,y|0,1              $ its columns are 'x', 'y'
          "z" $ 0,1                    $ it has no header
          "y" $ y,y|0,1                $ 2 columns named 'y'
          "y" $ x,y                    $ has no rows of numbers
          0   $ ``                     $ has no rows of numbers
          2   $ x,y|0,1                $ has no column 2
          1   $ 0,abc|1,2|2,3          $ row 1, column 1 (from 0): 'abc' is not a number
          0   $ abc,1|1,2|2,3          $ row 1, column 0 (from 0): 'abc' is not a number
          0   $ x,y|NaN,NaN|1,2        $ row 2, column 'x': 'NaN' is not a number
          0   $ x|1,5|2,5              $ row 2: '1,5' may be one number or two
          0   $ x|1,5|2|2,5            $ row 2: '1,5' may be one number or two
          0   $ 1,5|2                  $ row 2 has 1 cell, but the first row has 2
          0   $ x,y|0,5,1,5|1,5,2,5    $ row 2 has 4 cells, but the header has 2
          0   $ 1 2|3 4                $ row 1, column 0 (from 0): '1 2' is not a number
          """)
  void whatIsUnclearIsNamed(String column, String csv, String message) {
    Diagnostic error =
        Texts.error("const C = column(\"t.csv\", " + column + ");", csv.replace('|', '\n'));
    assertThat(error.toString()).contains("t.csv").contains(message);
  }

  @Test
  void aLateDecimalPointMakesEarlierCommasAmbiguous() {
    String csv = "x;y\n" + "1;1,234\n".repeat(500) + "1;0.5\n";
    assertThat(Texts.error("const C = column(\"t.csv\", 1);", csv).message())
        .contains("row 502", "ambiguous");
  }

  @Test
  void aFaultOfTheWholeFileIsReportedOnce() {
    assertThat(Texts.error("const T = " + BY_NUMBER + ";", "x,y\n0,1,2").message())
        .contains("3 cells");
  }

  @Test
  void utf16IsNamedAsTheCause() {
    assertThat(Texts.error("const C = column(\"t.csv\", 0);", "1\0\n\0").message())
        .isEqualTo("t.csv is not UTF-8 text");
  }
}
