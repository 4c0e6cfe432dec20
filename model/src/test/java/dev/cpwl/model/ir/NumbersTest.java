package dev.cpwl.model.ir;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
  @Property(tries = 500, seed = "1")
  void aDoubleReadsBackFromItsText(@ForAll long bits) {
    double value = Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L) + 0.0;
    assertThat(Double.valueOf(Numbers.format(value))).isEqualTo(Double.valueOf(value));
  }

  @ParameterizedTest
  @CsvSource({
    "1,10,0.1",
    "1,-3,-1/3",
    "1200,1,1200",
    "1,1000000,1e-6",
    "1,30000001,3.3333332222222259e-8"
  })
  void fractionsAreShownPlainly(int numerator, int denominator, String text) {
    assertThat(Numbers.format(BigFraction.of(numerator, denominator))).isEqualTo(text);
  }

  @Test
  void directedRoundingBracketsANumber() {
    assertThat(Numbers.roundUp(BigFraction.of(1, 10))).isEqualTo(0.1);
    assertThat(Numbers.roundDown(BigFraction.of(1, 10))).isEqualTo(Math.nextDown(0.1));
    assertThat(Numbers.roundUp(BigFraction.of(10).pow(-400))).isEqualTo(Double.MIN_VALUE);
    assertThat(Numbers.roundDown(BigFraction.of(10).pow(400))).isEqualTo(Double.MAX_VALUE);
  }
}
