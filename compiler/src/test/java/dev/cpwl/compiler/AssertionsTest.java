package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AssertionsTest {
  private static final String FUNCTIONS =
      """
      function tax(pay) = brackets(pay, [0, 100, 500], [0%, 20%, 40%]);
      function slip(pay) = [tax: tax(pay), net: pay - tax(pay)];
      function root(x) { domain x >= 0; return min(x, 1 + x/2); }
      function corner(x, y) = piecewise {
        0 <= x <= 2 and 0 <= y <= 1 -> x;
        0 <= x <= 1 and 1 <= y <= 2 -> x + y - 1;
        otherwise -> undefined;
      };
      private function size(x) = piecewise { x < 0 -> -x; x > 0 -> x; };
      private function torn(x) = piecewise { x < 0 -> 0; x > 0 -> 1; };
      private function step(x) = piecewise { x <= 1 -> 0; otherwise -> 5; };
      private function guarded(x) = piecewise { x >= 0 -> root(x); otherwise -> 0; };
      private function half(x) { domain x >= 0; return x/2; }
      """;

  private final CpwlCompiler compiler = new CpwlCompiler();

  private static List<Diagnostic> errors(Runnable work) {
    return assertThrows(CpwlException.class, work::run).diagnostics();
  }

  private Diagnostic failure(String assertion) {
    List<Diagnostic> errors =
        errors(compiler.parse(FUNCTIONS + "assert " + assertion + ";")::proveAssertions);
    assertThat(errors).hasSize(1);
    return errors.get(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tax(600) == 120 and slip(600) == [120, 480]",
        "forall (p) slip(p).tax + slip(p).net == p",
        "forall (a, b) a < b -> slip(a).net < slip(b).net",
        "forall (x) x >= 1 -> root(x) <= root(1) * x",
        "forall (x) x >= 0 and root(x) >= 2 -> x >= 2",
        "forall (x) size(x) == abs(x)",
        "forall (x) step(x) >= root(clamp(x, 0, 4)) - 1",
        "forall (x) guarded(x) >= 0",
        "forall (x, y) not (x == y) -> abs(x - y) > 0",
        "forall (x, y) 0 <= [x, y] <= 2 and (x <= 1 or y <= 1) -> 0 <= corner(x, y) <= 2",
        "forall (v[3]) v[2] == 0 and sum(v) == 1 -> max(v) >= 1/2"
      })
  void aTrueAssertionIsProvedAndItsOppositeIsNot(String assertion) {
    compiler.parse(FUNCTIONS + "assert " + assertion + ";").proveAssertions();

    String opposite = assertion.replaceFirst("^(.*-> |forall \\(.*?\\) |)(.*)", "$1not ($2)");
    assertThat(failure(opposite).message()).startsWith("the assertion fails");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tax(600) == 120.01                     | ASSERTION | fails: the left side is 120 and the right side is 120.01
          forall (p) p == 50 -> slip(p) > [-1, 50] | ASSERTION | at p = 50: in element net, the left side is 50 and
          forall (x) 3x == 1 -> x < 0.33333333333333333333 | ASSERTION | which differ by 3.33e-21
          forall (x) x == 1 + 1e-20 -> x <= 0    | ASSERTION | at x = 1.00000000000000000001:
          forall (x) 5 <= x <= 4 -> x < 0        | ASSERTION | no point meets the premise
          forall (p) tax(p) < 0 -> p == 0        | ASSERTION | no point meets the premise
          root(-1) == -1                         | OUTSIDE_DOMAIN | leaves the domain
          forall (x) x < 0 or root(x) >= 0       | OUTSIDE_DOMAIN | at x = -
          forall (x) root(x) <= 1 -> x <= 1      | OUTSIDE_DOMAIN | at x = -
          forall (x) x >= 0 -> half(x - 1e-9) > -1 | OUTSIDE_DOMAIN | at x = 0
          forall (x) 0 <= x <= 2 -> corner(x, x) >= 0 | OUTSIDE_DOMAIN | leaves the domain
          torn(0) == 0                           | GAP | no case gives a value
          forall (x) x <= 0 -> torn(x) == 0      | GAP | at x = 0
          """)
  void aFailureNamesItsCause(String assertion, Code code, String says) {
    Diagnostic error = failure(assertion);
    assertThat(error.code()).isEqualTo(code);
    assertThat(error.message()).contains(says);
  }

  @Test
  void everyAlternativeThatFailsIsShownWithThePoint() {
    Diagnostic error = failure("forall (p) p == 105 -> tax(p) == 0 or tax(p) > 2");

    assertThat(error.witness()).containsExactly(BigFraction.of(105));
    assertThat(error.notes())
        .containsExactly("note: for 'tax(p) > 2', the left side is 1 and the right side is 2");
  }

  @Test
  void everyWayToCompileReportsAllFailures() {
    CpwlFile file = compiler.parse(FUNCTIONS + "assert tax(0) == 1;\nassert root(0) == 1;");

    assertThat(errors(file::compileAll)).extracting(Diagnostic::line).containsExactly(14, 15);
    assertThat(errors(() -> file.compile("corner"))).hasSize(2);
    assertThat(errors(compiler.parse("assert 1 > 2;")::compileAll)).hasSize(1);
    assertThat(file.withoutAssertions().compile("tax").evaluator().evaluate(0)).containsExactly(0);
  }

  @Test
  void replacedConstantsAndANarrowedDomainCount() {
    String text = "const K = 1; function f(x) = K * abs(x); assert forall (x) f(x) >= x;";

    assertThat(errors(() -> compiler.withConstant("K", "0.5").compile(text)))
        .extracting(Diagnostic::code)
        .containsExactly(Code.ASSERTION);
    assertThat(errors(() -> compiler.withDomain("x <= 9").compile(text)))
        .extracting(Diagnostic::code)
        .containsExactly(Code.OUTSIDE_DOMAIN);
  }

  @Test
  void theCodeAndTheReportListTheAssertionsAboutTheirFunctionAsText() {
    String text =
        """
        function f(x) = abs(x);
        function g(x) = x;
        private function twice(x) = 2 f(x);
        assert forall (x) x < 1 && x > 0 // */ <script>
            -> twice(x) /* \\u000a */ > 0;
        assert g(1) == 1;
        """;
    CpwlFile file = compiler.parse(text);
    String escaped = "forall (x) x &lt; 1 &amp;&amp; x &gt; 0 -&gt; twice(x) &gt; 0";

    assertThat(file.compile("f").javaSource().text())
        .contains("<li>Proved assertion: " + escaped + "\n")
        .doesNotContain("g(1)");
    assertThat(file.report("f").html()).contains(escaped).doesNotContain("g(1)");
    assertThat(compiler.withTarget(Target.C).parse(text).compile("g").code().files().get("g.h"))
        .contains("Proved assertion: g(1) == 1");
  }

  @Test
  void theReportShowsAFailureAndClaimsNothing() {
    HtmlReport report = compiler.parse("function f(x) = abs(x); assert f(1) == 2;").report();

    assertThat(report.isProved()).isFalse();
    assertThat(report.html()).contains("the assertion fails").doesNotContain("Proved assertions");
  }

  @Test
  void eachImportIsCalledWithItsOwnConstants(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("rule.cpwl"),
        """
        const RATE = 2;
        function f(x) = piecewise { x <= 0 -> 0; otherwise -> RATE * x; };
        assert f(1) == 2;
        """);
    String text =
        """
        import "rule.cpwl" as now;
        import "rule.cpwl" as next with (RATE = 3);
        assert forall (x) x > 0 -> next.f(x) %s now.f(x);
        """;
    CpwlFile file = compiler.parse(text.formatted(">"), folder);

    assertThat(file.compileAll()).isEmpty();
    assertThat(file.assertions()).hasSize(2).startsWith("f(1) == 2");
    assertThat(errors(compiler.parse(text.formatted("=="), folder)::compileAll)).hasSize(1);
  }
}
