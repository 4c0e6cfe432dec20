package dev.cpwl.codegen.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Precision;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InnerBoxTest {
  /** The polygon of 40 tangents to the unit circle, with its first input in other units. */
  private static Domain disc(double unit) {
    List<Affine> tangents =
        IntStream.range(0, 40)
            .mapToDouble(i -> i * Math.PI / 20)
            .mapToObj(
                angle ->
                    Affine.of(
                        List.of(
                            BigFraction.from(Math.cos(angle) / unit),
                            BigFraction.from(Math.sin(angle))),
                        BigFraction.of(-1)))
            .toList();
    return new Domain(
        tangents,
        List.of(),
        Stream.of(1.01 * unit, 1.01)
            .map(BigFraction::from)
            .map(end -> Interval.of(end.negate(), end))
            .toList());
  }

  @ParameterizedTest
  @CsvSource({"1, DOUBLE", "1e5, FLOAT", "1e-9, DOUBLE"})
  void aDiscGetsNearlyItsInscribedSquare(double unit, Precision precision) {
    InnerBox box = InnerBox.of(disc(unit), precision).orElseThrow();
    double across = Math.max(-box.low(0), box.high(0)) / unit;
    double up = Math.max(-box.low(1), box.high(1));
    assertThat(Math.hypot(across, up)).isLessThan(1 / Math.cos(Math.PI / 40));
    assertThat((box.high(0) - box.low(0)) / unit * (box.high(1) - box.low(1))).isGreaterThan(1.5);
  }

  @Test
  void aUnionGetsNone() {
    Domain disc = disc(1);
    Domain union = new Domain(List.of(), List.of(disc.halfSpaces(), disc.halfSpaces()), disc.box());
    assertThat(InnerBox.of(union, Precision.DOUBLE)).isEmpty();
  }
}
