package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Pick;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Triangulations, on small lattices where many sites share a line or a sphere. */
class ScatteredTest {
  private static final List<String> NAMES = List.of("x", "y", "z", "w");

  private static Definition table(
      String function, List<List<Integer>> sites, ToIntFunction<List<Integer>> value) {
    List<String> inputs = NAMES.subList(0, sites.get(0).size());
    String axes =
        IntStream.range(0, inputs.size())
            .mapToObj(
                axis ->
                    inputs.get(axis) + ", " + sites.stream().map(site -> site.get(axis)).toList())
            .collect(Collectors.joining(", "));
    return Texts.definition(
        "function f(%s) = %s(%s, %s);"
            .formatted(
                String.join(", ", inputs),
                function,
                axes,
                sites.stream().map(value::applyAsInt).toList()));
  }

  private static List<List<Integer>> randomSites(Random random, int dimension) {
    List<List<Integer>> sites = new ArrayList<>();
    for (int corner = -1; corner < dimension; corner++) {
      int axis = corner;
      sites.add(IntStream.range(0, dimension).mapToObj(each -> each == axis ? 2 : 1).toList());
    }
    int side = 2 + random.nextInt(5);
    for (int count = random.nextInt(25); count > 0; count--) {
      sites.add(random.ints(dimension, 0, side).boxed().toList());
    }
    return sites;
  }

  private static int square(List<Integer> site) {
    return site.stream().mapToInt(x -> x * x).sum();
  }

  private static List<BigFraction> point(List<Integer> site) {
    return site.stream().map(x -> BigFraction.of(x.intValue())).toList();
  }

  private static List<Affine> maps(Definition table) {
    return ((Pick) table.graph().nodes().get(0)).values();
  }

  /**
   * With the heights |x|², Delaunay's is the lower hull: no affine map is above a site, and the
   * largest affine map holds.
   */
  @Property(tries = 60, seed = "1")
  void itIsTheLowerHullOfTheLiftedSites(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 4) int dimension) {
    Random random = new Random(seed);
    List<List<Integer>> sites = randomSites(random, dimension);
    Definition table = table("scattered", sites, ScatteredTest::square);
    for (List<Integer> site : sites) {
      assertThat(
              maps(table).stream().map(map -> map.evaluate(point(site)::get)).reduce(Numbers::max))
          .contains(BigFraction.of(square(site)));
      List<BigFraction> other = point(sites.get(random.nextInt(sites.size())));
      List<BigFraction> third = point(sites.get(random.nextInt(sites.size())));
      List<BigFraction> between =
          IntStream.range(0, dimension)
              .mapToObj(
                  i ->
                      other
                          .get(i)
                          .multiply(2)
                          .add(third.get(i).multiply(4))
                          .add(site.get(i))
                          .divide(7))
              .toList();
      assertThat(table.halfSpaces())
          .allMatch(halfSpace -> halfSpace.evaluate(between::get).signum() <= 0);
      assertThat(Interpreter.evaluate(table.graph(), between).orElseThrow())
          .containsExactly(
              maps(table).stream()
                  .map(map -> map.evaluate(between::get))
                  .reduce(Numbers::max)
                  .orElseThrow());
    }
  }

  @Property(tries = 30, seed = "2")
  void theOrderOfTheRowsDoesNotMatter(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 3) int dimension) {
    Random random = new Random(seed);
    List<List<Integer>> sites = randomSites(random, dimension);
    Definition first = table("scattered", sites, site -> site.hashCode() * site.hashCode() % 17);
    Collections.shuffle(sites, random);
    assertThat(maps(table("scattered", sites, site -> site.hashCode() * site.hashCode() % 17)))
        .isEqualTo(maps(first));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4})
  void onAFullGridItIsGrid(int dimension) {
    List<List<Integer>> sites =
        IntStream.range(0, (int) Math.pow(3, dimension))
            .mapToObj(
                n ->
                    IntStream.range(0, dimension)
                        .mapToObj(axis -> n / (int) Math.pow(3, axis) % 3)
                        .toList())
            .toList();
    ToIntFunction<List<Integer>> value = site -> new Random(site.hashCode()).nextInt(99);
    Graph scattered = table("scattered", sites, value).graph();
    Graph grid = table("grid", sites, value).graph();
    Random random = new Random(3);
    for (int i = 0; i < 50; i++) {
      List<BigFraction> point =
          random.ints(dimension, 0, 21).mapToObj(n -> BigFraction.of(n, 10)).toList();
      assertThat(Interpreter.evaluate(scattered, point))
          .isEqualTo(Interpreter.evaluate(grid, point));
    }
  }

  @Test
  void aDifferenceThatDoublesLoseStillDecides() {
    String source =
        "function f(x, y) = scattered(x, [0, 1, 0, 1 + %s], y, [0, 0, 1, 1], [0, 1, 1, 0]);";
    assertThat(Texts.evaluate(Texts.definition(source.formatted("1e-40")), "0.5 0.5"))
        .isEqualTo("1");
    assertThat(Texts.evaluate(Texts.definition(source.formatted("-1e-40")), "0 0")).isEqualTo("0");
    assertThat(Texts.evaluate(Texts.definition(source.formatted("-1e-40")), "0.5 0.5"))
        .isEqualTo("5e-41");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      s(x, y)         | 3 | CASES
      [s(x, y), x]    | 3 | CASES
      s(x, y) + 1     | 0 | CASES CALLEE_DOMAIN
      s(2x, y)        | 0 | CASES CALLEE_DOMAIN
      scattered(abs(x), X, y, Y, X) | 1 | CASES PARTIAL
      [scattered(x, X, y, Y, X), scattered(x, X, y, Y, Y)] | 3 | CASES
      """)
  void theHullIsTheDomainOfAWholeResultAndOtherwiseAGuard(
      String result, int halfSpaces, String kinds) {
    Definition function =
        Texts.definition(
            "const X = [0, 1, 0]; const Y = [0, 0, 1]; private function s(a, b) = scattered(a, X, b, Y, [1, 2, 3]); function f(x, y) = "
                + result
                + ";");
    assertThat(function.halfSpaces()).hasSize(halfSpaces);
    assertThat(function.graph().branchings())
        .map(cases -> cases.kind().name())
        .containsExactly(kinds.split(" "));
  }
}
