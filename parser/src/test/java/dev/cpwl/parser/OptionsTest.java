package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.Affine;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.parser.input.Overrides;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is given beside a file: new values for its constants, and a narrower domain. */
class OptionsTest {
  private static final String SOURCE =
      """
      const RATE = 2;
      const TWICE = 2 RATE;
      const DATA = "missing.csv";
      function f(x, v[2]) = TWICE * x + column(DATA, "y")[1];
      """;

  private static Parsed parse(String name, String value) {
    Overrides values = new Overrides(Map.of("DATA", "t.csv", name, value), true);
    return Texts.parse(SOURCE, "x,y\n0,10\n1,20\n", values);
  }

  private static Definition narrow(String condition) {
    Parsed file = parse("RATE", "3");
    return Parser.narrow(file.definitions().get(0), condition, file.constants());
  }

  @Test
  void aNewValueReachesAllThatDependsOnIt() {
    assertThat(Texts.evaluate(parse("RATE", "1/4").definitions().get(0), "2 0 0")).isEqualTo("21");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      RATES | 1     | did you mean 'RATE'?
      f     | 1     | the file has no const 'f'
      RATE  | ``    | the value is empty
      RATE  | 0,5   | a number has no comma in it
      RATE  | 1; 2  | expected the end of the text
      RATE  | TWICE | depends on itself
      """)
  void aBadValueIsNamed(String name, String value, String message) {
    assertThatThrownBy(() -> parse(name, value))
        .isInstanceOf(CpwlException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aDomainMayUseVectorsAndConstants() {
    assertThat(narrow("x <= TWICE and -1 <= v").halfSpaces())
        .map(Affine::toString)
        .containsExactly("v0 - 6", "-v1 - 1", "-v2 - 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      y <= 1           | the function's inputs are 'x', 'v[2]'
      x < 0 or x > 1   | a domain is convex
      abs(x) <= 1      | only sums of the inputs
      x >= 0, v[0] < 1 | a comma does not join conditions
      5                | is not a condition
      ``               | expected a value
      """)
  void aBadDomainIsNamed(String condition, String message) {
    assertThatThrownBy(() -> narrow(condition))
        .hasMessageStartingWith("--domain")
        .hasMessageContaining(message);
  }
}
