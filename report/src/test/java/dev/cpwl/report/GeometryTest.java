package dev.cpwl.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Polyline;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class GeometryTest {
  private static final Slice PLANE = new Slice(List.of(0.0, 0.0), 0, 1);

  private static Section cell(SliceForm... halfSpaces) {
    return new Section(List.of(halfSpaces), List.of());
  }

  @Test
  void aBoundedDomainFillsTheWindow() {
    Section triangle =
        cell(new SliceForm(-1, 0, 1), new SliceForm(0, -1, 2), new SliceForm(1, 1, -7));
    Window window = Window.of(PLANE, List.of(triangle), List.of());
    assertThat(
            DoubleStream.of(
                    window.across().low(),
                    window.across().high(),
                    window.up().low(),
                    window.up().high())
                .toArray())
        .containsExactly(new double[] {1, 5, 2, 6}, within(1e-12));
    assertThat(window.partial()).isFalse();
  }

  @Test
  void onlyTheUnboundedSidesGetAMargin() {
    SliceForm floor = new SliceForm(0, -1, 0);
    SliceForm ceiling = new SliceForm(0, 1, -1);
    Section left = cell(floor, ceiling, new SliceForm(-1, 0, 0), new SliceForm(1, 0, -10));
    Section right = cell(floor, ceiling, new SliceForm(-1, 0, 10));
    Window window = Window.of(PLANE, List.of(left, right), List.of());
    assertThat(List.of(window.across().low(), window.across().high()))
        .allSatisfy(end -> assertThat(Math.abs(end - 6)).isEqualTo(6));
    assertThat(window.up().length()).isEqualTo(1);
    assertThat(window.partial()).isTrue();
  }

  @Property(tries = 300, seed = "6")
  void ticksAreFewRoundAndInRange(@ForAll long seed) {
    Random random = new Random(seed);
    double low = random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
    AxisRange range =
        AxisRange.around(DoubleStream.of(low, low + Math.pow(10, random.nextDouble(-30, 30))));
    List<BigDecimal> ticks = range.ticks(8);
    assertThat(ticks).hasSizeBetween(3, 9).doesNotHaveDuplicates();
    assertThat(ticks)
        .allSatisfy(
            tick -> assertThat(range.fraction(tick.doubleValue())).isBetween(-0.001, 1.001));
    assertThat(ticks.get(1).subtract(ticks.get(0)).stripTrailingZeros().unscaledValue().intValue())
        .isIn(1, 2, 5);
  }

  @Test
  void thinningKeepsOneSpikeAmongAHundredThousandPoints() {
    List<PicturePoint> stroke =
        IntStream.range(0, 100_000)
            .mapToObj(i -> new PicturePoint(i, i == 31_415 ? 9 : i % 2))
            .toList();
    assertThat(Trace.thinned(stroke, new AxisRange(0, 100_000), 900))
        .hasSizeLessThanOrEqualTo(3600)
        .contains(new PicturePoint(31_415, 9))
        .isSortedAccordingTo(Comparator.comparingDouble(PicturePoint::x));
  }

  @Property(tries = 50, seed = "6")
  void samplesAgreeWithTheExactCircuit(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<BigFraction> number = () -> BigFraction.of(random.nextInt(-12, 13), 4);
    Polyline line =
        new Polyline(
            List.of(BigFraction.of(-1), BigFraction.of(2)),
            List.of(number.get(), number.get()),
            number.get(),
            number.get());
    List<Affine> forms =
        Stream.generate(() -> Affine.of(List.of(number.get(), number.get()), number.get()))
            .limit(3)
            .toList();
    Circuit circuit =
        new Circuit(
            2,
            List.of(
                new Extremum(Extremum.Kind.MAX, forms),
                new Extremum(Extremum.Kind.MIN, forms),
                new Curve(Affine.ofVariable(2).plus(Affine.ofVariable(3)), line)),
            List.of(Affine.ofVariable(4)));
    List<BigFraction> point = List.of(number.get(), number.get());
    assertThat(
            new Sampler(circuit)
                .evaluate(point.stream().mapToDouble(BigFraction::doubleValue).toArray())[0])
        .isCloseTo(circuit.evaluate(point).get(0).doubleValue(), within(1e-12));
  }
}
