package dev.cpwl.synthesis.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Numbers;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Holds the checker's cells to the exact vertices of the same polyhedra. */
class MultipliersTest {
  /** Small whole weights, which tie often, in units from 1e-9 to 1e9. */
  private record Draw(SplittableRandom random, List<BigFraction> units) {
    static Draw of(long seed) {
      SplittableRandom random = new SplittableRandom(seed);
      return of(random, random.nextInt(1, 5));
    }

    static Draw of(SplittableRandom random, int inputs) {
      int spread = random.nextBoolean() ? 0 : 9;
      return new Draw(
          random,
          Stream.generate(() -> BigFraction.of(10).pow(random.nextInt(-spread, spread + 1)))
              .limit(inputs)
              .toList());
    }

    Row row() {
      List<BigFraction> weights =
          units.stream().map(unit -> unit.multiply(random.nextInt(-2, 3))).toList();
      return Row.of(Affine.of(weights, BigFraction.of(random.nextInt(-4, 2), 3)), units.size());
    }

    List<HalfSpace> sides() {
      return Stream.generate(() -> new HalfSpace(row(), random.nextInt(3) == 0))
          .limit(random.nextInt(4 * units.size() + 2))
          .toList();
    }

    /** A triangle in two inputs, down to 1e-18 as high as it is long, and up to 1e12 from 0. */
    List<HalfSpace> sliver() {
      BigFraction far = BigFraction.of(10).pow(random.nextInt(13));
      BigFraction thin = BigFraction.of(10).pow(-random.nextInt(19));
      Affine x = Affine.ofVariable(0).times(units.get(0)).plus(far);
      Affine y =
          Affine.ofVariable(1)
              .times(units.get(1))
              .minus(x.times(BigFraction.of(random.nextInt(-9, 10), 7)));
      Affine roof = y.minus(Affine.of(thin.multiply(random.nextInt(-1, 3))));
      return Stream.of(y.negate(), roof.plus(x.times(thin)), roof.minus(x.times(thin)))
          .map(wall -> new HalfSpace(Row.of(wall, 2), random.nextInt(3) == 0))
          .toList();
    }

    AdvisedCell cell(List<HalfSpace> sides, Prover prover) {
      return AdvisedCell.space(units.size(), prover)
          .cut(sides.stream().map(side -> new HalfSpace(side.row(), 0, side.strict())).toList());
    }
  }

  @Property(tries = 3000, seed = "1")
  void provesAllThatIsTrueAndNothingElse(@ForAll long seed) {
    Draw draw = Draw.of(seed);
    agreesWithVertices(draw, draw.sides());
  }

  @Property(tries = 2000, seed = "3")
  void doesSoOnSliversFarFromTheOrigin(@ForAll long seed) {
    Draw draw = Draw.of(new SplittableRandom(seed), 2);
    agreesWithVertices(draw, draw.sliver());
  }

  private static void agreesWithVertices(Draw draw, List<HalfSpace> sides) {
    Optional<Polyhedron> exact = Polyhedron.space(draw.units.size()).cut(sides);
    AdvisedCell cell = draw.cell(sides, Multipliers.PROVER);
    assertThat(cell.isEmpty()).isEqualTo(exact.isEmpty());
    assertThat(cell.isFlat()).isEqualTo(exact.filter(Polyhedron::isSolid).isEmpty());
    for (int question = 0; question < 4; question++) {
      HalfSpace side = new HalfSpace(draw.row(), draw.random.nextBoolean());
      assertThat(cell.implies(new HalfSpace(side.row(), 0, side.strict())))
          .isEqualTo(exact.flatMap(shape -> shape.cut(side.complement())).isEmpty());
      if (exact.isPresent() && exact.get().maximize(side.row()) instanceof Optimum.Attained top) {
        double most = Numbers.roundUp(top.value());
        assertThat(cell.ceiling(side.row(), cell.zero(), most)).isEqualTo(most);
        assertThat(cell.ceiling(side.row(), cell.zero(), Math.nextDown(most))).isInfinite();
      }
    }
  }

  @Property(tries = 3000, seed = "2")
  void aLyingProverProvesNothingFalse(@ForAll long seed) {
    Draw draw = Draw.of(seed);
    List<HalfSpace> sides = draw.sides();
    Optional<Polyhedron> exact = Polyhedron.space(draw.units.size()).cut(sides);
    AdvisedCell cell =
        draw.cell(sides, (walls, dimension) -> new Liar(draw.random, walls.size(), dimension));
    assertThat(!cell.isEmpty() || exact.isEmpty()).isTrue();
    Row row = draw.row();
    double bound = cell.tighten().ceiling(row, cell.zero(), 1e30);
    exact.ifPresent(
        shape -> assertThat(shape.range(row).highAsDouble()).isLessThanOrEqualTo(bound));
  }

  /** Answers with small whole numbers of either sign. */
  private record Liar(SplittableRandom random, int walls, int dimension) implements Prover.Advisor {
    @Override
    public double[] estimatePoint() {
      return estimateCentre();
    }

    private double[] numbers(int count) {
      double[] numbers = new double[count];
      Arrays.setAll(numbers, i -> random.nextInt(-1, 2));
      return numbers;
    }

    @Override
    public double[] estimateCentre() {
      return numbers(dimension);
    }

    @Override
    public double @Nullable [] estimateBound(Row a, Row b, double limit) {
      return numbers(walls);
    }

    @Override
    public double @Nullable [] estimateContradiction() {
      return numbers(walls);
    }

    @Override
    public Optional<Prover.Certificate> bound(Row form, double limit) {
      return contradiction();
    }

    @Override
    public Optional<Prover.Certificate> contradiction() {
      Map<Integer, BigInteger> multipliers = new HashMap<>();
      IntStream.range(0, walls)
          .forEach(j -> multipliers.put(j, BigInteger.valueOf(random.nextInt(-1, 2))));
      return Optional.of(
          new Prover.Certificate(BigInteger.valueOf(random.nextInt(-1, 2)), multipliers));
    }
  }
}
