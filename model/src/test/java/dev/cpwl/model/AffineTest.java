package dev.cpwl.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class AffineTest {
  private static Affine form(SplittableRandom random) {
    return Affine.of(Stream.generate(() -> number(random)).limit(4).toList(), number(random));
  }

  private static BigFraction number(SplittableRandom random) {
    return BigFraction.of(random.nextInt(-3, 4), random.nextBoolean() ? 3 : -2);
  }

  @Property(tries = 200, seed = "1")
  void arithmeticAgreesWithValues(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Affine a = form(random);
    Affine b = form(random);
    BigFraction factor = number(random);
    List<BigFraction> x = Stream.generate(() -> number(random)).limit(4).toList();
    assertThat(a.minus(b.times(factor)).evaluate(x::get))
        .isEqualTo(a.evaluate(x::get).subtract(factor.multiply(b.evaluate(x::get))));
    assertThat(a.substitute(variable -> b).evaluate(x::get))
        .isEqualTo(a.evaluate(variable -> b.evaluate(x::get)));
    assertThat(a.plus(b).minus(b)).isEqualTo(a).hasSameHashCodeAs(a);
  }

  @Test
  void printsAsItWouldBeTyped() {
    assertThat(
            Affine.of(
                List.of(BigFraction.of(-1), BigFraction.ZERO, BigFraction.of(1, 3)),
                BigFraction.of(-1, 2)))
        .hasToString("-v0 + 1/3*v2 - 0.5");
  }
}
