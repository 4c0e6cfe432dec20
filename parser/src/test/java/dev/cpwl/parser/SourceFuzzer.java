package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interpreter;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** A Jazzer target: any text is either refused with a message or gives a graph that evaluates. */
public final class SourceFuzzer {
  private SourceFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    List<Definition> functions;
    try {
      functions =
          Texts.parse(new String(input, StandardCharsets.UTF_8), "x,y\n0,1\n2,3\n").definitions();
    } catch (CpwlException refusal) {
      assertThat(refusal.diagnostics()).anyMatch(Diagnostic::isError);
      return;
    }
    for (Definition function : functions) {
      Graph graph = function.graph();
      for (int signal = graph.inputs(); signal < graph.signals(); signal++) {
        assertThat(
                graph.formsOf(graph.node(signal)).flatMapToInt(Affine::variables).max().orElse(0))
            .isLessThan(signal);
      }
      Interpreter.evaluate(graph, Collections.nCopies(graph.inputs(), BigFraction.ONE))
          .ifPresent(outputs -> assertThat(outputs).hasSize(function.signature().outputs()));
    }
  }
}
