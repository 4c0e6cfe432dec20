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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvalCommandTest {
  private Path source;

  @BeforeEach
  void writeSource(@TempDir Path folder) throws IOException {
    source =
        Files.writeString(
            folder.resolve("f.cpwl"),
            "function f(a, x[1]) { domain a <= 1/3; return [3a, max(x[0], 0)]; }");
  }

  private Run points(String table, Object... flags) {
    Stream<Object> words = Stream.of("eval", source, "--points", "-");
    return Run.withInput(table, Stream.concat(words, Stream.of(flags)).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0.1,2 | 0.3,2",
        "-1,-2 | -3,0",
        "x[0] = 1/3, a = 1/3 | 1,0.33333333333333333",
        "0,1e400 | 0,1e400"
      })
  void aPointIsEvaluatedExactly(String point, String outputs) {
    assertThat(Run.cpwl("eval", source, "--at", point)).isEqualTo(new Run(0, outputs + "\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1 | give 2 numbers, not 1",
        "1,two | is not a number",
        "1,1/0 | 1/0",
        "1,1e999999999 | exponent",
        "1,a=2 | is given twice",
        "b=1,2 | not among the inputs"
      })
  void aMistypedPointIsWrongUsage(String point, String message) {
    Run run = Run.cpwl("eval", source, "--at", point);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith("cpwl: --at: ").contains(message);
  }

  @Test
  void aPointOutsideTheDomainIsSaidToBe() {
    Run run = Run.cpwl("eval", source, "--at", "0.34,0");

    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("warning: a = 0.34, x[0] = 0 is outside the domain of 'f'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a,x[0]\n0.25,2\n-1,-1\n",
        "\uFEFFX[0];note;A\r\n2;\"b;c\";0,25\r\n\r\n-1;=1+1;-1\r\n",
        "0.25,2\n-1,-1"
      })
  void aTableGivesARowPerRow(String table) {
    assertThat(points(table)).isEqualTo(new Run(0, "f[0],f[1]\n0.75,2\n-3,0\n", ""));
  }

  @Test
  void aFirstRowWithoutItsNumbersIsNamed() {
    Run run = points("customer,a,x[0]\nAda,,\nBo,0,1\n");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("row 2, column 'a': the cell is empty");
  }

  @Test
  void theDecimalMarkMayBeStated() {
    String table = "a\tx[0]\n0\t950\n0\t1.200\n";

    assertThat(points(table).err()).contains("row 3", "ambiguous", "--decimal-mark");
    assertThat(points(table, "--decimal-mark", ",").out()).endsWith("0,1200\n");
    assertThat(points(table, "--decimal-mark", ".").out()).endsWith("0,1.2\n");
    assertThat(points(table, "--decimal-mark", ";").status()).isEqualTo(2);
  }

  @Test
  void keptCellsStayText() {
    String table = "@id;a;x[0];note\n007;-0,5;1;\"say \"\"hi\"\"\"\n=1+1;0;2\n";

    assertThat(points(table, "--keep").out())
        .isEqualTo(
            """
            '@id,a,x[0],note,f[0],f[1]
            007,"-0,5",1,"say ""hi""\",-1.5,1
            '=1+1,0,2,,0,2
            """);
  }

  @Test
  void keptColumnsAlwaysHaveNames() {
    assertThat(points("0,2\n", "--keep").out()).isEqualTo("a,x[0],f[0],f[1]\n0,2,0,2\n");
    assertThat(points("who,Ada,Bo\na,0,-1\nx[0],1,2\n", "--keep").out())
        .isEqualTo("who,a,x[0],f[0],f[1]\nAda,0,1,0,1\nBo,-1,2,-3,2\n");
  }

  @Test
  void textThatWasNotDecodedIsNotKept() {
    assertThat(points("who,a,x[0]\nM\uFFFDller,0,1\n", "--keep").err())
        .contains("row 2 is not UTF-8");
  }

  @Test
  void rowsOutsideTheDomainAreCounted() {
    Run run = points("a,x[0]\n0,0\n1,5\n2,0\n");

    assertThat(run.out()).hasLineCount(4);
    assertThat(run.err())
        .contains("2 of 3 points are outside the domain", "point 2: a = 1, x[0] = 5");
  }

  @Test
  void aBadCellEndsTheOutputAtItsRow() {
    Run run = points("a,x[0]\n0,1\n0,oops\n0,3\n");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEqualTo("f[0],f[1]\n0,1\n");
    assertThat(run.err()).contains("row 3", "'oops'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,y\n1,2\n", "1,2,3\n", ""})
  void aTableWithoutTheInputsPrintsNothing(String table) {
    Run run = points(table);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("[csv]");
  }
}
