package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.ir.Definition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which values keep their elements' names. The messages are in errors/names.txt. */
class NamedVectorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          slip(x)                                         | tax net | 2 8
          12 slip(x / 2) + [1, 1]                         | tax net | 13 49
          max(slip(x), 3) - slip(0)                       | tax net | 3 8
          twice(slip(x))                                  | tax net | 4 16
          piecewise { x < 0 -> 0; otherwise -> slip(x) }  | tax net | 2 8
          [only: x,]                                      | only    | 10
          [[0, 1], [1, 0]] * slip(x)                      | f[0] f[1] | 8 2
          [slip(x).net, slip(x)[1], 2 C.b, (2 * C).a]     | f[0] f[1] f[2] f[3] | 8 8 4 2
          piecewise { otherwise -> slip(x) }.tax          | f       | 2
          """)
  void namesFollowTheirElements(String value, String names, String expected) {
    Definition function =
        Texts.definition(
            """
            const C = [a: 1, b: 2];
            private function slip(pay) = [tax: 20% * pay, net: 80% * pay];
            private function twice(v[2]) = 2v;
            function f(x) =
            """
                + value
                + ";");
    assertThat(function.signature().outputNames()).containsExactly(names.split(" "));
    assertThat(Texts.evaluate(function, "10")).isEqualTo(expected);
  }
}
