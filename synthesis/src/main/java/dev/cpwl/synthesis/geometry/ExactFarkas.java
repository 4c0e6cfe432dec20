package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.ir.Numbers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Predicate;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds Farkas certificates in integers, for ties and for unbounded polyhedra. The solver in
 * doubles names the few half-spaces that have multipliers, and those alone are solved for. The
 * exact simplex method runs only if they fail.
 */
final class ExactFarkas {
  private final List<HalfSpace> halfSpaces;
  private final int dimension;
  private final FloatPolyhedron guide;

  ExactFarkas(List<HalfSpace> halfSpaces, int dimension, FloatPolyhedron guide) {
    this.halfSpaces = halfSpaces;
    this.dimension = dimension;
    this.guide = guide;
  }

  /** Multipliers that keep a form within a limit, or else give its maximum, if it has one. */
  Optional<Farkas.Exact> bound(Row form, double limit) {
    boolean bounded = guide.solve(form.approximate());
    Duals duals = guide.duals();
    int[] support = duals.support();
    Optional<ConicCombination> sum =
        bounded ? ConicCombination.of(form.entries(), entriesOf(support)) : Optional.empty();
    if (sum.isPresent() && isWithin(sum.get(), form, limit)) {
      return Optional.of(
          new Farkas.Exact(sum.get().scale, boxed(support), List.of(sum.get().multipliers)));
    }
    List<Row> rows = halfSpaces.stream().map(HalfSpace::exact).toList();
    LinearProgram.Solution best = new ExactSimplex(rows, dimension, duals.indices).maximize(form);
    return best.optimum() instanceof Optimum.Attained
        ? Optional.of(inIntegers(form.denominator(), best.multipliers(), rows))
        : Optional.empty();
  }

  private static boolean isWithin(ConicCombination sum, Row form, double limit) {
    return limit == 0
        ? sum.constant.signum() <= 0
        : Double.isInfinite(limit)
            || BigFraction.of(sum.constant, sum.scale.multiply(form.denominator()))
                    .compareTo(BigFraction.from(limit))
                <= 0;
  }

  /** Multipliers that show the polyhedron empty, if it is. */
  Optional<Farkas.Exact> contradiction() {
    for (int j = 0; j < halfSpaces.size(); j++) {
      HalfSpace own = halfSpaces.get(j);
      if (own.row().isConstant()
          && own.exact().entry(dimension).signum() > (own.strict() ? -1 : 0)) {
        return Optional.of(new Farkas.Exact(BigInteger.ZERO, List.of(j), List.of(BigInteger.ONE)));
      }
    }
    return contradictionAmong(guide.emptinessDuals().support())
        .or(() -> contradictionByDepth(own -> !own.row().isConstant()));
  }

  /** Writes the opposite of the first of some half-spaces as a sum of the others. */
  private Optional<Farkas.Exact> contradictionAmong(int[] support) {
    if (support.length == 0) {
      return Optional.empty();
    }
    List<BigInteger[]> rows = entriesOf(support);
    return ConicCombination.of(Vectors.negate(rows.get(0)), rows.subList(1, rows.size()))
        .flatMap(
            sum -> {
              List<BigInteger> multipliers = new ArrayList<>(List.of(sum.multipliers));
              multipliers.add(0, sum.scale);
              Farkas.Exact found = new Farkas.Exact(BigInteger.ZERO, boxed(support), multipliers);
              return sum.constant.signum() < (usesStrict(found) ? 1 : 0)
                  ? Optional.of(found)
                  : Optional.empty();
            });
  }

  /**
   * Finds how deep a point can be inside some of the half-spaces, while it meets the rest. At a
   * depth of just 0 the closure is flat, and a second try asks for depth in the strict ones only.
   */
  private Optional<Farkas.Exact> contradictionByDepth(Predicate<HalfSpace> deep) {
    List<Row> rows = halfSpaces.stream().map(HalfSpace::exact).toList();
    LinearProgram.Solution best =
        LinearProgram.deepest(rows, dimension, j -> deep.test(halfSpaces.get(j)));
    if (!(best.optimum() instanceof Optimum.Attained found) || found.value().signum() > 0) {
      return Optional.empty();
    }
    Farkas.Exact sum = inIntegers(BigInteger.ONE, best.multipliers(), rows);
    if (found.value().signum() < 0 || usesStrict(sum)) {
      return Optional.of(new Farkas.Exact(BigInteger.ZERO, sum.indices(), sum.multipliers()));
    }
    return halfSpaces.stream().anyMatch(own -> deep.test(own) && !own.strict())
        ? contradictionByDepth(HalfSpace::strict)
        : Optional.empty();
  }

  private boolean usesStrict(Farkas.Exact sum) {
    for (int j = 0; j < sum.indices().size(); j++) {
      if (sum.multipliers().get(j).signum() > 0 && halfSpaces.get(sum.indices().get(j)).strict()) {
        return true;
      }
    }
    return false;
  }

  private List<BigInteger[]> entriesOf(int[] some) {
    return Arrays.stream(some).mapToObj(j -> halfSpaces.get(j).exact().entries()).toList();
  }

  private static List<Integer> boxed(int[] indices) {
    return Arrays.stream(indices).boxed().toList();
  }

  /** Multipliers of whole rows as those of their numerators, for a form with some denominator. */
  private static Farkas.Exact inIntegers(
      BigInteger denominator, SortedMap<Integer, BigFraction> multipliers, List<Row> rows) {
    BigFraction[] weights =
        multipliers.entrySet().stream()
            .map(y -> y.getValue().multiply(denominator).divide(rows.get(y.getKey()).denominator()))
            .toArray(BigFraction[]::new);
    BigInteger scale = Numbers.commonDenominator(weights);
    return new Farkas.Exact(
        scale, List.copyOf(multipliers.keySet()), List.of(Numbers.numerators(weights, scale)));
  }
}
