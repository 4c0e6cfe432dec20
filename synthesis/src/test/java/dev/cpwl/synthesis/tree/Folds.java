package dev.cpwl.synthesis.tree;

import dev.cpwl.check.Pieces;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.trees.TreeGoal;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Progress;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.Programs;
import dev.cpwl.synthesis.geometry.FarkasProver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A random function as regions. Each fold bends the affine maps along the zeros of a form, which
 * may read the maps so far. Small whole weights make many facets meet at the points of a grid.
 *
 * @param units each input of the folds, as a form of the function's own input
 */
record Folds(int inputs, List<Region> regions, List<Affine> units, BigFraction tolerance) {
  static final Budget BUDGET = new Budget(1, Progress.NONE);

  /** The folds' inputs run this far each way, if they are bounded. */
  static final int REACH = 4;

  static Folds of(SplittableRandom random, int inputs, int folds, boolean bounded) {
    List<Affine> axes = IntStream.range(0, inputs).mapToObj(Affine::ofVariable).toList();
    Interval range =
        bounded ? Interval.of(BigFraction.of(-REACH), BigFraction.of(REACH)) : Interval.ALL;
    List<Region> regions =
        List.of(
            new Region(
                axes.stream().flatMap(axis -> range.halfSpacesOf(axis).stream()).toList(),
                List.of(form(random, inputs), form(random, inputs))));
    for (int fold = 0; fold < folds; fold++) {
      Affine plain = form(random, inputs);
      BigFraction nesting = BigFraction.of(random.nextInt(-1, 2));
      List<BigFraction> bends = random.ints(2, -2, 3).mapToObj(BigFraction::of).toList();
      regions =
          regions.stream()
              .flatMap(
                  region -> folded(region, plain.plus(region.maps().get(0).times(nesting)), bends))
              .filter(region -> !isFlat(region, inputs))
              .toList();
    }
    return new Folds(inputs, regions, axes, BigFraction.ZERO);
  }

  private static Affine form(SplittableRandom random, int inputs) {
    return Affine.of(
        random.ints(inputs, -2, 3).mapToObj(BigFraction::of).toList(),
        BigFraction.of(random.nextInt(-3, 4)));
  }

  private static Stream<Region> folded(Region region, Affine crease, List<BigFraction> bends) {
    if (crease.isConstant()) {
      crease =
          crease.withConstant(
              crease.constant().signum() == 0 ? BigFraction.ONE.negate() : crease.constant());
    }
    List<Affine> maps = new ArrayList<>();
    for (int o = 0; o < bends.size(); o++) {
      maps.add(region.maps().get(o).plus(crease.times(bends.get(o))));
    }
    return Stream.of(
        new Region(with(region.halfSpaces(), crease), region.maps()),
        new Region(with(region.halfSpaces(), crease.negate()), maps));
  }

  private static List<Affine> with(List<Affine> halfSpaces, Affine halfSpace) {
    return Stream.concat(halfSpaces.stream(), Stream.of(halfSpace)).toList();
  }

  private static boolean isFlat(Region region, int inputs) {
    Cell interior = Cell.space(inputs).cutBy(region.halfSpaces()).interior();
    return new FarkasProver(interior).contradiction().isPresent();
  }

  /** The same with each input in a unit from 1e-9 to 1e9, and perhaps far from 0. */
  Folds inMixedUnits(SplittableRandom random) {
    List<Affine> scaled =
        units.stream()
            .map(
                axis ->
                    axis.times(BigFraction.of(10).pow(random.nextInt(-9, 10)))
                        .plus(BigFraction.of(random.nextInt(3) == 0 ? 1000 : 0)))
            .toList();
    return new Folds(inputs, mapped(form -> form.substitute(scaled::get)), scaled, tolerance);
  }

  /** The same with noise of 1e-12 in every constant, and a tolerance of 1e-8. */
  Folds noisy(SplittableRandom random) {
    return noisy(random, -12);
  }

  /** The same with noise of a power of ten, and a tolerance of 10,000 times that. */
  Folds noisy(SplittableRandom random, int power) {
    BigFraction step = BigFraction.of(10).pow(power - 2);
    return new Folds(
        inputs,
        mapped(form -> form.plus(step.multiply(random.nextInt(-100, 101)))),
        units,
        BigFraction.of(10).pow(power + 4));
  }

  /** The same without about a third of its regions. */
  Folds holed(SplittableRandom random) {
    List<Region> kept =
        regions.stream()
            .filter(any -> any.equals(regions.get(0)) || random.nextInt(3) > 0)
            .toList();
    return new Folds(inputs, kept, units, tolerance);
  }

  private List<Region> mapped(UnaryOperator<Affine> change) {
    return regions.stream()
        .map(
            region ->
                new Region(
                    region.halfSpaces().stream().map(change).toList(),
                    region.maps().stream().map(change).toList()))
        .toList();
  }

  /** A definition that has its sizes and its tolerance. */
  Definition definition() {
    return Programs.parse("function f(x[" + inputs + "]) = [x[0] / 2, x[0] / 3];")
        .withTolerance(tolerance);
  }

  /** The goal of a tree, where cracks reach some way along each of the folds' own inputs. */
  TreeGoal goal(double reach) {
    double[] reaches =
        units.stream().mapToDouble(unit -> reach / unit.weight(0).doubleValue()).toArray();
    return goal(regions, Numbers.roundDown(tolerance), reaches);
  }

  static TreeGoal goal(List<Region> regions, double tolerance, double[] reach) {
    List<Pieces.Piece> pieces = new ArrayList<>();
    for (Region region : regions) {
      Cell cell = Cell.space(reach.length).cutBy(region.halfSpaces());
      Cell boxed = new FarkasProver(cell).boxProof().map(cell::boxed).orElse(cell);
      pieces.add(new Pieces.Piece(boxed, region.maps()));
    }
    return new TreeGoal(new Object(), pieces, tolerance, reach, false, BUDGET);
  }

  List<List<Affine>> polyhedra() {
    return regions.stream().map(Region::halfSpaces).toList();
  }

  /** A point whose folds' inputs are multiples of a step, up to a little beyond their reach. */
  List<BigFraction> point(SplittableRandom random, int stepsPerUnit) {
    int most = REACH * stepsPerUnit + 1;
    return units.stream()
        .map(
            unit ->
                BigFraction.of(random.nextInt(-most, most + 1), stepsPerUnit)
                    .subtract(unit.constant())
                    .divide(unit.weight(0)))
        .toList();
  }

  /** The centre of each region. */
  Stream<List<BigFraction>> centres() {
    return regions.stream()
        .map(
            region ->
                new FarkasProver(Cell.space(inputs).cutBy(region.halfSpaces())).estimateCentre())
        .map(centre -> Arrays.stream(centre).mapToObj(BigFraction::from).toList());
  }

  Stream<Region> at(List<BigFraction> point) {
    return regions.stream().filter(region -> holds(region.halfSpaces(), point));
  }

  static boolean holds(List<Affine> halfSpaces, List<BigFraction> point) {
    return halfSpaces.stream().allMatch(halfSpace -> halfSpace.evaluate(point::get).signum() <= 0);
  }
}
