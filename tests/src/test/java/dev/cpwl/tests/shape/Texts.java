package dev.cpwl.tests.shape;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded pieces of programs, in units of any size. */
final class Texts {
  private final Random random;

  Texts(Random random) {
    this.random = random;
  }

  /** A power of ten; half of the time it is 1. */
  BigDecimal unit() {
    return BigDecimal.ONE.scaleByPowerOfTen(random.nextBoolean() ? 0 : random.nextInt(-6, 7));
  }

  /** A number of three digits between -10 and 10 units, and not 0. */
  BigDecimal number(BigDecimal unit) {
    int digits = random.nextInt(1, 1000) * (random.nextBoolean() ? 1 : -1);
    return BigDecimal.valueOf(digits, 2).multiply(unit);
  }

  /** Numbers that are distinct as floats, and may start far from 0. */
  List<BigDecimal> rising(int count) {
    BigDecimal unit = unit();
    List<BigDecimal> numbers = new ArrayList<>();
    BigDecimal last = number(unit).multiply(BigDecimal.valueOf(random.nextInt(3) * 20L));
    while (numbers.size() < count) {
      numbers.add(last);
      last = last.add(number(unit).abs());
    }
    return numbers;
  }

  /** Values of which some are 0 or repeat the last; they go up, down, or for 0 either way. */
  List<BigDecimal> heights(int count, int direction) {
    BigDecimal unit = unit();
    List<BigDecimal> numbers = new ArrayList<>();
    BigDecimal last = random.nextBoolean() ? BigDecimal.ZERO : number(unit);
    while (numbers.size() < count) {
      numbers.add(last);
      if (random.nextInt(4) > 0) {
        BigDecimal step = number(unit).abs().multiply(BigDecimal.valueOf(direction));
        last = direction != 0 ? last.add(step) : random.nextInt(4) == 0 ? step : number(unit);
      }
    }
    return numbers;
  }

  /** An affine map in x and y, each in its own unit. */
  String affineMap(BigDecimal xUnit, BigDecimal yUnit) {
    return "(%s * x + %s * y + %s)"
        .formatted(
            number(BigDecimal.ONE.divide(xUnit)),
            number(BigDecimal.ONE.divide(yUnit)),
            number(BigDecimal.ONE));
  }

  static String table(String argument, List<BigDecimal> xs, List<BigDecimal> ys) {
    return "interpolate(" + argument + ", " + xs + ", " + ys + ")";
  }

  /** The same function of x as the table, written case by case. */
  static String cases(List<BigDecimal> xs, List<BigDecimal> ys) {
    String inner =
        IntStream.range(1, xs.size())
            .mapToObj(
                i ->
                    "x <= %s -> %s + (x - (%s)) * (%s) / (%s);"
                        .formatted(
                            xs.get(i),
                            ys.get(i - 1),
                            xs.get(i - 1),
                            ys.get(i).subtract(ys.get(i - 1)),
                            xs.get(i).subtract(xs.get(i - 1))))
            .collect(Collectors.joining(" "));
    return "piecewise { x <= %s -> %s; %s otherwise -> %s; }"
        .formatted(xs.get(0), ys.get(0), inner, ys.get(ys.size() - 1));
  }

  /** The larger of two expressions, as cases or as a call. */
  String max(String a, String b) {
    return random.nextBoolean()
        ? "max(" + a + ", " + b + ")"
        : "piecewise { %1$s >= %2$s -> %1$s; otherwise -> %2$s; }".formatted(a, b);
  }

  String min(String a, String b) {
    return random.nextBoolean()
        ? "min(" + a + ", " + b + ")"
        : "piecewise { %1$s <= %2$s -> %1$s; otherwise -> %2$s; }".formatted(a, b);
  }
}
