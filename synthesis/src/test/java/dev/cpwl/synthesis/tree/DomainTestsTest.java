package dev.cpwl.synthesis.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.ir.DomainTest;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class DomainTestsTest {
  private static final List<Affine> AXES = List.of(Affine.ofVariable(0), Affine.ofVariable(1));

  @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
  void acceptsJustTheRegionsByAnyWalk(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Folds folds =
        Folds.of(random, random.nextInt(1, 4), random.nextInt(2, 6), random.nextInt(4) > 0);
    boolean convex = random.nextBoolean();
    folds = convex ? folds : folds.holed(random);
    folds = random.nextBoolean() ? folds.inMixedUnits(random) : folds;
    Precision precision = random.nextBoolean() ? Precision.DOUBLE : Precision.FLOAT;
    DomainTest test =
        DomainTests.of(
                folds.definition(), folds.polyhedra(), precision, Optimize.SPEED, Folds.BUDGET)
            .test();
    for (int i = 0; i < 100; i++) {
      List<BigFraction> point = folds.point(random, 1 + i % 3);
      List<List<Affine>> leaf =
          Walks.rounded(test.root(), test.walk(), Walks.nearest(point, precision));
      assertThat(accepts(test, leaf, point)).isEqualTo(folds.at(point).findAny().isPresent());
    }
  }

  @Test
  void manyOuterHalfSpacesAreSearched() {
    Folds fan = polygon(60);
    List<Affine> facets = fan.polyhedra().stream().map(triangle -> triangle.get(1)).toList();
    List<Affine> box =
        AXES.stream()
            .flatMap(
                axis ->
                    Interval.of(BigFraction.of(-5), BigFraction.of(5)).halfSpacesOf(axis).stream())
            .toList();
    DomainTest test =
        DomainTests.of(
                fan.definition(),
                List.of(Stream.concat(facets.stream(), box.stream()).toList()),
                Precision.FLOAT,
                Optimize.SPEED,
                Folds.BUDGET)
            .test();
    assertThat(test.root().leaves().toList())
        .allMatch(leaf -> leaf.size() == 1 && leaf.get(0).size() <= 8);
  }

  /** A fan of triangles whose corners lie on a circle of radius 4. */
  static Folds polygon(int sides) {
    List<List<BigFraction>> corners = new ArrayList<>();
    for (int k = 0; k < sides; k++) {
      BigFraction t =
          BigFraction.of(Math.round(100 * StrictMath.tan(Math.PI * (k + 0.25) / sides)), 100);
      BigFraction scale = BigFraction.of(Folds.REACH).divide(t.pow(2).add(1));
      corners.add(List.of(t.pow(2).negate().add(1).multiply(scale), t.multiply(2).multiply(scale)));
    }
    List<BigFraction> centre = List.of(BigFraction.ZERO, BigFraction.ZERO);
    List<Region> triangles =
        IntStream.range(0, sides)
            .mapToObj(
                k -> {
                  List<BigFraction> next = corners.get((k + 1) % sides);
                  return new Region(
                      List.of(
                          edge(centre, corners.get(k)),
                          edge(corners.get(k), next),
                          edge(next, centre)),
                      List.of());
                })
            .toList();
    return new Folds(2, triangles, AXES, BigFraction.ZERO);
  }

  /** The half-space that holds what is left of the way from one point to another. */
  private static Affine edge(List<BigFraction> from, List<BigFraction> to) {
    Affine normal =
        Affine.of(
            List.of(to.get(1).subtract(from.get(1)), from.get(0).subtract(to.get(0))),
            BigFraction.ZERO);
    return normal.plus(normal.evaluate(from::get).negate());
  }

  static boolean accepts(DomainTest test, List<List<Affine>> leaf, List<BigFraction> point) {
    return Folds.holds(test.halfSpaces(), point)
        && leaf.stream().anyMatch(halfSpaces -> Folds.holds(halfSpaces, point));
  }
}
