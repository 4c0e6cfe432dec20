package dev.cpwl.synthesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.Method;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Interpreter;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Chains of {@code let}s, each a small {@code piecewise} of the one before. */
class LongChainTest {
  /** A function of x, in which s0 is a first expression and each link reads the one before as S. */
  private static String chain(String first, String link, int links, String result) {
    return IntStream.rangeClosed(1, links)
        .mapToObj(i -> "let s" + i + " = " + link.replace("S", "s" + (i - 1)) + ";\n")
        .collect(
            Collectors.joining(
                "",
                "function f(x) { domain -10 <= x <= 10; let s0 = " + first + ";\n",
                "return " + result.replace("S", "s" + links) + "; }"));
  }

  private static Network assertCompiles(String text) {
    Synthesis function = Programs.synthesize(text, Method.OPTIMIZED);
    Network network = Programs.network(function);
    for (int x = -10; x <= 10; x += 5) {
      assertThat(Interpreter.evaluate(function.definition().graph(), Programs.point(x)))
          .contains(network.evaluate(Programs.point(x)));
    }
    return network;
  }

  @Test
  void eachLinkHasTheRangeThatTheOneBeforeWasShownToKeep() {
    String link = "piecewise { 0 <= S <= 10 -> 10 - S; -10 <= S <= 0 -> 10 + S; }";
    assertThat(assertCompiles(chain("x", link, 300, "S")).hiddenNeurons()).isEqualTo(2);
  }

  @Test
  void weightsStayShortAlongLinksThatNeverSwitch() {
    String link = "piecewise { S <= 0 -> 0.5 S + 1; otherwise -> 1 - 0.9 S; }";
    assertThat(assertCompiles(chain("abs(x)", link, 700, "S")).layers())
        .flatMap(layer -> layer)
        .allMatch(neuron -> neuron.constant().getDenominator().bitLength() < 1500);
  }

  @Test
  void aJumpAtTheStartIsRefusedUnlessALaterLinkHidesIt() {
    String jump = "piecewise { x <= 0 -> x; otherwise -> x + 1; }";
    String link = "piecewise { S <= 0 -> -S; otherwise -> S; }";
    assertThatThrownBy(() -> Programs.synthesize(chain(jump, link, 40, "S"), Method.OPTIMIZED))
        .hasMessageContaining("a jump of 1 at x = 0");
    assertCompiles(chain(jump, link, 40, "piecewise { x >= 1 -> S; otherwise -> 2; }"));
  }
}
