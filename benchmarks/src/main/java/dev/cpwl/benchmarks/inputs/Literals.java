package dev.cpwl.benchmarks.inputs;

import dev.cpwl.model.ir.Numbers;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Numbers, vectors and matrices as the language writes them. */
final class Literals {
  private Literals() {}

  static <T> String vector(Stream<T> elements, Function<T, String> text) {
    return elements.map(text).collect(Collectors.joining(", ", "[", "]"));
  }

  static String vector(double[] values) {
    return vector(Arrays.stream(values).boxed(), Numbers::format);
  }

  static String matrix(double[][] rows) {
    return vector(Arrays.stream(rows), Literals::vector);
  }

  /** A fraction with all its digits. */
  static String exact(BigFraction value) {
    BigInteger denominator = value.getDenominator().abs();
    return (value.signum() < 0 ? "-" : "")
        + value.getNumerator().abs()
        + (denominator.equals(BigInteger.ONE) ? "" : "/" + denominator);
  }

  /** Normal numbers with four decimals. */
  static double[] gaussians(Random random, int count, double deviation) {
    return IntStream.range(0, count)
        .mapToDouble(i -> Math.round(random.nextGaussian() * deviation * 1e4) / 1e4)
        .toArray();
  }
}
