package dev.cpwl.synthesis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Method;
import dev.cpwl.model.Network;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BalancingTest {
  @Test
  void scatteredSitesGiveWeightsThatASolverCanUse() {
    SplittableRandom random = new SplittableRandom(1);
    String text =
        "function f(x, y) = scattered(x, %s, y, %s, %s);"
            .formatted(column(random), column(random), column(random));
    Synthesis function =
        Synthesis.of(Programs.parse(text), Settings.DEFAULT.withMaxLayers(OptionalInt.of(3)));
    Network network = Programs.network(function);
    assertThat(weights(network)).allSatisfy(weight -> assertThat(weight).isBetween(1e-8, 1e3));
    List<BigFraction> point = List.of(BigFraction.of(1, 3), BigFraction.of(4, 7));
    assertThat(network.evaluate(point)).isEqualTo(function.circuit().evaluate(point));
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void eachMethodIsScaledAndKeepsItsWidths(Method method) {
    Synthesis function =
        Programs.synthesize("function f(x, y) = 1e12 * max(x, y, x + y - 1);", method);
    Network network = Programs.network(function);
    assertThat(weights(network)).allSatisfy(weight -> assertThat(weight).isLessThan(1e8));
    assertThat(network.hiddenNeurons()).isEqualTo(function.statistics().hiddenNeurons());
    assertThat(network.evaluate(Programs.point(2, 3)))
        .containsExactly(BigFraction.of(4_000_000_000_000L));
  }

  @Test
  void aTariffKeepsTheWeightsOfItsSource() {
    String text = "function tax(x) = 0.2 relu(x - 12000) + 0.25 relu(x - 125000);";
    assertThat(weights(Programs.network(Programs.synthesize(text, Method.OPTIMIZED))))
        .containsExactlyInAnyOrder(1.0, 1.0, 0.2, 0.25);
  }

  @Test
  void aFarKinkStaysWithinTheRangeOfAFloat() {
    String text = "function f(x, y) = 1e20 * relu(x + y - 1e30);";
    assertThat(Programs.network(Programs.synthesize(text, Method.OPTIMIZED)).layers().get(0))
        .extracting(Affine::constant)
        .allSatisfy(bias -> assertThat(bias.floatValue()).isFinite());
  }

  private static String column(SplittableRandom random) {
    return random
        .doubles(200)
        .mapToObj(value -> String.format(Locale.ROOT, "%.6f", value))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private static List<Double> weights(Network network) {
    return network.layers().stream()
        .flatMap(List::stream)
        .flatMapToDouble(BalancingTest::sizes)
        .boxed()
        .toList();
  }

  private static DoubleStream sizes(Affine neuron) {
    return IntStream.range(0, neuron.size())
        .mapToDouble(term -> Math.abs(neuron.weight(term).doubleValue()));
  }
}
