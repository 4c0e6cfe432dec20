package dev.cpwl.tests.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.compiler.JavaSource;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.runtime.DecimalEvaluator;
import dev.cpwl.runtime.Jacobian;
import java.io.IOException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.tools.ToolProvider;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The methods on {@code BigDecimal}, through javac, against the exact interpreter. */
class DecimalTest {
  private static final CpwlCompiler COMPILER = new CpwlCompiler().withDecimal(true);
  private static final String PARTIAL =
      "function f(x) = piecewise { 0 <= x <= 1 -> 3 x; otherwise -> undefined; };";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "function exact(x) = x;",
        "function fraction(x) = interpolate(x, [-3, 0, 1/3, 4], [0.1, 1/7, 0, 2.5]);",
        "function big_decimal(x[3]) = [max(x) / 3 - min(x[0], 0.7 x[1]) / 7, abs(x[2] - 1/9), 2];",
        "function f(x, y) = grid(x, [-1, 0, 3], y / 3, [-1, 0.5], [[1, 2], [0.3, -4], [1/3, 9]]);",
        """
        function f(x, y) {
          tolerance 0.1;
          return abs(piecewise {
            x < 1 and not y > 9 or y > 9 and x < 1 -> y / 3;
            x <= 2 -> y / 3 + x - 0.99;
            otherwise -> y / 3 + 1;
          });
        }
        """
      })
  void theExactValueIsRoundedOnce(String text) throws IOException, ReflectiveOperationException {
    CompiledFunction function = COMPILER.compile(text);
    Method into =
        load(function)
            .getMethod(
                "evaluateInto",
                BigDecimal[].class,
                BigDecimal[].class,
                int.class,
                RoundingMode.class);
    DecimalEvaluator inMemory = new CpwlCompiler().compile(text).decimalEvaluator();
    Random random = new Random(1);
    BigDecimal[] x = new BigDecimal[function.inputNames().size()];
    BigDecimal[] y = new BigDecimal[function.outputNames().size()];
    BigDecimal[] same = new BigDecimal[y.length];
    for (int trial = 0; trial < 500; trial++) {
      int digits = random.nextInt(4);
      int reach = 5 * (int) Math.pow(10, digits);
      Arrays.setAll(x, i -> BigDecimal.valueOf(random.nextInt(-reach, reach), digits));
      int scale = trial % 7 == 0 ? 30 : trial % 4;
      RoundingMode rounding = RoundingMode.values()[random.nextInt(7)];
      into.invoke(null, x, y, scale, rounding);
      List<BigFraction> exact =
          Interpreter.evaluate(
                  function.synthesis().definition().graph(),
                  Arrays.stream(x).map(Numbers::of).toList())
              .orElseThrow();
      assertThat(y)
          .as(Arrays.toString(x))
          .containsExactlyElementsOf(
              exact.stream().map(value -> value.bigDecimalValue(scale, rounding)).toList());
      inMemory.evaluateInto(x, same, scale, rounding);
      assertThat(same).isEqualTo(y);
    }
  }

  @ParameterizedTest
  @EnumSource(Outside.class)
  void inMemoryCracksAndTheOutsideGetTheSameDigitsAndSlopes(Outside outside)
      throws IOException, ReflectiveOperationException {
    String text =
        """
        function f(x, y) {
          domain -2 <= x <= 3 and y <= 1;
          tolerance 0.02;
          let step = piecewise { x <= 1 -> x / 3; x >= 1.01 -> 0.335; };
          return [near: step, exact: abs(x - y) / 7];
        }
        """;
    CpwlCompiler plain = new CpwlCompiler().withOutside(outside);
    Class<?> type = load(plain.withDecimal(true).withJacobian(true).compile(text));
    DecimalEvaluator decimals = plain.compile(text).decimalEvaluator();
    Jacobian jacobian = plain.compile(text).jacobian();
    for (String at : List.of("-9", "-2", "0.5", "1", "1.005", "1.01", "3", "3.0001")) {
      BigDecimal[] x = {new BigDecimal(at), new BigDecimal("0.5")};
      double[] point = {x[0].doubleValue(), 0.5};
      double[][] slopes = new double[2][4];
      jacobian.jacobianInto(point, slopes[0]);
      type.getMethod("jacobianInto", double[].class, double[].class).invoke(null, point, slopes[1]);
      assertThat(slopes[0]).isEqualTo(slopes[1]);
      BigDecimal[] y = new BigDecimal[2];
      if (Double.isNaN(slopes[0][0])) {
        assertThatThrownBy(() -> decimals.evaluateInto(x, y, 30, RoundingMode.UP))
            .isInstanceOf(ArithmeticException.class);
        continue;
      }
      decimals.evaluateInto(x, y, 30, RoundingMode.UP);
      for (int k = 0; k < y.length; k++) {
        Method alone =
            type.getMethod(
                k == 0 ? "near" : "exact",
                BigDecimal.class,
                BigDecimal.class,
                int.class,
                RoundingMode.class);
        assertThat(alone.invoke(null, x[0], x[1], 30, RoundingMode.UP)).as(at).isEqualTo(y[k]);
      }
    }
  }

  @Test
  void aHalfCentIsRoundedAsTheCallerSays() throws IOException, ReflectiveOperationException {
    Method evaluate =
        load(COMPILER.compile("function f(scale, values[2]) = 0.1 relu(scale) + sum(values);"))
            .getMethod(
                "evaluate", BigDecimal.class, BigDecimal[].class, int.class, RoundingMode.class);
    BigDecimal wage = new BigDecimal("10.05");
    BigDecimal[] more = {BigDecimal.ONE, BigDecimal.TEN};
    assertThat(evaluate.invoke(null, wage, more, 2, RoundingMode.HALF_UP)).hasToString("12.01");
    assertThat(evaluate.invoke(null, wage, more, 2, RoundingMode.HALF_EVEN)).hasToString("12.00");
  }

  @Test
  void aCrackGetsTheValueOfTheProvedFunction() throws IOException, ReflectiveOperationException {
    String text =
        "function f(x) { tolerance 0.02; return piecewise { x <= 1 -> x; x >= 1.01 -> 1.005; }; }";
    Method evaluate = scalar(COMPILER.compile(text));
    assertThat(at(evaluate, "1")).hasToString("1.000");
    assertThat(at(evaluate, "1.01")).hasToString("1.005");
    assertThat(at(evaluate, "1.005")).isBetween(new BigDecimal("0.985"), new BigDecimal("1.025"));
  }

  @Test
  void inPlaceOfNanItThrows() throws IOException, ReflectiveOperationException {
    Method evaluate = scalar(COMPILER.compile(PARTIAL));
    assertThat(at(evaluate, "1")).hasToString("3.000");
    assertThatThrownBy(() -> at(evaluate, "1.001")).hasRootCauseMessage("outside the domain");
  }

  @Test
  void theDomainIsTestedExactly() throws IOException, ReflectiveOperationException {
    Method evaluate =
        scalar(
            COMPILER
                .withSinglePrecision(true)
                .compile("function f(x) { domain x >= 0.1; return 2 x; }"));
    assertThat(at(evaluate, "0.1")).hasToString("0.200");
    assertThat(at(evaluate, "1e400")).isEqualByComparingTo("2e400");
    assertThatThrownBy(() -> at(evaluate, "0.09999999999999999999"))
        .hasRootCauseMessage("outside the domain");
  }

  private static BigDecimal at(Method evaluate, String x) throws ReflectiveOperationException {
    return (BigDecimal) evaluate.invoke(null, new BigDecimal(x), 3, RoundingMode.HALF_UP);
  }

  private Method scalar(CompiledFunction function)
      throws IOException, ReflectiveOperationException {
    return load(function).getMethod("evaluate", BigDecimal.class, int.class, RoundingMode.class);
  }

  private Class<?> load(CompiledFunction function) throws IOException, ClassNotFoundException {
    JavaSource source = function.javaSource();
    String file = source.writeTo(folder).toString();
    String[] arguments = {
      "--release",
      "8",
      "-proc:none",
      "-Xlint:all,-options,-path",
      "-Werror",
      "-cp",
      folder.toString(),
      file
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}).loadClass(source.qualifiedName());
  }
}
