package dev.cpwl.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluatorTest {
  private final Evaluator adder = new Adder();

  @ParameterizedTest
  @CsvSource({"0, 0", "7, 7", "0, 1", "0, 4096", "1, 4098", "13, 20000"})
  void parallelBatchVisitsEachRowInRangeOnce(int from, int to) {
    double[][] x = {IntStream.range(0, 20_000).mapToDouble(row -> row + 1).toArray()};
    double[][] y = new double[1][20_000];

    adder.evaluateParallel(x, y, from, to);

    assertThat(y[0])
        .containsExactly(
            IntStream.range(0, 20_000)
                .mapToDouble(row -> from <= row && row < to ? row + 1 : 0)
                .toArray());
  }

  @ParameterizedTest
  @CsvSource({"-1, 10", "5, 4", "0, 20001"})
  void rowsOutOfRangeThrowBeforeAnythingIsWritten(int from, int to) {
    double[][] x = new double[1][30_000];
    double[][] y = new double[1][20_000];
    Arrays.fill(x[0], 1);

    assertThatThrownBy(() -> adder.evaluateParallel(x, y, from, to))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(y[0]).containsOnly(0);
  }

  @Test
  void aMissingColumnThrows() {
    assertThatThrownBy(() -> adder.evaluateParallel(new double[0][], new double[1][1], 0, 1))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("x has 0 columns, not 1");
  }

  @Test
  void evaluateGivesTheOutputs() {
    assertThat(adder.evaluate(3)).containsExactly(3);
  }

  @Test
  void classFilesAreForJava8() throws IOException {
    try (DataInputStream file =
        new DataInputStream(Evaluator.class.getResourceAsStream("Evaluator.class"))) {
      file.skipNBytes(6);
      assertThat(file.readUnsignedShort()).isEqualTo(52);
    }
  }

  /** Adds its input to its output, so that a row that is visited twice shows. */
  private record Adder() implements Evaluator {
    @Override
    public List<String> inputNames() {
      return List.of("x");
    }

    @Override
    public int inputs() {
      return 1;
    }

    @Override
    public int outputs() {
      return 1;
    }

    @Override
    public void evaluateInto(double[] x, double[] y) {
      y[0] += x[0];
    }

    @Override
    public void evaluateBatch(double[][] x, double[][] y, int from, int to) {
      for (int row = from; row < to; row++) {
        y[0][row] += x[0][row];
      }
    }

    @Override
    public boolean inDomain(double[] x) {
      return true;
    }
  }
}
