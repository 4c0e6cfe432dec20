package dev.cpwl.synthesis.meshes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.layers.LayerCheck;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.layers.CompactLayout;
import dev.cpwl.synthesis.layers.Layout;
import dev.cpwl.synthesis.layers.SizeBound;
import dev.cpwl.synthesis.mutants.Mutants;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class ConstructionTest {
  private static final Affine X = Affine.ofVariable(0);
  private static final Affine Y = Affine.ofVariable(1);

  @Property(tries = 100, seed = "1")
  void everyFunctionOfTwoInputsGetsTwoHiddenLayers(@ForAll long seed) {
    RandomPlanes random = new RandomPlanes(seed, 6);
    Claim claim = Claim.of(random.regions(), random.domain(), 2, 3);
    claim.check();
    List<Interval> box = List.of(Interval.ALL, Interval.ALL);
    Layout layout =
        CompactLayout.smallest(claim.circuit(), box, SizeBound.ofLayers(3), Budget.UNLIMITED);
    assertThat(layout.layers()).isLessThanOrEqualTo(3);
    Layout.Built built = layout.build(Budget.UNLIMITED);
    LayerCheck.check(claim.circuit(), box, built.network(), built.derivation(), Budget.UNLIMITED);
    for (List<BigFraction> point : random.points()) {
      assertThat(built.network().evaluate(point)).isEqualTo(random.circuit().evaluate(point));
    }
  }

  @Property(tries = 30, seed = "2")
  void simplicesGetMaxesOrHats(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 4) int inputs, @ForAll boolean shallow) {
    RandomSimplices random = new RandomSimplices(seed, inputs, 5);
    List<Region> regions = random.regions();
    Claim claim = Claim.of(regions, List.of(), inputs, shallow ? 1 : Integer.MAX_VALUE);
    claim.check();
    for (int i = 0; i < 10; i++) {
      List<BigFraction> point = random.point();
      Region region =
          regions.stream()
              .filter(
                  r -> r.halfSpaces().stream().allMatch(w -> w.evaluate(point::get).signum() <= 0))
              .findFirst()
              .orElseThrow();
      assertThat(claim.circuit().evaluate(point))
          .isEqualTo(region.maps().stream().map(map -> map.evaluate(point::get)).toList());
    }
  }

  @Test
  void aJumpHasNoConstruction() {
    Region left = region(Y, X);
    assertThat(plane(left, region(Y.plus(X), X.negate()))).isPresent();
    assertThat(plane(left, region(Y.plus(Mutants.TINY), X.negate()))).isEmpty();
    assertThat(plane(left, region(Y.plus(X), X.negate()), region(X, Y, Y.negate()))).isEmpty();
  }

  @Test
  void aCrackOrANotchHasNoConstruction() {
    Region left = region(Y, X);
    assertThat(plane(left, region(Y, X.negate().plus(Mutants.TINY)))).isEmpty();
    assertThat(plane(left, region(Y, X.negate(), Y))).isEmpty();
  }

  private static Region region(Affine map, Affine... halfSpaces) {
    return new Region(List.of(halfSpaces), List.of(map));
  }

  private static Optional<Construction> plane(Region... regions) {
    return Claim.construct(List.of(regions), List.of(), 2, 3);
  }
}
