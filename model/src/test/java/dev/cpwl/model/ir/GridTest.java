package dev.cpwl.model.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class GridTest {
  private static List<BigFraction> numbers(int... values) {
    return IntStream.of(values).mapToObj(BigFraction::of).toList();
  }

  private static Grid grid(Random random) {
    List<List<BigFraction>> axes =
        Stream.generate(() -> numbers(-2, 0, 1, 4).subList(0, random.nextInt(2, 5)))
            .limit(random.nextInt(1, 5))
            .toList();
    int points = axes.stream().mapToInt(List::size).reduce(1, Math::multiplyExact);
    return new Grid(
        IntStream.range(0, axes.size()).mapToObj(Affine::ofVariable).toList(),
        new GridTable(axes, numbers(random.ints(points, -9, 10).toArray())));
  }

  /** Often on a knot or a diagonal, and sometimes beyond an end. */
  private static List<BigFraction> point(Grid grid, Random random) {
    return grid.arguments().stream().map(x -> BigFraction.of(random.nextInt(-9, 16), 3)).toList();
  }

  private static BigFraction at(Grid grid, List<BigFraction> point) {
    return grid.evaluate(form -> form.evaluate(point::get));
  }

  /** Each grid point's value times its hat, or else its multilinear weight. */
  private static BigFraction weighted(GridTable table, List<BigFraction> x, boolean hats) {
    BigFraction sum = BigFraction.ZERO;
    for (int point = 0; point < table.values().size(); point++) {
      BigFraction most = BigFraction.ZERO;
      BigFraction least = BigFraction.ZERO;
      BigFraction product = BigFraction.ONE;
      for (int axis = 0; axis < x.size(); axis++) {
        List<BigFraction> knots = table.axes().get(axis);
        List<BigFraction> indices = numbers(IntStream.range(0, knots.size()).toArray());
        BigFraction offset =
            new Polyline(knots, indices, BigFraction.ZERO, BigFraction.ZERO)
                .evaluate(x.get(axis))
                .subtract(table.index(point, axis));
        most = Numbers.max(most, offset);
        least = Numbers.min(least, offset);
        product = product.multiply(relu(BigFraction.ONE.subtract(offset.abs())));
      }
      BigFraction weight = hats ? relu(least.subtract(most).add(1)) : product;
      sum = sum.add(weight.multiply(table.values().get(point)));
    }
    return sum;
  }

  private static BigFraction relu(BigFraction value) {
    return Numbers.max(value, BigFraction.ZERO);
  }

  @Property(tries = 200, seed = "1")
  void isTheSumOfItsHatsAndWithinItsBounds(@ForAll long seed) {
    Random random = new Random(seed);
    Grid grid = grid(random);
    GridTable table = grid.table();
    List<BigFraction> x = point(grid, random);
    BigFraction value = at(grid, x);
    assertThat(value)
        .isEqualTo(weighted(table, x, true))
        .isBetween(table.range().low().orElseThrow(), table.range().high().orElseThrow());
    assertThat(value.subtract(weighted(table, x, false)).abs())
        .isLessThanOrEqualTo(table.multilinearGap());
    List<BigFraction> moved = new ArrayList<>(x);
    int axis = random.nextInt(x.size());
    moved.set(axis, x.get(axis).add(1));
    assertThat(at(grid, moved).subtract(value).abs()).isLessThanOrEqualTo(table.steepest(axis));
  }

  @Property(tries = 300, seed = "2")
  void eitherAnswerOnAHalfSpaceGivesAMapThatHoldsThere(@ForAll long seed) {
    Random random = new Random(seed);
    Grid grid = grid(random);
    List<BigFraction> x = point(grid, random);
    Affine map =
        grid.affineMap(
            form -> {
              int sign = form.evaluate(x::get).signum();
              return sign == 0 ? random.nextBoolean() : sign < 0;
            });
    assertThat(map.evaluate(x::get)).isEqualTo(weighted(grid.table(), x, true));
  }

  @Test
  void theBoundsOfASaddleAreAttained() {
    GridTable table = new GridTable(List.of(numbers(0, 1), numbers(0, 4)), numbers(0, 0, 0, 8));
    assertThat(table.multilinearGap()).isEqualTo(BigFraction.of(2));
    assertThat(List.of(table.steepest(0), table.steepest(1))).isEqualTo(numbers(8, 2));
  }

  @Test
  void refusesATableOfTheWrongShape() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new GridTable(List.of(numbers(1, 1)), numbers(0, 0)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new GridTable(List.of(numbers(1, 2)), numbers(0, 0, 0)));
  }
}
