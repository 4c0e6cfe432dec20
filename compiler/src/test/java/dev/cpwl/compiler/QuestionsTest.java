package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Outside;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** What the commands eval, stats and compare answer, asked of the library. */
class QuestionsTest {
  private static final String ROOF = "function roof(x) { domain -1 <= x <= 3; return 2 - abs(x); }";

  private final List<Diagnostic> heard = new ArrayList<>();
  private final CpwlCompiler compiler = new CpwlCompiler().withWarningListener(heard::add);
  private final CompiledFunction roof = compiler.compile(ROOF);

  private static List<BigFraction> point(int x) {
    return List.of(BigFraction.of(x));
  }

  @Test
  void propertiesAreExact() {
    OutputProperties only = roof.properties().get(0);

    assertThat(only.minimum()).contains(new OutputProperties.Extreme(BigFraction.of(-1), point(3)));
    assertThat(only.maximum()).contains(new OutputProperties.Extreme(BigFraction.of(2), point(0)));
    assertThat(List.of(only.leastSlope(0), only.greatestSlope(0)))
        .containsExactly(BigFraction.of(-1), BigFraction.ONE);
    assertThat(only.isConcave()).isTrue();
    assertThat(only.isConvex()).isFalse();
  }

  @Test
  void aDifferenceHasItsPlaceAndTheDomainsTheirs() {
    Difference difference = roof.compare(compiler.compile("function flat(x) = 2;"));

    assertThat(difference.largest())
        .contains(new Difference.Largest(0, point(3), BigFraction.of(3), Optional.empty()));
    assertThat(difference.outlier().orElseThrow().inFirst()).isFalse();
    assertThat(difference.isWithin(BigFraction.of(3))).isTrue();
    assertThat(difference.isWithin(BigFraction.of(2))).isFalse();
  }

  /** A sum of 30 bumps, no two of which bend at the same place as those for another shift. */
  private static String bumps(String shift) {
    return "function f(x[30]) { domain -1 <= x <= 1; return sum(abs(abs(x - "
        + shift
        + ") - 0.5)); }";
  }

  @Test
  void slopesThatNeedTooManyPiecesAreLeftOut() {
    CompiledFunction norm = compiler.compile("function f(x[40]) = sum(abs(x));");
    OutputProperties only = norm.properties().get(0);

    assertThat(only.minimum().orElseThrow().value()).isEqualTo(BigFraction.ZERO);
    assertThat(only.maximum()).isEmpty();
    assertThatThrownBy(only::isConvex).hasMessageContaining("[piece-limit]");
    assertThat(Summary.toJson(List.of(norm.summaryWithProperties()))).contains("\"convex\": null");
    assertThat(heard).singleElement().asString().contains("slopes", "left out");
  }

  @Test
  void aDifferenceIsShownEvenIfItsMaximumIsTooMuchWork() {
    CpwlCompiler hasty = compiler.withMaxPieces(10);
    Difference difference =
        hasty.compile(bumps("0")).compare(hasty.compile(bumps("0.1")), BigFraction.ONE);

    assertThat(difference.isExact()).isFalse();
    assertThat(difference.largest().orElseThrow().size()).isGreaterThan(BigFraction.ONE);
    assertThat(difference.bound().orElseThrow()).isGreaterThanOrEqualTo(BigFraction.of(3));
    assertThat(difference.describe(BigFraction.ONE))
        .startsWith("different: the largest difference found is");
  }

  @Test
  void aComparisonThatRunsOutOfTimeGivesItsBounds() {
    CompiledFunction first = compiler.withTimeLimit(Duration.ofSeconds(2)).compile(bumps("0"));
    CompiledFunction second = compiler.compile(bumps("0.1"));

    assertThatThrownBy(() -> first.compare(second, BigFraction.of(3)))
        .hasMessageContainingAll("[time-limit]", "the largest difference found is");
  }

  @Test
  void neuronsThatAreNeverOnAreKeptOnlyToExtrapolate() {
    String text =
        "function f(x[12]) { domain -1 <= x <= 2; return sum(relu(x)) + relu(relu(x[0]) - x[0] - 1.5); }";
    CompiledFunction extrapolating = compiler.withOutside(Outside.EXTRAPOLATE).compile(text);
    double[] outside = new double[12];
    outside[0] = -5;

    assertThat(compiler.compile(text).statistics().hiddenNeurons()).isEqualTo(12);
    assertThat(extrapolating.evaluator().evaluate(outside)).containsExactly(3.5);
  }

  @Test
  void theListenerHearsOfPointsOutsideTheDomain() throws IOException {
    assertThat(roof.valueAt(point(1))).contains(point(1));
    assertThat(heard).isEmpty();

    StringWriter results = new StringWriter();
    roof.evaluateTable(
        new ByteArrayInputStream("x\n0.5\n4\n".getBytes(StandardCharsets.UTF_8)), "t.csv", results);
    roof.valueAt(point(4));

    assertThat(results.toString()).startsWith("roof\n1.5\n");
    assertThat(heard)
        .map(Diagnostic::code)
        .containsExactly(Code.OUTSIDE_DOMAIN, Code.OUTSIDE_DOMAIN);
  }

  @Test
  void aStartedClockIsSharedAndOtherwiseEachStepHasItsOwn() throws InterruptedException {
    CpwlCompiler limited = compiler.withTimeLimit(Duration.ofSeconds(1));
    CpwlCompiler started = limited.withClockStarted();
    CompiledFunction earlier = limited.compile(ROOF);
    Thread.sleep(1050);

    assertThat(earlier.valueAt(point(0))).contains(point(2));
    assertThatThrownBy(() -> started.compile(ROOF)).hasMessageContaining("[time-limit]");
  }
}
