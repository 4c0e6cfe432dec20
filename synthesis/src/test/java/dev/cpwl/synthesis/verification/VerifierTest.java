package dev.cpwl.synthesis.verification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Progress;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Implication;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.Programs;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerifierTest {
  private static final Condition CUBE = cube(4);

  private final Verifier verifier = new Verifier(Budget.UNLIMITED);

  private static Condition cube(int inputs) {
    Interval side = Interval.of(BigFraction.of(-1), BigFraction.ONE);
    return Condition.inside(
        IntStream.range(0, inputs)
            .boxed()
            .flatMap(axis -> side.halfSpacesOf(Affine.ofVariable(axis)).stream())
            .toList());
  }

  /** A seeded network with two hidden layers, each neuron of which is scaled and scaled back. */
  private static Affine network(GraphBuilder builder, int width, BigFraction scale) {
    SplittableRandom random = new SplittableRandom(7);
    Function<List<Affine>, Affine> sum =
        terms -> {
          Affine.Sum total = Affine.sum().add(BigFraction.of(random.nextInt(-30, 31), 100));
          terms.forEach(term -> total.add(BigFraction.of(random.nextInt(-99, 100), 100), term));
          return total.build();
        };
    UnaryOperator<List<Affine>> layer =
        terms ->
            Stream.generate(() -> builder.relu(sum.apply(terms).times(scale)))
                .limit(width)
                .map(neuron -> neuron.times(scale.reciprocal()))
                .toList();
    return sum.apply(layer.apply(layer.apply(builder.inputs())));
  }

  private static Graph network() {
    GraphBuilder builder = new GraphBuilder(4);
    return builder.graph(List.of(network(builder, 12, BigFraction.ONE)));
  }

  private static Maximum maximize(Verifier verifier, Graph graph, Condition domain) {
    return verifier.maximize(graph, domain, graph.outputs().get(0), BigFraction.ZERO);
  }

  /** The claim that a function is never above 0. */
  private static Implication neverPositive(String text) {
    Graph graph = Programs.parse(text).graph();
    return new Implication(graph, Condition.ALWAYS, Condition.inside(graph.outputs()));
  }

  @Test
  void givesTheSameResultOnAnyNumberOfThreads() {
    for (long limit : new long[] {100, Long.MAX_VALUE}) {
      Maximum alone = maximize(new Verifier(new Budget(1, Progress.NONE), limit), network(), CUBE);

      assertThat(maximize(new Verifier(new Budget(4, Progress.NONE), limit), network(), CUBE))
          .isEqualTo(alone);
    }
  }

  @Test
  void aLimitLeavesBoundsOnBothSidesOfTheMaximum() {
    Graph graph = network();
    BigFraction top = maximize(verifier, graph, CUBE).bound().orElseThrow();
    Verifier hasty = new Verifier(Budget.UNLIMITED, 3);
    Condition atMostZero = Condition.inside(List.of(graph.outputs().get(0).plus(top.negate())));

    Maximum stopped = maximize(hasty, graph, CUBE);
    Verdict verdict = hasty.prove(new Implication(graph, CUBE, atMostZero));

    assertThat(stopped.status()).isEqualTo(Maximum.Status.STOPPED);
    assertThat(stopped.best().orElseThrow().value()).isLessThanOrEqualTo(top);
    assertThat(stopped.bound().orElseThrow()).isGreaterThan(top);
    assertThat(((Verdict.Undecided) verdict).excess()).isPositive().isFinite();
  }

  @Test
  void aGapEndsTheSearchWithinThatOfTheMaximum() {
    Graph graph = network();
    BigFraction gap = BigFraction.of(1, 10);

    Maximum near = verifier.maximize(graph, CUBE, graph.outputs().get(0), gap);

    assertThat(near.bound()).contains(near.best().orElseThrow().value().add(gap));
    assertThat(maximize(verifier, graph, CUBE).bound().orElseThrow())
        .isBetween(near.best().get().value(), near.bound().get());
  }

  @Test
  void anInterruptIsNeverAPass() {
    Implication claim = neverPositive("function f(x) = min(x, 0);");
    Thread.currentThread().interrupt();

    Verdict verdict = verifier.prove(claim);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(verdict).isEqualTo(new Verdict.Undecided(0, 0, Double.POSITIVE_INFINITY));
  }

  @Test
  void aRescaledNetworkEqualsItsOriginalWithNoBranching() {
    GraphBuilder builder = new GraphBuilder(4);
    Affine difference =
        network(builder, 12, BigFraction.ONE).minus(network(builder, 12, BigFraction.of(3, 7)));
    Condition equal = Condition.inside(List.of(difference, difference.negate()));

    assertThat(
            new Verifier(Budget.UNLIMITED, 2)
                .prove(Implication.of(builder, CUBE, equal, List.of())))
        .isInstanceOf(Verdict.Holds.class);
  }

  @Test
  void aCounterexampleHasShortNumbers() {
    Implication claim = neverPositive("function f(x, y) = 0.04 - abs(x - 123.456) - relu(3 - y);");

    assertThat(verifier.prove(claim))
        .isEqualTo(
            new Verdict.Counterexample(List.of(BigFraction.of(12_346, 100), BigFraction.of(3))));
  }

  @Test
  void aPointWithNoValueIsACounterexample() {
    Implication claim = neverPositive("function f(x) = piecewise { x < 2 -> -1; x > 2 -> -1 };");

    assertThat(verifier.prove(claim)).isEqualTo(new Verdict.Counterexample(Programs.point(2)));
  }

  @Test
  void aSupremumAtAJumpIsBoundedThoughNotAttained() {
    String text = "function f(x) = piecewise { x < 1 -> x; x >= 2 -> -x };";
    Graph graph = Programs.parse(text).graph();

    Maximum maximum = maximize(verifier, graph, Condition.ALWAYS);

    assertThat(maximum.status()).isEqualTo(Maximum.Status.PROVED);
    assertThat(maximum.bound()).contains(BigFraction.ONE);
    assertThat(maximum.best().orElseThrow().value()).isLessThan(BigFraction.ONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e-200", "1e200"})
  void decidesTiesAtScalesThatDoublesCannotBound(String scale) {
    String text = "function f(x) = %1$s * (relu(x) - relu(x - 1)) - %1$s;".formatted(scale);
    Implication claim = neverPositive(text);
    Condition negative = new Condition.Below(claim.graph().outputs().get(0), true);

    assertThat(verifier.prove(claim)).isInstanceOf(Verdict.Holds.class);
    assertThat(verifier.prove(new Implication(claim.graph(), cube(1), negative)))
        .isEqualTo(new Verdict.Counterexample(Programs.point(1)));
  }
}
