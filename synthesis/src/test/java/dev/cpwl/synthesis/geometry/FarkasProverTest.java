package dev.cpwl.synthesis.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Holds the prover's answers to the exact vertices of the same polyhedra. */
class FarkasProverTest {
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
          .map(halfSpace -> new HalfSpace(Row.of(halfSpace, 2), random.nextInt(3) == 0))
          .toList();
    }

    /** A prover that may have solved a linear program already, and may have a box. */
    FarkasProver prover(List<HalfSpace> sides) {
      FarkasProver prover = new FarkasProver(Cell.space(units.size()).cut(sides));
      if (random.nextBoolean()) {
        prover.roughBound(row(), prover.cell().zero());
      }
      return random.nextBoolean() ? prover : prover.boxProof().map(prover::boxed).orElse(prover);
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
    FarkasProver prover = draw.prover(sides);
    Row zero = prover.cell().zero();
    assertThat(prover.contradiction().isPresent()).isEqualTo(exact.isEmpty());
    assertThat(new FarkasProver(prover.cell().interior()).contradiction().isPresent())
        .isEqualTo(exact.filter(Polyhedron::isFullDimensional).isEmpty());
    for (int question = 0; question < 4; question++) {
      HalfSpace side = new HalfSpace(draw.row(), draw.random.nextBoolean());
      assertThat(prover.implication(side).isPresent())
          .isEqualTo(exact.flatMap(shape -> shape.cut(side.complement())).isEmpty());
      if (exact.isPresent() && exact.get().maximize(side.row()) instanceof Optimum.Attained top) {
        double most = Numbers.roundUp(top.value());
        assertThat(prover.bound(side.row(), zero, most).value()).isEqualTo(most);
        assertThat(prover.bound(side.row(), zero, Math.nextDown(most)).value()).isInfinite();
      }
    }
  }

  /** With no exact arithmetic to fall back on, each solver must find the optimum by itself. */
  @Property(tries = 1500, seed = "4")
  void eachSolverFindsTheOptimumAndItsMultipliers(@ForAll long seed, @ForAll LpMethod method) {
    SplittableRandom random = new SplittableRandom(seed);
    int n = random.nextInt(1, 5);
    Draw draw = new Draw(random, Collections.nCopies(n, BigFraction.ONE));
    List<HalfSpace> sides = draw.sides().stream().filter(side -> !side.row().isConstant()).toList();
    Optional<Polyhedron> exact = Polyhedron.space(n).fullDimensionalCut(sides);
    FloatPolyhedron lp = new FloatPolyhedron(FloatPolyhedron.rowsOf(sides), n, method);
    assertThat(lp.isFullDimensional()).isEqualTo(exact.isPresent());
    for (int question = 0; question < 4 && exact.isPresent(); question++) {
      Row form = draw.row();
      if (!(exact.get().maximize(form) instanceof Optimum.Attained top)) {
        assertThat(lp.maximize(form.approximate())).isNull();
        assertThat(lp.surelyExceeds(form, Row.zero(n), 1e6)).isTrue();
        continue;
      }
      double most = top.value().doubleValue();
      assertThat(form.estimateAt(lp.maximize(form.approximate()))).isCloseTo(most, within(1e-9));
      Farkas.Rounded duals = lp.certificate();
      double[] rest = form.approximate();
      for (int j = 0; j < duals.indices().length; j++) {
        Row row = sides.get(duals.indices()[j]).row();
        double y = duals.multipliers()[j];
        Arrays.setAll(rest, i -> rest[i] - y * row.image(i));
      }
      rest[n] -= most;
      assertThat(rest).containsExactly(new double[n + 1], within(1e-9));
    }
  }

  @Test
  void provesInDoublesOnABoxOfManyInputsWithABoundOnTheirSum() {
    int n = 300;
    List<HalfSpace> sides = new ArrayList<>();
    for (int axis = 0; axis < n; axis++) {
      sides.add(HalfSpace.of(Row.axis(axis, n).negate()));
      sides.add(HalfSpace.of(Row.axis(axis, n).plus(BigFraction.of(-1))));
    }
    Row sum = Row.of(Affine.of(Collections.nCopies(n, BigFraction.ONE), BigFraction.ZERO), n);
    sides.add(new HalfSpace(sum, 5, false));
    FarkasProver prover = new FarkasProver(Cell.space(n).cut(sides));
    assertThat(Box.at(prover.estimateCentre()).isInside(sides)).isTrue();
    assertThat(prover.roughBound(sum, Row.axis(0, n).negate()).value()).isBetween(6.0, 6 + 1e-9);
    assertThat(
            new FarkasProver(prover.cell().cut(new HalfSpace(sum, -1, false))).roughContradiction())
        .isPresent();
  }
}
