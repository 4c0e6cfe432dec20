package dev.cpwl.codegen.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DistinctRowsTest {
  @Test
  void rowsShareANumberOnlyIfTheirBitsAgree() {
    DistinctRows rows = new DistinctRows();
    Stream<double[]> given =
        Stream.of(
            new double[] {0.25, 0.0},
            new double[] {0.5, 0.0},
            new double[] {0.25, -0.0},
            new double[] {0.5, 0.0});

    assertThat(given.map(rows::number)).containsExactly(0, 1, 2, 1);
    assertThat(rows.flat()).containsExactly(0.25, 0.0, 0.5, 0.0, 0.25, -0.0);
  }
}
