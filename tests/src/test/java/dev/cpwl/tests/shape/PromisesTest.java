package dev.cpwl.tests.shape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/** What generated code keeps of a function's shape, in every form but relu, and in both types. */
@PropertyDefaults(tries = 40, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class PromisesTest {
  /** The rounding may be that of this many times the terms of the affine map that holds. */
  private static final double PROPORTION = 256;

  @Property(seed = "1")
  void aTableGivesItsValuesAndKeepsItsRange(@ForAll long seed) {
    Random random = new Random(seed);
    Texts texts = new Texts(random);
    List<BigDecimal> xs = texts.rising(2 + random.nextInt(random.nextBoolean() ? 4 : 40));
    List<BigDecimal> ys = texts.heights(xs.size(), random.nextInt(3) - 1);
    for (Rounded code : Rounded.everyWay("function f(x) = " + Texts.table("x", xs, ys) + ";")) {
      for (int i = 0; i < xs.size(); i++) {
        double x = nearest(xs.get(i), code);
        assertThat((Double) code.at(x))
            .as(() -> code.describe(x))
            .isEqualTo((Double) nearest(ys.get(i), code));
      }
      for (double x : around(xs, code, random)) {
        assertThat(code.at(x))
            .as(() -> code.describe(x))
            .isBetween(nearest(Collections.min(ys), code), nearest(Collections.max(ys), code));
      }
    }
  }

  @Property(seed = "6")
  void aTableKeepsItsValuesWithinALargerProgram(@ForAll long seed) {
    Random random = new Random(seed);
    Texts texts = new Texts(random);
    List<BigDecimal> xs = texts.rising(2 + random.nextInt(5));
    List<BigDecimal> ys = texts.heights(xs.size(), 0);
    String table = Texts.table("x", xs, ys);
    int kind = random.nextInt(5);
    String text =
        switch (kind) {
          case 0 -> "function f(x) { tolerance 1e-3; return " + table + "; }";
          case 1 -> "function f(x) = 0.3 * %s + 0.1;".formatted(Texts.table("x / -10", xs, ys));
          case 2 -> "function f(x, y) = max(" + table + ", y - 1e30);";
          case 3 ->
              "function f(x, y) = piecewise { y >= 1 -> %1$s + y - 1; otherwise -> %1$s; };"
                  .formatted(table);
          default -> "function f(x, y) = " + Texts.table("x + y", xs, ys) + ";";
        };
    for (Rounded code : Rounded.everyWay(text)) {
      for (int i = 0; i < xs.size(); i++) {
        double x =
            nearest(kind == 1 ? xs.get(i).multiply(BigDecimal.valueOf(-10)) : xs.get(i), code);
        BigDecimal y =
            kind == 1
                ? ys.get(i).multiply(new BigDecimal("0.3")).add(new BigDecimal("0.1"))
                : ys.get(i);
        assertThat(kind < 2 ? code.at(x) : code.at(x, 0))
            .as(() -> code.describe(x))
            .isEqualTo(nearest(y, code));
      }
    }
  }

  @Property(seed = "7", tries = 20)
  void aGridGivesItsValuesAndKeepsWithinItsCell(@ForAll long seed) {
    Random random = new Random(seed);
    Texts texts = new Texts(random);
    List<BigDecimal> xs = texts.rising(2 + random.nextInt(5));
    List<BigDecimal> ys = texts.rising(2 + random.nextInt(5));
    List<List<BigDecimal>> zs = xs.stream().map(x -> texts.heights(ys.size(), 0)).toList();
    for (Rounded code :
        Rounded.everyWay("function f(x, y) = grid(x, %s, y, %s, %s);".formatted(xs, ys, zs))) {
      for (int i = 0; i < xs.size(); i++) {
        for (int j = 0; j < ys.size(); j++) {
          double x = nearest(xs.get(i), code);
          double y = nearest(ys.get(j), code);
          assertThat(code.at(x, y))
              .as(() -> code.describe(x, y))
              .isEqualTo(nearest(zs.get(i).get(j), code));
          List<BigDecimal> cell = new ArrayList<>(zs.get(i).subList(Math.max(j - 1, 0), j + 1));
          cell.addAll(zs.get(Math.max(i - 1, 0)).subList(Math.max(j - 1, 0), j + 1));
          assertThat(code.at(code.precision().previous(x), code.precision().previous(y)))
              .as(() -> code.describe(x, y))
              .isBetween(
                  nearest(Collections.min(cell), code), nearest(Collections.max(cell), code));
        }
      }
    }
  }

  @Property(seed = "2")
  void aMonotoneFunctionOfOneInputIsMonotone(@ForAll long seed) {
    Random random = new Random(seed);
    Texts texts = new Texts(random);
    int direction = random.nextBoolean() ? 1 : -1;
    List<BigDecimal> xs = texts.rising(2 + random.nextInt(6));
    List<BigDecimal> ys = texts.heights(xs.size(), direction);
    List<BigDecimal> outer = texts.rising(3);
    String slope = texts.number(texts.unit()).abs().multiply(BigDecimal.valueOf(direction)) + " * ";
    String body =
        switch (random.nextInt(5)) {
          case 0 -> Texts.table("x", xs, ys);
          case 1 -> Texts.cases(xs, ys);
          case 2 -> Texts.table(Texts.cases(xs, ys), outer, texts.heights(3, 1));
          case 3 ->
              slope + "(x - 0.7 * relu(x - (%s)) + 0.1 * abs(x - (%s)))".formatted(xs.toArray());
          default -> "clamp(%sx + %s, %s, %s)".formatted(slope, ys.get(0), xs.get(0), xs.get(1));
        };
    for (Rounded code : Rounded.everyWay("function f(x) = " + body + ";")) {
      double before = -direction * Double.POSITIVE_INFINITY;
      for (double x : around(xs, code, random)) {
        assertThat(direction * code.at(x) >= direction * before)
            .as(() -> code.describe(x))
            .isTrue();
        before = code.at(x);
      }
    }
  }

  @Property(seed = "3")
  void inOneInputEachPieceRoundsAsItsOwnMapWould(@ForAll long seed) {
    Random random = new Random(seed);
    Texts texts = new Texts(random);
    List<BigDecimal> xs = texts.rising(2 + random.nextInt(4));
    List<BigDecimal> ys = texts.heights(xs.size(), 0);
    if (random.nextBoolean()) {
      int at = random.nextInt(xs.size() - 1);
      ys.set(at, xs.get(at));
      ys.set(at + 1, xs.get(at + 1));
    }
    List<BigDecimal> knots = List.copyOf(xs);
    if (random.nextBoolean()) {
      xs.add(new BigDecimal("1e30"));
      ys.add(new BigDecimal("3e29"));
    }
    String body = random.nextBoolean() ? Texts.table("x", xs, ys) : Texts.cases(xs, ys);
    for (Rounded code : Rounded.everyWay("function f(x) = " + body + ";")) {
      for (double x : around(knots, code, random)) {
        // The number nearest to a knot gives the knot's value.
        if (knots.stream().noneMatch(knot -> nearest(knot, code) == x) && Math.abs(x) < 1e29) {
          assertRoundsAsItsMap(code, x);
        }
      }
    }
  }

  @Property(seed = "4")
  void inSeveralInputsEachPieceRoundsAsItsOwnMapWould(@ForAll long seed) {
    Random random = new Random(seed);
    Texts texts = new Texts(random);
    BigDecimal xUnit = texts.unit();
    BigDecimal yUnit = texts.unit();
    Supplier<String> map =
        () ->
            switch (random.nextInt(5)) {
              case 0 -> "(" + texts.number(BigDecimal.ONE) + ")";
              case 1 -> "x";
              case 2 -> "y";
              default -> texts.affineMap(xUnit, yUnit);
            };
    String a = map.get();
    String b = texts.affineMap(xUnit, yUnit);
    String body =
        switch (random.nextInt(6)) {
          case 0 -> texts.min("x", "y");
          case 1 -> texts.max(a, b);
          case 2 -> "%1$s - relu(%1$s - %2$s)".formatted(b, a);
          case 3 -> "(%1$s + %2$s + abs(%1$s - %2$s)) / 2".formatted(a, b);
          case 4 -> texts.min(texts.max(a, b), "1e20");
          default -> texts.max(texts.min(a, b), map.get());
        };
    for (Rounded code : Rounded.everyWay("function f(x, y) = " + body + ";")) {
      for (int i = 0; i < 30; i++) {
        assertRoundsAsItsMap(
            code,
            anyAround(xUnit.scaleByPowerOfTen(i % 3 == 1 ? 19 : 0), code, random),
            anyAround(yUnit.scaleByPowerOfTen(i % 3 == 2 ? 19 : 0), code, random));
      }
    }
  }

  @Property(seed = "8", tries = 60)
  void maxesAndMinsOfInputsAndConstantsRoundNothing(@ForAll long seed) {
    Random random = new Random(seed);
    Texts texts = new Texts(random);
    List<String> inputs = List.of("x", "y").subList(0, 1 + random.nextInt(2));
    Supplier<String> plain =
        () ->
            random.nextBoolean()
                ? inputs.get(random.nextInt(inputs.size()))
                : "(" + texts.number(BigDecimal.ONE) + ")";
    String body = "x";
    for (int gates = random.nextInt(1, 5); gates > 0; gates--) {
      body = (random.nextBoolean() ? "max(" : "min(") + body + ", " + plain.get() + ")";
    }
    for (Rounded code :
        Rounded.everyWay("function f(%s) = %s;".formatted(String.join(", ", inputs), body))) {
      for (int i = 0; i < 20; i++) {
        assertRoundsAsItsMap(
            code,
            inputs.stream()
                .mapToDouble(input -> anyAround(BigDecimal.valueOf(2), code, random))
                .toArray());
      }
    }
  }

  @Property(seed = "5")
  void aResultKeepsWithinItsLastClamp(@ForAll long seed) {
    Random random = new Random(seed);
    Texts texts = new Texts(random);
    BigDecimal xUnit = texts.unit();
    BigDecimal yUnit = texts.unit();
    BigDecimal low = texts.number(BigDecimal.ONE);
    BigDecimal high = low.add(texts.number(BigDecimal.ONE).abs());
    String inner =
        texts.max(texts.affineMap(xUnit, yUnit), texts.affineMap(xUnit, yUnit))
            + (random.nextBoolean() ? "" : " - abs" + texts.affineMap(xUnit, yUnit));
    String domain = "domain -9 * %1$s <= x <= 9 * %1$s and -9 * %2$s <= y <= 9 * %2$s;";
    String text =
        "function f(x, y) { %s return %s; }"
            .formatted(
                random.nextBoolean() ? "" : domain.formatted(xUnit, yUnit),
                (random.nextBoolean() ? "clamp(%s, %s, %s)" : "min(max(%s, %s), %s)")
                    .formatted(inner, low, high));
    for (Rounded code : Rounded.everyWay(text)) {
      for (int i = 0; i < 20; i++) {
        // The search ends on the two numbers between which the clamp takes effect.
        double y = anyAround(yUnit, code, random);
        double from = anyAround(xUnit, code, random);
        double to = anyAround(xUnit, code, random);
        double edge = nearest(i % 2 == 0 ? low : high, code);
        for (int halving = 0; halving < 60; halving++) {
          double x = code.precision().round(from / 2 + to / 2);
          double value = code.at(x, y);
          assertThat(value)
              .as(() -> code.describe(x, y))
              .isBetween(nearest(low, code), nearest(high, code));
          from = value == edge ? x : from;
          to = value == edge ? to : x;
        }
      }
    }
  }

  /** A constant gives itself, as an input does; any other affine map rounds with its own terms. */
  private static void assertRoundsAsItsMap(Rounded code, double... x) {
    Affine map = code.mapAt(x);
    BigFraction exact = code.exactAt(x);
    if (map.isConstant() || map.equals(Affine.ofVariable(map.variable(0)))) {
      assertThat(code.at(x)).as(() -> code.describe(x)).isEqualTo(code.precision().round(exact));
      return;
    }
    double terms =
        Math.abs(map.constant().doubleValue())
            + map.variables()
                .mapToDouble(i -> Math.abs(map.weightOf(i).doubleValue() * x[i]))
                .sum();
    assertThat(exact.subtract(BigFraction.from(code.at(x))).abs().doubleValue())
        .as(() -> code.describe(x))
        .isLessThanOrEqualTo(PROPORTION * code.precision().error(terms));
  }

  private static double nearest(BigDecimal value, Rounded code) {
    return code.precision().round(Numbers.of(value));
  }

  private static double anyAround(BigDecimal unit, Rounded code, Random random) {
    return code.precision().round(unit.doubleValue() * random.nextDouble(-9, 9));
  }

  /** In rising order: the extremes, and runs of neighbours at each knot and between the knots. */
  private static double[] around(List<BigDecimal> knots, Rounded code, Random random) {
    Precision precision = code.precision();
    DoubleStream.Builder centres = DoubleStream.builder().add(0).add(-1e20).add(1e20);
    for (int i = 0; i < knots.size(); i++) {
      double knot = nearest(knots.get(i), code);
      double before = nearest(knots.get(Math.max(i - 1, 0)), code);
      centres.add(knot).add(knot / 2).add(before + random.nextDouble() * (knot - before));
    }
    DoubleStream runs =
        centres
            .build()
            .map(precision::round)
            .flatMap(
                x ->
                    x == 0
                        ? DoubleStream.of(x)
                        : DoubleStream.iterate(
                                precision.previous(precision.previous(x)), precision::next)
                            .limit(5));
    return DoubleStream.concat(runs, DoubleStream.of(-precision.max(), precision.max()))
        .sorted()
        .toArray();
  }
}
