package dev.cpwl.codegen;

import static dev.cpwl.codegen.Sample.form;
import static dev.cpwl.codegen.Sample.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Form;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.runtime.Evaluator;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Plans against exact arithmetic, on the inputs that make floating point cancel. */
class AccuracyTest {
  private static double at(Sample sample, Form form, double... x) {
    double[] y = new double[sample.signature().outputs()];
    sample.loaded(Compiled.options(form, false)).evaluateInto(x, y);
    return y[0];
  }

  private static Polyline level(List<String> xs, List<String> ys) {
    return new Polyline(
        xs.stream().map(Sample::number).toList(),
        ys.stream().map(Sample::number).toList(),
        BigFraction.ZERO,
        BigFraction.ZERO);
  }

  @Property(seed = "1", tries = 300)
  void theRoundingBoundHoldsForDoubles(
      @ForAll long seed, @ForAll @IntRange(min = -12, max = 12) int exponent) {
    checkRoundingBound(new Random(seed), exponent, Precision.DOUBLE);
  }

  /** Only javac makes code for floats, so there are fewer tries. */
  @Property(seed = "1", tries = 30)
  void theRoundingBoundHoldsForFloats(
      @ForAll long seed, @ForAll @IntRange(min = -12, max = 12) int exponent) {
    checkRoundingBound(new Random(seed), exponent, Precision.FLOAT);
  }

  private static void checkRoundingBound(Random random, int exponent, Precision precision) {
    double reach = precision.round(Math.pow(10, exponent));
    Sample sample = Samples.nested(3, random.nextInt(12), 2, true, random).within(-reach, reach);
    CodeOptions options = CodeOptions.of(Form.AUTO, precision, Outside.NAN);
    UnaryOperator<double[]> code =
        precision == Precision.FLOAT
            ? new Compiled(sample, options)::evaluate
            : sample.loaded(options)::evaluate;
    double bound = sample.planned(options).roundingBound().orElseThrow();
    for (int i = 0; i < 20; i++) {
      double[] x = random.doubles(3, -reach, reach).map(precision::round).toArray();
      assertThat(sample.error(x, code.apply(x))).isLessThanOrEqualTo(bound);
    }
    assertThat(bound).isLessThan(Math.max(1, reach) * (precision == Precision.FLOAT ? 1 : 1e-8));
  }

  @Property(seed = "2", tries = 300)
  void curvesAreAccurateAtAnyScaleAndDistance(
      @ForAll long seed,
      @ForAll @IntRange(min = -14, max = 12) int scale,
      @ForAll @IntRange(max = 12) int distance,
      @ForAll boolean search) {
    Random random = new Random(seed);
    Polyline unit = Samples.line(2 + random.nextInt(search ? 40 : 4), random);
    BigFraction offset = number(random.nextInt(3) - 1 + "e" + distance);
    List<BigFraction> xs =
        unit.xs().stream().map(x -> x.multiply(number("1e" + scale)).add(offset)).toList();
    Sample sample = Sample.of(new Polyline(xs, unit.ys(), BigFraction.ZERO, BigFraction.ZERO));
    Evaluator code =
        sample.loaded(
            CodeOptions.of(search ? Form.TREE : Form.AUTO, Precision.DOUBLE, Outside.EXTRAPOLATE));
    double[] y = new double[1];
    for (int point = 0; point < xs.size(); point++) {
      double near = xs.get(point).doubleValue();
      double between = (near + xs.get(Math.max(0, point - 1)).doubleValue()) / 2;
      for (double x : new double[] {Math.nextUp(near), Math.nextDown(near), between, -1e30}) {
        if (xs.stream().anyMatch(knot -> knot.doubleValue() == x)) {
          continue;
        }
        code.evaluateInto(new double[] {x}, y);
        assertThat(y).containsExactly(sample.exact(new double[] {x}), within(1e-10));
      }
    }
  }

  @Property(seed = "3", tries = 100)
  void kinksFarFromZeroDoNotCancel(
      @ForAll long seed, @ForAll @IntRange(min = 6, max = 12) int far, @ForAll boolean confined) {
    Random random = new Random(seed);
    // Two far inputs may cancel in an affine map that also holds near 0, unless the domain rules
    // that out.
    List<BigFraction> centre =
        List.of(number("1.7e" + far), number("0"), number(confined ? "-3e" + far : "1"));
    GraphBuilder builder = new GraphBuilder(3);
    List<Affine> moved =
        IntStream.range(0, 3)
            .mapToObj(i -> Affine.ofVariable(i).plus(centre.get(i).negate()))
            .toList();
    Circuit near = Samples.lattice(3, 12, 6, 3, random).circuit();
    Sample sample = Sample.of(builder.circuit(builder.apply(near, moved)));
    if (confined) {
      List<Interval> box = centre.stream().map(c -> Interval.of(c.subtract(9), c.add(9))).toList();
      sample = sample.on(new Domain(List.of(), List.of(), box), sample.regionTree());
    }
    double[] x = centre.stream().mapToDouble(c -> c.doubleValue() + random.nextDouble()).toArray();
    assertThat(at(sample, Form.AUTO, x)).isCloseTo(sample.exact(x)[0], within(1e-11));
  }

  @Test
  void aLargeIntermediateValueIsMeasuredFromItsZero() {
    GraphBuilder builder = new GraphBuilder(2);
    Affine later = builder.extremum(Extremum.Kind.MAX, Samples.inputs(2));
    Affine hours = later.plus(number("-1700000000")).times(BigFraction.of(1, 3600));
    Sample sample = Sample.of(builder.circuit(List.of(hours)));
    assertThat(at(sample, Form.AUTO, 1_700_000_001, 0)).isEqualTo(1 / 3600.0);
  }

  @Test
  void aTreeMeasuresItsMapsFromTheOrigin() {
    Sample sample = Samples.searched(3, "1700000000.25");
    double[] x = {1_700_000_001, 1_699_999_999.5, 1_700_000_000.5};
    assertThat(at(sample, Form.TREE, x)).isCloseTo(0.175, within(1e-15));
  }

  @Test
  void aTableGivesItsOwnValuesAtItsPoints() {
    List<String> xs = List.of("0.1", "0.3", "0.7", "1.9");
    List<String> ys = List.of("0.397", "0.277", "5.1", "-0.17");
    for (int i = 0; i < xs.size(); i++) {
      assertThat(at(Sample.of(level(xs, ys)), Form.TREE, Double.parseDouble(xs.get(i))))
          .isEqualTo(Double.parseDouble(ys.get(i)));
    }
  }

  @Test
  void levelEndsStayLevelAtInfinity() {
    Sample ramp = Sample.of(level(List.of("0", "1e-12"), List.of("2", "3")));
    for (Form form : List.of(Form.FUSED, Form.TREE)) {
      assertThat(at(ramp, form, Double.NEGATIVE_INFINITY)).isEqualTo(2);
      assertThat(at(ramp, form, Double.POSITIVE_INFINITY)).isEqualTo(3);
    }
  }

  @Test
  void pointsSpacedByRatioNeedOneProbe() {
    List<BigFraction> xs =
        IntStream.range(0, 2000).mapToObj(i -> BigFraction.from(0.01 * Math.pow(1.01, i))).toList();
    Sample sample = Sample.of(new Polyline(xs, xs, BigFraction.ZERO, BigFraction.ZERO));
    Plan plan =
        sample
            .planned(CodeOptions.of(Form.AUTO, Precision.DOUBLE, Outside.EXTRAPOLATE))
            .plan()
            .orElseThrow();
    assertThat(plan.tables().get(0).buckets().probes()).isEqualTo(1);
  }

  @Test
  void aNumberOutOfRangeIsRefused() {
    Sample sample = Sample.of(new Circuit(1, List.of(), List.of(form("1e60", "0"))));
    assertThat(at(sample, Form.AUTO, 2)).isEqualTo(2e60);
    assertThatThrownBy(() -> sample.printed(Compiled.options(Form.AUTO, true)))
        .hasMessageContaining("1e60, which is too large for a float [number-range]");
  }
}
