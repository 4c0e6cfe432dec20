package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.check.polyhedra.Prover.Certificate;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.ir.Numbers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Answers the checker's questions on one polyhedron. A {@link Sketch} finds the walls that matter.
 * For an exact answer those alone are solved for, and the exact simplex runs only if they fail.
 */
public final class Multipliers implements Prover.Advisor {
  /** The prover that synthesis gives to the checker. */
  public static final Prover PROVER =
      (walls, dimension) ->
          dimension == 2 ? PlaneMultipliers.of(walls) : new Multipliers(walls, dimension);

  private final List<HalfSpace> walls;
  private final int dimension;
  private final Sketch sketch;

  Multipliers(List<HalfSpace> walls, int dimension) {
    this.walls = walls;
    this.dimension = dimension;
    double[][] rows = new double[walls.size()][dimension + 1];
    for (int j = 0; j < rows.length; j++) {
      for (int i = 0; i <= dimension; i++) {
        rows[j][i] = walls.get(j).row().image(i);
      }
      rows[j][dimension] -= walls.get(j).offset();
    }
    this.sketch = new Sketch(rows, dimension);
  }

  /** All of R^n, as a cell whose questions come here. */
  public static AdvisedCell space(int dimension) {
    return AdvisedCell.space(dimension, PROVER);
  }

  @Override
  public double[] estimateCentre() {
    return sketch.centre();
  }

  @Override
  public double[] estimatePoint() {
    return sketch.point();
  }

  @Override
  public double @Nullable [] estimateBound(Row a, Row b, double limit) {
    double[] objective = new double[dimension + 1];
    double[] sizes = new double[dimension + 1];
    for (int i = 0; i <= dimension; i++) {
      objective[i] = a.image(i) - b.image(i);
      sizes[i] = Math.abs(a.image(i)) + Math.abs(b.image(i));
    }
    objective[dimension] -= limit;
    boolean passes =
        Double.isInfinite(limit)
            ? sketch.maximize(objective) == null
            : sketch.surelyRises(objective, sizes);
    return passes ? null : sketch.multipliers(objective);
  }

  @Override
  public double @Nullable [] estimateContradiction() {
    return sketch.isSolid() ? null : sketch.contradiction();
  }

  @Override
  public Optional<Certificate> bound(Row form, double limit) {
    double[] objective = IntStream.rangeClosed(0, dimension).mapToDouble(form::image).toArray();
    if (sketch.maximize(objective) != null) {
      Optional<Certificate> quick =
          certify(form, limit, walls, sketch.support(sketch.multipliers(objective)));
      if (quick.isPresent()) {
        return quick;
      }
    }
    List<Row> rows = walls.stream().map(wall -> wall.exact()).toList();
    LinearProgram.Solution best = solve(form, rows);
    return best.optimum() instanceof Optimum.Attained
        ? Optional.of(certificate(form.denominator(), best.multipliers(), rows))
        : Optional.empty();
  }

  /** Exact multipliers of a few of some walls, if those alone keep a form within a limit. */
  static Optional<Certificate> certify(
      Row form, double limit, List<HalfSpace> walls, int[] support) {
    return Combination.of(form.entries(), entriesOf(walls, support))
        .filter(sum -> isWithin(sum.constant, sum.scale.multiply(form.denominator()), limit))
        .map(sum -> new Certificate(sum.scale, byWall(support, sum)));
  }

  private static boolean isWithin(BigInteger numerator, BigInteger denominator, double limit) {
    return limit == 0
        ? numerator.signum() <= 0
        : Double.isInfinite(limit)
            || BigFraction.of(numerator, denominator).compareTo(BigFraction.from(limit)) <= 0;
  }

  @Override
  public Optional<Certificate> contradiction() {
    for (int j = 0; j < walls.size(); j++) {
      HalfSpace wall = walls.get(j);
      if (wall.row().isConstant()
          && wall.exact().entries()[dimension].signum() > (wall.strict() ? -1 : 0)) {
        return Optional.of(new Certificate(BigInteger.ZERO, Map.of(j, BigInteger.ONE)));
      }
    }
    return quickContradiction().or(() -> deepest(wall -> !wall.row().isConstant(), true));
  }

  private Optional<Certificate> quickContradiction() {
    int[] support = sketch.support(sketch.contradiction());
    if (support.length == 0) {
      return Optional.empty();
    }
    int[] others = Arrays.copyOfRange(support, 1, support.length);
    return Combination.of(
            Vectors.negate(walls.get(support[0]).exact().entries()), entriesOf(walls, others))
        .flatMap(
            sum -> {
              Map<Integer, BigInteger> multipliers = byWall(others, sum);
              multipliers.put(support[0], sum.scale);
              return sum.constant.signum() < (isStrict(multipliers) ? 1 : 0)
                  ? Optional.of(new Certificate(BigInteger.ZERO, multipliers))
                  : Optional.empty();
            });
  }

  /**
   * Finds how deep a point can be inside some of the walls, while it meets the rest. At a depth of
   * just 0 the closure is flat, and a second try sinks only the strict walls.
   */
  private Optional<Certificate> deepest(Predicate<HalfSpace> sunk, boolean first) {
    List<Row> rows = new ArrayList<>();
    for (HalfSpace wall : walls) {
      Row row = wall.exact();
      rows.add(Rows.extend(row, sunk.test(wall) ? BigFraction.ONE : BigFraction.ZERO));
    }
    Row depth = Rows.extend(Row.zero(dimension), BigFraction.ONE);
    rows.add(depth.plus(BigFraction.ONE.negate()));
    LinearProgram.Solution best = solve(depth, rows);
    if (!(best.optimum() instanceof Optimum.Attained found) || found.value().signum() > 0) {
      return Optional.empty();
    }
    Certificate sum = certificate(BigInteger.ONE, best.multipliers(), rows);
    if (found.value().signum() < 0 || isStrict(sum.multipliers())) {
      return Optional.of(new Certificate(BigInteger.ZERO, sum.multipliers()));
    }
    return first ? deepest(HalfSpace::strict, false) : Optional.empty();
  }

  private LinearProgram.Solution solve(Row objective, List<Row> rows) {
    List<Integer> order =
        IntStream.concat(Arrays.stream(sketch.tight()), IntStream.range(0, rows.size()))
            .distinct()
            .boxed()
            .toList();
    return new ExactSimplex(rows, objective.dimension(), order).maximize(objective);
  }

  private boolean isStrict(Map<Integer, BigInteger> multipliers) {
    return multipliers.entrySet().stream()
        .anyMatch(y -> y.getValue().signum() > 0 && walls.get(y.getKey()).strict());
  }

  private static List<BigInteger[]> entriesOf(List<HalfSpace> walls, int[] some) {
    return Arrays.stream(some).mapToObj(j -> walls.get(j).exact().entries()).toList();
  }

  private static Map<Integer, BigInteger> byWall(int[] some, Combination sum) {
    Map<Integer, BigInteger> multipliers = new HashMap<>();
    for (int j = 0; j < some.length; j++) {
      multipliers.put(some[j], sum.multipliers[j]);
    }
    return multipliers;
  }

  /** Multipliers of whole rows as those of their entries, for a form with a given denominator. */
  private static Certificate certificate(
      BigInteger denominator, SortedMap<Integer, BigFraction> multipliers, List<Row> rows) {
    int[] used = multipliers.keySet().stream().mapToInt(j -> j).toArray();
    BigFraction[] weights = new BigFraction[used.length];
    List<BigFraction> ys = List.copyOf(multipliers.values());
    Arrays.setAll(
        weights, j -> ys.get(j).multiply(denominator).divide(rows.get(used[j]).denominator()));
    BigInteger scale = Numbers.commonDenominator(weights);
    BigInteger[] whole = Numbers.numerators(weights, scale);
    Map<Integer, BigInteger> byWall = new HashMap<>();
    IntStream.range(0, used.length).forEach(j -> byWall.put(used[j], whole[j]));
    return new Certificate(scale, byWall);
  }
}
