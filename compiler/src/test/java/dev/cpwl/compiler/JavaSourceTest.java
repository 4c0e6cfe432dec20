package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What of a source shows in its class. */
class JavaSourceTest {
  private static String classOf(String text) {
    return new CpwlCompiler().parse(text).compile("f").javaSource().text();
  }

  @Test
  void localsAreNamedAfterTheLetsThatTheyHold() {
    String text =
        """
        private function over(x) { let inner = relu(x - 1); let only = abs(inner - 5); return only; }
        function f(a, v[2]) {
          let lean = piecewise { a < v[0] -> a; otherwise -> 2a - v[0]; };
          let h = relu(v - 1);
          let long = max(h[0], a);
          let unused = relu(a + 7);
          return 2 lean + over(v[1]) + abs(long);
        }
        """;
    assertThat(classOf(text))
        .contains(
            "double v1 = v[1];",
            "double lean = Math.max(2.0 * a - v0, a);",
            "double h_1 = Math.max(v1 - 1.0, 0.0);",
            "double only = Math.abs(h_1 - 5.0);",
            "double long_ = Math.max(h_0, a);")
        .doesNotContain("inner", "unused");
  }

  @Test
  void aBracketIsFoundInTheCurveThatAFunctionOfOneInputBecomes() {
    String text =
        """
        function f(kwh) {
          let almost = relu(kwh - 401);
          let middle = relu(min(kwh, 400) - 100);
          let high = relu(kwh - 400);
          let bill = 5 + 0.12 min(kwh, 100) + 0.2 middle + 0.3 high;
          return bill;
        }
        """;
    assertThat(classOf(text))
        .contains(
            "double middle = Math.min(Math.max(kwh, 100.0), 400.0) - 100.0;",
            "double high = Math.max(kwh, 400.0) - 400.0;",
            "return bill;")
        .doesNotContain("almost");
  }

  @Test
  void aClassImportsTheNameThatAnotherInItsPackageHides(@TempDir Path folder) {
    String size = "package p; function f(x) = abs(x);";
    CpwlCompiler compiler = new CpwlCompiler();
    assertThat(classOf(size)).doesNotContain("import");
    assertThat(classOf(size + "function math(x) = x;"))
        .contains("p;\n\nimport java.lang.Math;\n\n/**");

    compiler.compile("package p; function double(x) = 2x;").javaSource().writeTo(folder);

    assertThat(compiler.compile(size).javaSource().writeTo(folder))
        .content()
        .contains("import java.lang.Double;");
  }
}
