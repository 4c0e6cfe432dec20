package dev.cpwl.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosticTest {
  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void pointsAtItsPlaceWithAnyLineEnd(String end) {
    String text = "one" + end + "θ = bad;" + end;
    Span span = new Span(new Source("f.cpwl", text), text.indexOf("bad"), text.indexOf(';'));
    assertThat(Diagnostic.error(Code.UNKNOWN_NAME, span, "what?").withRemedy("say good"))
        .hasToString(
            "f.cpwl:2:5: error: what? [unknown-name]\n  θ = bad;\n      ^^^\n  help: say good");
  }

  @Test
  void showsOnlyTheNeighbourhoodOfALongLine() {
    Span span = new Span(new Source("f.cpwl", "a".repeat(500) + "X" + "b".repeat(500)), 500, 501);
    List<String> lines = span.excerpt();
    assertThat(lines.get(0)).startsWith("...a").endsWith("b...").hasSizeLessThan(160);
    assertThat(lines.get(1).indexOf('^')).isEqualTo(lines.get(0).indexOf('X'));
  }
}
