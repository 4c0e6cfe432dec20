package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Pick;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/** Lattices whose sites are collinear, coplanar and cospherical only up to rounding. */
class ComputedSitesTest {
  private static final int[] LONGEST_SIDE = {0, 0, 12, 4, 3};

  @Property(seed = "1", tries = 45, shrinking = ShrinkingMode.OFF)
  void theInterpolantIsThatOfTheLatticeWithNoSliver(@ForAll long seed) {
    Random random = new Random(seed);
    int n = random.nextInt(8) == 0 ? 4 : random.nextInt(2, 4);
    int side = random.nextInt(3, LONGEST_SIDE[n] + 1);
    double[] units = random.ints(n, -1, 2).mapToDouble(k -> Math.pow(30, k)).toArray();
    if (random.nextBoolean()) {
      Arrays.fill(units, 1);
    }
    double[][] points = lattice(random, n, side, units);
    MathContext digits = new MathContext(random.nextBoolean() ? 17 : random.nextInt(10, 17));
    List<List<BigDecimal>> sites =
        Arrays.stream(points)
            .map(p -> IntStream.range(0, n).mapToObj(a -> new BigDecimal(p[a], digits)).toList())
            .toList();
    List<Integer> values = random.ints(points.length, 0, 100).boxed().toList();
    String text =
        IntStream.range(0, n)
            .mapToObj(a -> "x[%d], %s, ".formatted(a, sites.stream().map(s -> s.get(a)).toList()))
            .collect(
                Collectors.joining("", "function f(x[" + n + "]) = scattered(", values + ");"));
    Definition table = Texts.definition(text);
    Graph graph = table.graph();

    for (Affine map : ((Pick) graph.nodes().get(0)).values()) {
      for (int a = 0; a < n; a++) {
        assertThat(Math.abs(map.weightOf(a).doubleValue() * units[a])).as(text).isLessThan(1e6);
      }
    }
    for (int trial = 0; trial < 8; trial++) {
      int site = random.nextInt(points.length);
      List<BigFraction> at = mean(sites.get(site), sites.get(site));
      assertThat(table.halfSpaces())
          .allMatch(halfSpace -> halfSpace.evaluate(at::get).signum() <= 0);
      assertThat(valueAt(graph, at)).as(text).isEqualTo(BigFraction.of(values.get(site)));
      // The first sites are one edge of the lattice.
      int first = random.nextInt(side - 1);
      assertThat(valueAt(graph, mean(sites.get(first), sites.get(first + 1))))
          .as(text)
          .isEqualTo(BigFraction.of(values.get(first) + values.get(first + 1), 2));
      assertThat(valueAt(graph, mean(sites.get(0), sites.get(site))).doubleValue())
          .isBetween(0.0, 99.0);
    }
  }

  /** Coarse rounding makes simplices of every thinness. */
  @Property(seed = "1", tries = 10, shrinking = ShrinkingMode.OFF)
  void aSurveyInWholeMillimetresHasNoSteepSlope(@ForAll long seed) {
    Random random = new Random(seed);
    double[][] points = lattice(random, 2, 10, new double[] {30_000, 30_000});
    IntFunction<List<Long>> column = a -> Arrays.stream(points).map(p -> Math.round(p[a])).toList();
    String text =
        "function f(x, y) = scattered(x, %s, y, %s, %s);"
            .formatted(
                column.apply(0),
                column.apply(1),
                random.ints(points.length, 0, 100).boxed().toList());
    assertThat(((Pick) Texts.definition(text).graph().nodes().get(0)).values())
        .allMatch(
            map -> Math.hypot(map.weightOf(0).doubleValue(), map.weightOf(1).doubleValue()) < 1);
  }

  /** A cubic lattice, rotated, perhaps sheared and moved, and then put in some units. */
  private static double[][] lattice(Random random, int n, int side, double[] units) {
    double[][] points = new double[(int) Math.pow(side, n)][n];
    for (int site = 0; site < points.length; site++) {
      for (int a = 0, rest = site; a < n; a++, rest /= side) {
        points[site][a] = rest % side;
      }
    }
    double shear = random.nextBoolean() ? 0 : random.nextDouble(0.4);
    for (int a = 0; a < n; a++) {
      for (int b = 0; b < a; b++) {
        double angle = random.nextInt(6) == 0 ? Math.PI / 2 : random.nextDouble(Math.PI);
        for (double[] point : points) {
          double along = point[a] + shear * point[b];
          point[a] = along * Math.cos(angle) - point[b] * Math.sin(angle);
          point[b] = along * Math.sin(angle) + point[b] * Math.cos(angle);
        }
      }
    }
    double offset = random.nextBoolean() ? 0 : random.nextDouble(1000);
    for (double[] point : points) {
      for (int a = 0; a < n; a++) {
        point[a] = (point[a] + offset) * units[a];
      }
    }
    return points;
  }

  private static List<BigFraction> mean(List<BigDecimal> a, List<BigDecimal> b) {
    return IntStream.range(0, a.size())
        .mapToObj(i -> Numbers.of(a.get(i).add(b.get(i))).divide(2))
        .toList();
  }

  private static BigFraction valueAt(Graph graph, List<BigFraction> point) {
    return Interpreter.evaluate(graph, point).orElseThrow().get(0);
  }
}
