package dev.cpwl.synthesis.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.trees.ValueTreeCheck;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.Progress;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Lattice;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Region;
import dev.cpwl.model.ir.ValueTree;
import dev.cpwl.synthesis.Programs;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class ValueTreesTest {
  private static final Affine X = Affine.ofVariable(0);
  private static final Affine Y = Affine.ofVariable(1);
  private static final BigFraction ONE = BigFraction.ONE;

  @Property(tries = 40, seed = "1", maxDiscardRatio = 1, shrinking = ShrinkingMode.OFF)
  void everyRoundedWalkEndsNearTheFunction(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    boolean bounded = random.nextInt(4) > 0;
    Folds folds = Folds.of(random, random.nextInt(1, 5), random.nextInt(2, 6), bounded);
    boolean holed = random.nextInt(3) == 0 && folds.inputs() < 4;
    folds = holed ? folds.holed(random) : folds;
    folds = random.nextInt(3) == 0 ? folds.noisy(random) : folds;
    folds = random.nextBoolean() ? folds.inMixedUnits(random) : folds;
    Precision precision = random.nextBoolean() ? Precision.DOUBLE : Precision.FLOAT;
    Optimize optimize = random.nextBoolean() ? Optimize.SPEED : Optimize.SIZE;
    Optional<ValueTreeCheck.Result> found = search(folds, 0, precision, optimize, Folds.BUDGET);
    // The slivers round a hole may cost more than the search is allowed.
    Assume.that(!holed || found.isPresent());
    ValueTree tree = found.orElseThrow().tree();
    ValueTree.Accuracy accuracy = found.orElseThrow().accuracy();
    assertThat(Double.isFinite(accuracy.drift())).isEqualTo(bounded);
    for (int i = 0; i < 100; i++) {
      List<BigFraction> point = Walks.nearest(folds.point(random, 1 + i % 3), precision);
      List<Lattice> leaf = Walks.rounded(tree.root(), tree.walk(), point);
      for (Region region : folds.at(point).toList()) {
        for (int o = 0; o < leaf.size(); o++) {
          BigFraction map = region.maps().get(o).evaluate(point::get);
          BigFraction value = tree.clamps().get(o).around(leaf.get(o)).evaluate(point);
          assertThat(value.subtract(map).abs().doubleValue())
              .isLessThanOrEqualTo(accuracy.error() + accuracy.drift())
              .isLessThanOrEqualTo(accuracy.error() + 1e5 * precision.unit());
        }
      }
    }
  }

  @Property(tries = 30, seed = "1", maxDiscardRatio = 1, shrinking = ShrinkingMode.OFF)
  void aPointNearARegionIsWithinTheCrackBound(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    boolean bounded = random.nextInt(4) > 0;
    Folds folds = Folds.of(random, random.nextInt(1, 4), random.nextInt(2, 5), bounded);
    // Round an unbounded hole, there may be no lattice form of the regions' own maps.
    boolean holed = bounded && random.nextBoolean();
    folds = holed ? folds.holed(random) : folds;
    folds = random.nextBoolean() ? folds.noisy(random) : folds;
    double reach = 0x1p-12;
    Optimize optimize = random.nextBoolean() ? Optimize.SPEED : Optimize.SIZE;
    Optional<ValueTreeCheck.Result> tried =
        search(folds, reach, Precision.DOUBLE, optimize, Folds.BUDGET);
    Assume.that(!holed || tried.isPresent());
    ValueTreeCheck.Result found = tried.orElseThrow();
    assertThat(found.accuracy().crackBound()).isLessThan((holed ? 1e4 : 1e3) * reach);
    for (int i = 0; i < 200; i++) {
      List<BigFraction> point = folds.point(random, 1 + i % 3);
      List<BigFraction> near =
          point.stream().map(x -> x.add(BigFraction.from(reach * random.nextInt(-1, 2)))).toList();
      for (Region region : folds.at(point).toList()) {
        BigFraction value = region.maps().get(0).evaluate(point::get);
        assertThat(Walks.value(found.tree(), 0, near).subtract(value).abs().doubleValue())
            .isLessThanOrEqualTo(found.accuracy().crackBound());
      }
    }
  }

  @Test
  void aPlaneGetsOneMapAtEachLeafAndFewLeavesForEachRegion() {
    Folds folds = Folds.of(new SplittableRandom(3), 2, 10, true);
    ValueTreeCheck.Result found =
        search(folds, 0, Precision.DOUBLE, Optimize.SPEED, Folds.BUDGET).orElseThrow();
    ValueTree tree = found.tree();
    assertThat(folds.regions()).hasSizeGreaterThan(40);
    assertThat(tree.root().leaves().toList())
        .hasSizeLessThan(3 * folds.regions().size())
        .allMatch(leaf -> leaf.stream().allMatch(lattice -> lattice.members() == 1));
    assertThat(found.accuracy().drift()).isLessThan(1e-9);
    assertThat(tree(folds.definition(), folds.regions(), new Budget(3, Progress.NONE)))
        .isEqualTo(tree);
  }

  @Test
  void aTreeForManyInputsThatAllMeetIsGivenUp() {
    Folds folds = Folds.of(new SplittableRandom(3), 60, 5, false);
    assertThat(search(folds, 0, Precision.DOUBLE, Optimize.SPEED, Folds.BUDGET)).isEmpty();
  }

  @Test
  void aTestOfOneInputLeavesItsTiesToTheConstantPiece() {
    Affine slope = X.plus(ONE.negate()).times(BigFraction.of(22, 10));
    List<Region> regions =
        List.of(
            new Region(List.of(X.plus(ONE.negate())), List.of(Affine.ZERO)),
            new Region(List.of(X.negate().plus(ONE), X.plus(BigFraction.of(-2))), List.of(slope)),
            new Region(
                List.of(X.negate().plus(BigFraction.of(2))),
                List.of(Affine.of(BigFraction.of(22, 10)))));
    ValueTree tree = tree(Programs.parse("function f(x, y) = x / 2;"), regions, Folds.BUDGET);
    for (int x = 1; x <= 2; x++) {
      assertThat(Walks.exact(tree.root(), Programs.point(x, 0)).get(0).terms())
          .containsExactly(regions.get(2 * x - 2).maps());
    }
  }

  @Test
  void aFinalClampIsKeptThoughNoPieceLiesOnIt() {
    List<Affine> square = List.of(X.negate(), Y.negate(), X.plus(Y).plus(ONE.negate()));
    ValueTree tree =
        tree(
            Programs.parse("function f(x, y) = clamp(x + y, 0, 1);"),
            List.of(new Region(square, List.of(X.plus(Y)))),
            Folds.BUDGET);
    assertThat(tree.clamps().get(0).floors()).containsExactly(Affine.ZERO);
    assertThat(tree.clamps().get(0).ceilings()).containsExactly(Affine.of(ONE));
  }

  @Test
  void aFarFacetHidesNoNearPiece() {
    Affine sum = X.plus(Y);
    List<Affine> cone = List.of(X.negate(), Y.negate());
    List<BigFraction> knots =
        List.of(BigFraction.ZERO, ONE, BigFraction.of(2), BigFraction.of(10).pow(99));
    List<Affine> maps =
        List.of(
            sum,
            sum.times(BigFraction.of(2)).plus(ONE.negate()),
            sum.times(BigFraction.of(3)).plus(BigFraction.of(-3)));
    List<Region> regions =
        IntStream.range(0, 3)
            .mapToObj(
                i ->
                    new Region(
                        List.of(
                            cone.get(0),
                            cone.get(1),
                            sum.negate().plus(knots.get(i)),
                            sum.plus(knots.get(i + 1).negate())),
                        List.of(maps.get(i))))
            .toList();
    ValueTree tree = tree(Programs.parse("function f(x, y) = x / 2;"), regions, Folds.BUDGET);
    assertThat(Walks.exact(tree.root(), Programs.point(2, 1)).get(0).terms())
        .containsExactly(List.of(maps.get(2)));
  }

  private static ValueTree tree(Definition function, List<Region> regions, Budget budget) {
    return ValueTrees.of(
            Folds.goal(regions, 0, new double[2]),
            function.graph(),
            Precision.DOUBLE,
            Optimize.SPEED,
            budget)
        .orElseThrow()
        .tree();
  }

  private static Optional<ValueTreeCheck.Result> search(
      Folds folds, double reach, Precision precision, Optimize optimize, Budget budget) {
    return ValueTrees.of(
        folds.goal(reach), folds.definition().graph(), precision, optimize, budget);
  }
}
