package dev.cpwl.codegen;

import static dev.cpwl.codegen.Sample.form;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Form;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.DomainTest;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.PlaneTree;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The generated {@code inDomain}, which the bytecode must match. */
class InDomainTest {
  private static Predicate<double[]> test(Sample sample, boolean floats) {
    CodeOptions options = Compiled.options(Form.AUTO, floats);
    Compiled compiled = new Compiled(sample, options);
    Predicate<double[]> bytecode = floats ? compiled::inDomain : sample.loaded(options)::inDomain;
    return x -> {
      assertThat(bytecode.test(x)).isEqualTo(compiled.inDomain(x));
      return compiled.inDomain(x);
    };
  }

  private static Sample on(
      int inputs, List<Affine> halfSpaces, PlaneTree<List<List<Affine>>> root) {
    return Sample.of(new Circuit(inputs, List.of(), List.of(Affine.ZERO)))
        .on(new Domain(halfSpaces, List.of(), Collections.nCopies(inputs, Interval.ALL)), root);
  }

  @ParameterizedTest
  @CsvSource({"2, false", "2, true", "40, false"})
  void halfSpacesHoldTheRoundingsOfTheirPoints(int inputs, boolean floats) {
    List<Affine> halfSpaces =
        List.of(
            form("1", "0", "-0.1"), form("0", "-1", "-0.3"), form("1e300", "1e300", "-0.3e300"));
    Predicate<double[]> whole = test(on(inputs, halfSpaces, DomainTest.EVERYWHERE), floats);
    BiPredicate<Double, Double> holds =
        (x, y) -> whole.test(Arrays.copyOf(new double[] {x, y}, inputs));
    assertThat(holds.test(0.1, 0.2)).isTrue();
    assertThat(holds.test(-1e30, -0.3)).isTrue();
    assertThat(holds.test(floats ? Math.nextUp(0.1f) : Math.nextUp(0.1), 0.0)).isFalse();
    assertThat(holds.test(0.1, 0.2 + (floats ? 1e-6 : 1e-13))).isFalse();
    assertThat(holds.test(Double.NaN, 0.0)).isFalse();
    assertThat(holds.test(Double.NEGATIVE_INFINITY, 0.0)).isFalse();
  }

  /** Squares along a line: those at 0, 1, 2 , then a gap, and so on. */
  @ParameterizedTest
  @ValueSource(ints = {6, 300})
  void regionsHoldTheirBordersAndNotTheirGaps(int count) {
    List<List<Affine>> regions =
        IntStream.range(0, count)
            .map(InDomainTest::start)
            .mapToObj(
                x ->
                    List.of(
                        form("-2", "0", "" + 2 * x),
                        form("1", "0", "-" + (x + 1)),
                        form("0", "1", "-1")))
            .toList();
    Predicate<double[]> holds =
        test(on(2, List.of(form("0", "-1", "0")), split(regions, 0, count)), false);
    for (int region = 0; region < count; region++) {
      double x = start(region);
      assertThat(holds)
          .accepts(new double[] {x, 0}, new double[] {x + 0.5, 1}, new double[] {x + 1, 0.5});
      assertThat(holds)
          .rejects(
              new double[] {x + 0.5, 1.001},
              new double[] {x + 0.5, -1e-9},
              new double[] {x, Double.NaN});
      assertThat(holds.test(new double[] {x + 1.5, 0.5})).isEqualTo(region % 3 != 2);
    }
  }

  private static int start(int region) {
    return region + region / 3;
  }

  private static PlaneTree<List<List<Affine>>> split(List<List<Affine>> regions, int from, int to) {
    int middle = (from + to) / 2;
    return to - from == 1
        ? new PlaneTree.Leaf<>(regions.subList(from, to))
        : new PlaneTree.Split<>(
            form("1", "0", "" + -start(middle)),
            split(regions, from, middle),
            split(regions, middle, to));
  }
}
