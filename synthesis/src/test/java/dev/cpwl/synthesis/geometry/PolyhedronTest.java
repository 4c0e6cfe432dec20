package dev.cpwl.synthesis.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Vertex lists and linear programs share no code, so each is the other's check. */
class PolyhedronTest {
  /**
   * Small whole numbers make many ties; a tiny nudge turns some into calls too close for doubles.
   */
  private static Row row(SplittableRandom random, int dimension) {
    BigFraction nudge =
        BigFraction.of(10).pow(-25).multiply(random.nextInt(4) == 0 ? random.nextInt(-1, 2) : 0);
    List<BigFraction> weights = random.ints(dimension, -2, 3).mapToObj(BigFraction::of).toList();
    return Row.of(Affine.of(weights, BigFraction.of(random.nextInt(-3, 2)).add(nudge)), dimension);
  }

  @Property(tries = 600, seed = "1")
  void bothFormsAgree(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int dimension = random.nextInt(1, 5);
    List<HalfSpace> sides = new ArrayList<>();
    for (int count = random.nextInt(1, 9); count > 0; count--) {
      sides.add(new HalfSpace(row(random, dimension), random.nextInt(4) == 0));
      if (random.nextInt(10) == 0) {
        sides.add(HalfSpace.of(sides.get(0).row().negate()));
      }
    }
    Optional<Polyhedron> listed = Polyhedron.space(dimension).cut(sides);
    Optional<Polyhedron> solved =
        HalfSpacePolyhedron.copyOf(Polyhedron.space(dimension)).cut(sides);
    assertThat(listed.map(Polyhedron::isFullDimensional))
        .isEqualTo(solved.map(Polyhedron::isFullDimensional));
    if (listed.isEmpty()) {
      return;
    }
    Row form = row(random, dimension);
    Interval range = solved.orElseThrow().range(form);
    Slack slack = Slack.of(BigFraction.of(random.nextInt(3)));
    for (Polyhedron set : List.of(listed.get(), solved.get(), listed.get().closure())) {
      assertThat(set.range(form)).isEqualTo(range);
      assertThat(sides).allMatch(set.inner()::isIn);
      assertThat(set.isAtMost(form, Row.zero(dimension), slack))
          .isEqualTo(range.high().filter(high -> high.compareTo(slack.exact()) <= 0).isPresent());
    }
  }

  @Property(tries = 300, seed = "2")
  void multipliersCertifyTheOptimum(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Row> rows = Stream.generate(() -> row(random, 3)).limit(10).toList();
    Row objective = row(random, 3);
    LinearProgram.Solution solution = LinearProgram.maximize(objective, rows);
    assertThat(solution.optimum() instanceof Optimum.Infeasible)
        .isEqualTo(Polyhedron.space(3).cutBy(rows).isEmpty());
    if (solution.optimum() instanceof Optimum.Attained best) {
      Affine.Sum certificate = Affine.sum().add(best.value());
      solution.multipliers().forEach((row, y) -> certificate.add(y, rows.get(row).toAffine()));
      assertThat(certificate.build()).isEqualTo(objective.toAffine());
      assertThat(solution.multipliers().values()).allMatch(y -> y.signum() > 0);
      assertThat(rows).allMatch(row -> best.point().signOf(row) <= 0);
    }
  }

  @Test
  void aCubeWithTooManyVerticesStillAnswers() {
    Polyhedron cube = cube(14);
    Row sum = Row.of(Affine.of(Collections.nCopies(14, BigFraction.ONE), BigFraction.ZERO), 14);
    assertThat(cube.isEnumerated()).isFalse();
    assertThat(cube.range(sum)).isEqualTo(Interval.of(BigFraction.of(-14), BigFraction.of(14)));
    assertThat(
            cube.cut(HalfSpace.of(sum.plus(BigFraction.of(14)))).map(Polyhedron::isFullDimensional))
        .contains(false);
    assertThat(cube.cut(new HalfSpace(sum.plus(BigFraction.of(14)), true))).isEmpty();
  }

  @Property(tries = 300, seed = "4")
  void lehmersGcdIsTheJdks(@ForAll long seed) {
    Random random = new Random(seed);
    BigInteger common = new BigInteger(random.nextInt(500), random);
    BigInteger a = new BigInteger(random.nextInt(500), random).multiply(common);
    BigInteger b = new BigInteger(random.nextInt(500), random).multiply(common).negate();
    assertThat(Vectors.gcd(a, b)).isEqualTo(a.gcd(b));
  }

  private static Polyhedron cube(int dimension) {
    return Polyhedron.space(dimension)
        .cutBy(
            IntStream.range(0, dimension)
                .mapToObj(Affine::ofVariable)
                .flatMap(x -> Stream.of(x, x.negate()))
                .map(x -> Row.of(x.plus(BigFraction.of(-1)), dimension))
                .toList())
        .orElseThrow();
  }
}
