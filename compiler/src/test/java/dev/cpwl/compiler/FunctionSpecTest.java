package dev.cpwl.compiler;

import static dev.cpwl.compiler.CpwlCompilerTest.refusal;
import static dev.cpwl.compiler.Expression.input;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.Code;
import dev.cpwl.runtime.Evaluator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class FunctionSpecTest {
  /** The halves of the plane below and above the line x = y. */
  private static final double[][][] A = {{{1, -1}}, {{-1, 1}}};

  private static final double[][] B = {{0}, {0}};

  private final CpwlCompiler compiler = new CpwlCompiler();

  private List<BigFraction> valueOf(FunctionSpec function, long... point) {
    return compiler
        .compile(function)
        .network()
        .evaluate(Arrays.stream(point).mapToObj(BigFraction::of).toList());
  }

  /** Expressions that reuse one another, beside their values at one point. */
  @Property(tries = 40, seed = "1")
  void expressionsHaveTheValuesOfTheirArithmetic(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long[] point = random.longs(2, -9, 10).toArray();
    List<Expression> expressions =
        new ArrayList<>(List.of(input(0), Expression.affine(new double[] {2, -1}, 3)));
    List<Long> values = new ArrayList<>(List.of(point[0], 2 * point[0] - point[1] + 3));
    for (int size = 2; size < 12; size++) {
      int i = random.nextInt(size);
      int j = random.nextInt(size);
      Expression a = expressions.get(i);
      Expression b = expressions.get(j);
      long u = values.get(i);
      long v = values.get(j);
      int kind = random.nextInt(5);
      expressions.add(
          List.of(
                  a.plus(b),
                  a.minus(b),
                  a.times(-2).plus(1),
                  Expression.max(a, b),
                  Expression.min(a, b))
              .get(kind));
      values.add(List.of(u + v, u - v, 1 - 2 * u, Math.max(u, v), Math.min(u, v)).get(kind));
    }

    assertThat(valueOf(FunctionSpec.of("f", 2, expressions.toArray(new Expression[0])), point))
        .isEqualTo(values.stream().map(BigFraction::of).toList());
  }

  @Test
  void longChainsAndDoublingSumsAreLoweredOnce() {
    Expression chain = Expression.max(input(0), Expression.constant(0));
    for (int i = 0; i < 100_000; i++) {
      chain = chain.plus(0.1);
    }
    for (int i = 0; i < 60; i++) {
      chain = chain.plus(chain);
    }

    assertThat(valueOf(FunctionSpec.of("f", 1, chain), 1))
        .containsExactly(BigFraction.of(2).pow(60).multiply(10_001));
  }

  @Test
  void regionsAreProvedAsCasesAre() {
    double[][][] f = {{{0, 0.1}}, {{0.1, 0}}};
    FunctionSpec joined = FunctionSpec.ofRegions("f", 2, A, B, f, new double[][] {{0}, {0}});
    FunctionSpec apart = FunctionSpec.ofRegions("f", 2, A, B, f, new double[][] {{0}, {1e-9}});

    assertThat(valueOf(joined, 3, 1)).containsExactly(BigFraction.of(3, 10));
    assertThatThrownBy(() -> compiler.compile(apart))
        .hasMessageContainingAll("<f>:", "region 1", "[jump]");
    assertThat(compiler.compile(apart.withTolerance(1e-8)).statistics().errorBound())
        .isBetween(1e-10, 1e-8);
  }

  @Test
  void regionsCoverTheDomainOrAreIt() {
    FunctionSpec half =
        FunctionSpec.ofRegions(
                "f",
                1,
                new double[][][] {{{1}}},
                new double[][] {{2}},
                new double[][][] {{{1}}},
                new double[][] {{0}})
            .withInputNames("speed");

    assertThat(refusal(() -> compiler.compile(half))).containsExactly(Code.GAP);
    for (FunctionSpec limited :
        List.of(
            half.withUndefinedElsewhere(),
            half.withDomain(new double[][] {{1}}, new double[] {2}))) {
      Evaluator evaluator = compiler.compile(limited).evaluator();
      assertThat(evaluator.inputNames()).containsExactly("speed");
      assertThat(evaluator.inDomain(new double[] {2})).isTrue();
      assertThat(evaluator.inDomain(new double[] {2.1})).isFalse();
    }
  }

  @Property(tries = 40, seed = "2")
  void probingFindsShortCoefficientsExactly(@ForAll long seed) {
    long[] c = new SplittableRandom(seed).longs(4, -9999, 10_000).toArray();
    ToDoubleFunction<double[]> box =
        x ->
            c[0] / 1000.0 * x[0]
                + c[1] / 3.0 * x[1]
                + c[2] / 100.0
                + c[3] / 1000.0 * Math.abs(x[0] - x[1]);

    assertThat(valueOf(FunctionSpec.ofPieces("f", 2, A, B, box), 1000, 3000))
        .containsExactly(BigFraction.of(c[2], 100).add(c[0] + 1000 * c[1] + 2 * c[3]));
  }

  @Test
  void probingRefusesWhatItCanSeeIsWrong() {
    Function<ToDoubleFunction<double[]>, List<Code>> refusalOf =
        box -> refusal(() -> compiler.compile(FunctionSpec.ofPieces("f", 2, A, B, box)));
    FunctionSpec flat =
        FunctionSpec.ofPieces(
            "f", 1, new double[][][] {{{1}, {-1}}}, new double[][] {{0, 0}}, x -> 0);

    assertThat(refusalOf.apply(x -> x[0] * x[0])).containsOnly(Code.NOT_LINEAR);
    assertThat(refusalOf.apply(x -> Double.NaN)).containsOnly(Code.NUMBER_RANGE);
    assertThat(refusalOf.apply(x -> x[0] < x[1] ? 0 : 1)).containsOnly(Code.JUMP);
    assertThat(refusal(() -> compiler.compile(flat))).containsOnly(Code.BAD_DOMAIN);
  }

  @Test
  void aCallersMistakeNamesTheArgument() {
    assertThatThrownBy(() -> FunctionSpec.of("f", 1, input(1))).hasMessage("input 1 is read, of 1");
    assertThatThrownBy(() -> FunctionSpec.of("a b", 1, input(0)))
        .hasMessageContaining("'a b' is not a name");
    assertThatThrownBy(() -> FunctionSpec.ofPieces("f", 3, A, B, x -> 0))
        .hasMessage("a[0][0] has length 2, not 3");
    assertThatThrownBy(() -> Expression.constant(Double.NaN))
        .hasMessage("NaN is not a finite number");
  }
}
