package dev.cpwl.synthesis.verification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.bounds.Branch;
import dev.cpwl.check.bounds.Cut;
import dev.cpwl.check.bounds.LinearRelaxation;
import dev.cpwl.check.bounds.Query;
import dev.cpwl.check.bounds.SignalBounds;
import dev.cpwl.check.bounds.Tightening;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plants a point in a query, by a tie, and hands the checker the search's evidence and mutants of
 * it. Whatever it is given, it must keep a branch whose box holds that point.
 */
class BranchMutationTest {
  private static final int DEPTH = 5;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("programs", 100));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noEvidenceLosesAPoint(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Graph graph = new RandomPrograms(seed).function().graph();
    List<BigFraction> point =
        random.ints(graph.inputs(), -20, 21).mapToObj(n -> BigFraction.of(n, 10)).toList();
    BigFraction value = Interpreter.evaluate(graph, point).orElseThrow().get(0);
    List<Affine> halfSpaces = new ArrayList<>();
    Affine slanted = Affine.ZERO;
    for (int axis = 0; axis < point.size(); axis++) {
      BigFraction x = point.get(axis);
      Interval around = Interval.of(x.subtract(random.nextInt(3)), x.add(random.nextInt(3)));
      halfSpaces.addAll(around.halfSpacesOf(Affine.ofVariable(axis)));
      slanted = slanted.plus(Affine.ofVariable(axis).plus(x.negate()));
    }
    halfSpaces.add(slanted);
    halfSpaces.addAll(Interval.of(value, value).halfSpacesOf(graph.outputs().get(0)));

    List<Branch> open = List.of(Query.of(graph, Condition.inside(halfSpaces)).root());
    for (int depth = 0; depth < DEPTH; depth++) {
      open =
          open.stream()
              .flatMap(branch -> step(branch, random).stream())
              .filter(branch -> !branch.isEmpty() && holds(branch.box(), point))
              .toList();
    }

    assertThat(open).isNotEmpty();
  }

  private static boolean holds(Box box, List<BigFraction> point) {
    return IntStream.range(0, point.size())
        .allMatch(
            axis ->
                box.low(axis) <= Numbers.roundDown(point.get(axis))
                    && Numbers.roundUp(point.get(axis)) <= box.high(axis));
  }

  private static List<Branch> step(Branch branch, SplittableRandom random) {
    LinearRelaxation relaxation = BoundTightening.relax(branch);
    if (relaxation.branch().isEmpty()) {
      return List.of();
    }
    int inputs = branch.box().dimension();
    List<Cut> cuts = new ArrayList<>(new DualAscent(relaxation).cuts());
    cuts.add(
        relaxation.cut(
            random.doubles(relaxation.constraints(), 0, 3).toArray(),
            random.doubles(relaxation.units()).toArray()));
    Tightening tightening =
        new Tightening(
            random.nextInt(inputs + relaxation.units()),
            random.nextBoolean() ? 1 : -1,
            random.doubles(cuts.size(), 0, 2).boxed().toList());
    Branch narrowed =
        random.nextBoolean()
            ? relaxation.clipped(cuts)
            : relaxation.tightened(cuts, List.of(tightening));
    return relaxation.units() > 0 && random.nextInt(4) > 0
        ? narrowed.split(relaxation.kinkOf(random.nextInt(relaxation.units())))
        : narrowed.splitInput(random.nextInt(inputs), random.nextInt(-4, 5) / 2.0);
  }

  /** On a box of one point only rounding is left, and at any scale it must all be counted. */
  @ParameterizedTest
  @MethodSource("seeds")
  void theBoundsAtAPointHoldItsExactValueTightly(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Graph graph = new RandomPrograms(seed).function().graph();
    double scale = Math.pow(10, random.nextInt(-12, 13));
    List<BigFraction> point =
        random.doubles(graph.inputs(), -scale, scale).mapToObj(BigFraction::from).toList();
    BigFraction value = Interpreter.evaluate(graph, point).orElseThrow().get(0);

    Interval range =
        SignalBounds.of(graph, point.stream().map(x -> Interval.of(x, x)).toList())
            .range(graph.outputs().get(0));

    assertThat(range.hull(Interval.of(value, value))).isEqualTo(range);
    // Beyond its ends, a grid is on the boundary of two simplices, and doubles cannot pick one.
    if (graph.nodes().stream().noneMatch(Grid.class::isInstance)) {
      assertThat(range.highAsDouble() - range.lowAsDouble()).isLessThan(1e-9 * (1 + scale));
    }
  }
}
