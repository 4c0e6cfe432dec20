package dev.cpwl.synthesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.Method;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.ProgramPart;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class SynthesisTest {
  private static final String DEAD_ZONE =
      "private function dead(u) = piecewise { u < -1 -> u + 1; u <= 1 -> 0; otherwise -> u - 1 };";

  @Test
  void theFanIsRepaired() {
    Synthesis fan = Programs.synthesize(Programs.FAN, Method.PAPER);
    assertThat(fan.statistics().repairs()).isEqualTo(1);
    assertThat(Programs.network(fan).evaluate(Programs.point(0, -1))).isEqualTo(Programs.point(-1));
  }

  @Test
  void piecewiseBlocksAreListedOneAtATime() {
    String sum =
        IntStream.range(0, 40)
            .mapToObj(i -> "dead(x[" + i + "])")
            .collect(Collectors.joining(" + "));
    Synthesis synthesis =
        Programs.synthesize("function f(x[40]) = " + sum + ";" + DEAD_ZONE, Method.OPTIMIZED);
    assertThat(synthesis.statistics().listing()).isEmpty();
    assertThat(synthesis.statistics().hiddenNeurons()).isLessThanOrEqualTo(82);
    assertThat(Programs.network(synthesis).evaluate(Collections.nCopies(40, BigFraction.of(-3))))
        .isEqualTo(Programs.point(-80));
  }

  @Test
  void aBlockMayReadAnExpressionWithTooManyPieces() {
    String body =
        "function f(x[40]) { let u = sum(abs(x)) - 50; return piecewise { abs(u) <= 1 -> 0; otherwise -> abs(u) - 1 }; }";
    assertThat(
            Programs.synthesize(body, Method.OPTIMIZED)
                .circuit()
                .evaluate(Collections.nCopies(40, BigFraction.ONE)))
        .isEqualTo(Programs.point(9));
  }

  @Test
  void aJumpIsFoundInAnExpressionWithTooManyPieces() {
    assertThatThrownBy(
            () ->
                Programs.synthesize(
                    "function f(x[40]) = sum(abs(x)) + piecewise { x[7] < 2 -> 0; otherwise -> 1 };",
                    Method.OPTIMIZED))
        .hasMessageContaining("a jump of 1")
        .hasMessageContaining("x[7] = 2");
  }

  @Test
  void tooManyPiecesNameTheLimit() {
    assertThatThrownBy(() -> Programs.synthesize("function f(x[40]) = sum(abs(x));", Method.PAPER))
        .hasMessageContaining("--max-pieces");
  }

  @Test
  void anInterruptStopsTheWork() {
    Definition fan = Programs.parse(Programs.FAN);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> Synthesis.of(fan, Settings.DEFAULT))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void theThreadCountChangesNothing() {
    Definition grid = Programs.parse(grid(6));
    Synthesis alone = Synthesis.of(grid, Programs.settings(Method.OPTIMIZED, 1));
    Synthesis shared = Synthesis.of(grid, Programs.settings(Method.OPTIMIZED, 7));
    assertThat(Programs.network(shared)).isEqualTo(Programs.network(alone));
    assertThat(shared.prove(Set.of(ProgramPart.VALUE_TREE)).program().valueTree())
        .isEqualTo(alone.prove(Set.of(ProgramPart.VALUE_TREE)).program().valueTree());
  }

  /** Random heights on a square grid, with each square cut into two triangles. */
  private static String grid(int size) {
    SplittableRandom random = new SplittableRandom(size);
    int[][] h =
        Stream.generate(() -> random.ints(size + 1, 0, 50).toArray())
            .limit(size + 1)
            .toArray(int[][]::new);
    StringBuilder cases = new StringBuilder();
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        String u = "(x - " + i + ")";
        String v = "(y - " + j + ")";
        String format = "0 <= %1$s <= %2$s <= 1 -> %3$d + %4$d * %2$s + %5$d * %1$s;%n";
        cases.append(
            String.format(
                Locale.ROOT,
                format,
                v,
                u,
                h[i][j],
                h[i + 1][j] - h[i][j],
                h[i + 1][j + 1] - h[i + 1][j]));
        cases.append(
            String.format(
                Locale.ROOT,
                format,
                u,
                v,
                h[i][j],
                h[i][j + 1] - h[i][j],
                h[i + 1][j + 1] - h[i][j + 1]));
      }
    }
    return "function f(x, y) { domain 0 <= [x, y] <= "
        + size
        + "; return piecewise {"
        + cases
        + "}; }";
  }
}
