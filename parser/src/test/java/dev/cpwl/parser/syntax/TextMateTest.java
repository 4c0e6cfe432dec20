package dev.cpwl.parser.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.grammar.CpwlParser;
import dev.cpwl.model.ir.Source;
import dev.cpwl.parser.syntax.TextMate.Mark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The editors' grammar cuts text into the compiler's tokens, and gives each its kind. */
class TextMateTest {
  private final TextMate grammar = new TextMate(Path.of("../editors/vscode/cpwl.tmLanguage.json"));

  TextMateTest() throws IOException {}

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("../examples"))) {
      return files.filter(file -> file.toString().endsWith(".cpwl")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void anExample(Path file) throws IOException {
    aText(Files.readString(file));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const a = [12, 0.5, .5, 5., 1e-3, 1E\u22123, 11_600, 2e, 2x1, 2let_, 1.e5];",
        "const \u00e9t\u00e9 = x\u00b7y \u00d7 \uD835\uDC65 \u2212 e\u0301 / order + notes - domains;",
        "function f(x) = piecewise { !(x \u2264 1) && x == 2 || not x \u2265 3 or x<-1 \u2192 0; otherwise -> undefined };",
        "/**/ const /* \"a\n// */ s = \"// # /*\"; # const \"\n/** const\n */ const t = s; // /*\nconst u = t;",
        "function f(cracks) { cracks 1e-3;\n  cracks [1, 2]; let c = cracks; return\n cracks - 1; }",
        "import \"a.cpwl\" as a; import \"a.cpwl\" as as with (R = 20%, S = 1.5 %);\ninline function f(x) = [u: a.g(x).net, v: 1];",
        "assert f(1) == 2; assert forall (a, x[2]) a > 0 -> f(a) < 1;\n  assert (1 < 2);",
        "const import = 2; private function assert(inline) = import * inline + with(as == 1) + forall(asserts);",
      })
  void aText(String text) {
    Tokens tokens = new Tokens(new Source("f.cpwl", text));
    List<Mark> expected =
        Stream.generate(tokens::nextToken)
            .takeWhile(token -> token.getType() != Token.EOF)
            .filter(token -> token.getStopIndex() >= token.getStartIndex())
            .map(token -> new Mark(kindOf(token), token.getText()))
            .toList();
    assertThat(
            grammar.marks(text).stream()
                .filter(mark -> !mark.scope().startsWith("comment"))
                .map(mark -> new Mark(kindOf(mark), mark.text())))
        .isNotEmpty()
        .containsExactlyElementsOf(expected);
  }

  @Test
  void theBuiltInFunctionsOfTheManualStandOut() throws IOException {
    String manual = Files.readString(Path.of("../docs/language.md"));
    String values = manual.substring(manual.indexOf("## Values"), manual.indexOf("## Conditions"));
    List<String> calls =
        Pattern.compile("`([a-z]+\\()")
            .matcher(values)
            .results()
            .map(call -> call.group(1))
            .toList();
    assertThat(calls)
        .contains("grid(", "max(")
        .allSatisfy(
            call ->
                assertThat(grammar.marks(call).get(0).scope()).isEqualTo("support.function.cpwl"));
    assertThat(grammar.marks("maximum(grid)"))
        .map(Mark::scope)
        .doesNotContain("support.function.cpwl");
  }

  private static String kindOf(Token token) {
    return switch (token.getType()) {
      case CpwlParser.NUMBER, CpwlParser.PERCENTAGE -> "constant";
      case CpwlParser.STRING -> "string";
      case CpwlParser.NAME, CpwlParser.LABEL -> "name";
      default -> ".,;(){}[]".contains(token.getText()) ? "punctuation" : "keyword";
    };
  }

  private static String kindOf(Mark mark) {
    String root = mark.scope().substring(0, mark.scope().indexOf('.'));
    return switch (root) {
      case "support", "entity", "variable" -> "name";
      case "storage" -> "keyword";
      default -> root;
    };
  }
}
