package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Source;
import dev.cpwl.parser.input.DataFiles;
import java.util.concurrent.CancellationException;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each form of the language evaluates to. */
class LanguageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '$',
      quoteCharacter = '`',
      textBlock =
          """
          0.1 + 0.2 - 0.3 + .5 + 5. + 1E+3 + 11_600 + 1e-3  $ 0 0  $ 12605.501
          2x - 3(y + 1) + 2 abs(y)                          $ 5 -2 $ 17
          - -x - -+2y                                       $ 1 3  $ 7
          x / 2 / 4 * 3 - y - 1                             $ 8 1  $ 1
          (1/2)*x + 1/(2) * y                               $ 1 1  $ 1
          2·x − 1e−1 × y                                    $ 1 10 $ 1
          [x, y,] + 1                                       $ 1 2  $ 2 3
          [1, 2] * x                                        $ 3 0  $ 3 6
          [[1, 2], [3, 4]] * [x, y]                         $ 1 -1 $ -1 -1
          [[1, 2], [3, 4]] * [[0, 1], [1, 0]] * [x, y]      $ 1 0  $ 2 4
          (2 * [[1, 2], [3, 4]] - 1)[1][2 - 1] * x          $ 1 0  $ 7
          max([x, y], 0, [1, -5])                           $ -1 -2 $ 1 0
          [max([x, y]), min([x, y]), sum([x, y]), max(x)]   $ 1 2  $ 2 1 3 1
          relu([x, y]) + clamp([x, y], -1, [1, 2])          $ -3 5 $ -1 7
          clamp(x, 2, 1)                                    $ 0 0  $ 1
          dot([x, y], [2, 3]) - dot([1, 1], [x, y])         $ 1 1  $ 3
          max(x + 1, x + 2, -1, -3) * max(2, 3)             $ -9 0 $ -3
          interpolate([x, y, 0.5], [0, 1, 1, 3], [0, 2, 2, 3]) $ -1 4 $ 0 3 1
          extrapolate([x, y, 2], [3, 1, 0], [3, 2, 0])      $ -1 5 $ -2 4 2.5
          interpolate(x, [1], [7])                          $ 3 0  $ 7
          interpolate([x, y, 1], [0, 1, 1, 2], [0, 1, 2, 3]) $ 1 9 $ 1 3 1
          interpolate([x, y, 1], [2, 1, 1, 0], [3, 2, 1, 0]) $ 1 0.5 $ 2 0.5 2
          piecewise { x <= 1 -> 1; x <= 2 -> 2 }            $ 1 0  $ 1
          piecewise { x < 1 -> 1; x ≥ 2 → 2 }               $ 1 0  $ undefined
          piecewise { 0 <= [x, y] <= 1 -> 1; otherwise -> [x, y] } $ 1 0 $ 1 1
          piecewise { not [x, y] <= 1 -> 1; otherwise -> 0 } $ 0 2 $ 1
          piecewise { x > 0 or y > 0 and not x == y -> 1; otherwise -> 0 } $ 1 1 $ 1
          piecewise { (x > 0 || y > 0) && !(x == y) -> 1; otherwise -> 0 } $ 1 1 $ 0
          piecewise { (x + 1) * 2 > (3) -> [1, 2]; otherwise -> 0 }[1] - 1 $ 1 0 $ 1
          piecewise { x < 0 -> piecewise { y < 9 -> 1 } -x < 1 -> 2 }     $ 5 0 $ 2
          piecewise { x < 0 -> piecewise { y < 9 -> 1 } [x] < 9 -> 2 }    $ 5 0 $ 2
          piecewise { x > 0 -> piecewise { y < 9 -> 1 } - x; x < 1 -> 2 } $ 5 0 $ -4
          piecewise { 0 > piecewise { y < 9 -> 1 } - x -> 3; x < 9 -> 2 } $ 5 0 $ 3
          """)
  void anExpressionHasItsValue(String expression, String point, String expected) {
    Definition function = Texts.definition("function f(x, y) = " + expression + ";");
    assertThat(Texts.evaluate(function, point)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "function f(x) = K * g(x); const K = J + 1; const J = 1; private function g(x) = x;",
        "function f(x) { let y = x; let z = y + y; return z }",
        "function f(x) = piecewise { otherwise -> 2x }",
        "const N = 1; function f(x[N]) { return 2 x[0]; };",
        "private function max(a) = 2a; function f(x) = max(x);",
        "const x = 5; function f(x) = 2x;",
        "private function g(a) = a; function f(min) { let g = g(min); return 2g; }",
        "private function scale(k, x) = k * x; function f(x) = scale(2, x);",
        "private function g(x) = piecewise { x < 0 -> 2 - x; x > 0 -> 2 }; function f(x) = g(0) * x;",
        "private function two() = 2; function f(long) = two() * long;",
        "function f(\u00e9) = 2 e\u0301 + 0 * \u00e9;",
        "function f(\uD835\uDC65) = /* \uD83D\uDE00 */ 2\uD835\uDC65;",
        "\uFEFF# a\rfunction\u00a0f(x) // b\r\n= /**/ 2x /***/; // c",
      })
  void declarationsWorkTogether(String source) {
    assertThat(Texts.evaluate(Texts.definition(source), "3")).isEqualTo("6");
  }

  @Test
  void theSignatureHoldsWhatACallerSees() {
    Definition function =
        Texts.definition(
            """
            package com.acme.domain;
            /** Not this one. */
            const K = 1;
            /**
             * The bill.
             *
             *   In euros.
             */
            // A remark.
            function bill(a, x[2]) { domain 0 < a and x <= K; tolerance 1 / 8; return [a]; }
            """);
    Signature signature = function.signature();
    assertThat(signature.packageName()).isEqualTo("com.acme.domain");
    assertThat(signature.doc()).isEqualTo("The bill.\n\n  In euros.");
    assertThat(signature.inputNames()).containsExactly("a", "x[0]", "x[1]");
    assertThat(signature.outputNames()).containsExactly("bill[0]");
    assertThat(function.halfSpaces())
        .map(Affine::toString)
        .containsExactly("-v0", "v1 - 1", "v2 - 1");
    assertThat(function.domainSpan().text()).isEqualTo("domain 0 < a and x <= K;");
    assertThat(function.tolerance()).isEqualTo(BigFraction.of(1, 8));
  }

  @Test
  void publicFunctionsComeInSourceOrder() {
    Parsed parsed =
        Texts.parse("function a(x) = c(x); private function b(x) = x; function c(x) = b(x);", "");
    assertThat(parsed.definitions()).map(each -> each.signature().name()).containsExactly("a", "c");
  }

  @Test
  void columnsCountCodePoints() {
    assertThat(Texts.error("function f(\uD835\uDC65) = \uD835\uDC65 + y;", "").column())
        .isEqualTo(21);
  }

  @Test
  void aSourceWithoutDataFilesReadsNone() {
    Source source = new Source("f.cpwl", "const W = matrix(\"w.csv\");");
    assertThatThrownBy(() -> Parser.parse(source, DataFiles.NONE))
        .hasMessageContaining("f.cpwl:1:18: error: this source may not read files");
  }

  @Test
  void anInterruptedThreadStopsParsing() {
    String source = "function f(x) = x" + " + x".repeat(1_000_000) + ";";
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> Texts.parse(source, "")).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }
}
