package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Random uses of {@code scattered}, on whole numbers so that many sites share a line or a circle.
 * Any simplex whose sphere has no site inside may answer for its points.
 */
final class Sites {
  private static final int POINTS = 10;

  private final Dice dice;
  private final int dimension;
  private final Frame frame;
  private final List<List<BigFraction>> sites;
  private final List<BigFraction> values;

  Sites(Dice dice, int size) {
    this.dice = dice;
    this.dimension = dice.oneIn(4) ? 3 : 2;
    this.frame = Frame.exact(dice, dimension);
    this.sites =
        Stream.generate(() -> dice.several(dimension, () -> BigFraction.of(dice.between(-2, 2))))
            .distinct()
            .limit(dice.between(dimension + 1, 4 + Math.min(size, 4)))
            .toList();
    this.values = dice.several(sites.size(), () -> dice.number().multiply(frame.valueUnit()));
  }

  Sample draw() {
    List<Case> simplices =
        IntStream.range(0, 1 << sites.size())
            .filter(set -> Integer.bitCount(set) == dimension + 1)
            .mapToObj(set -> BitSet.valueOf(new long[] {set}).stream().boxed().toList())
            .flatMap(corners -> delaunay(corners).stream())
            .toList();
    String call =
        IntStream.range(0, dimension)
            .mapToObj(i -> frame.text(Affine.ofVariable(i)) + ", " + Frame.text(column(i)) + ", ")
            .collect(Collectors.joining("", "scattered(", Frame.text(values) + ")"));
    return new Sample(
        frame.function(List.of(), call),
        Verdict.soundIf(!simplices.isEmpty(), Code.SCATTERED),
        BigFraction.ZERO,
        dice.several(POINTS, () -> frame.inputsAt(point())),
        x -> promiseAt(frame.coordinatesAt(x), simplices),
        frame.valueUnit().doubleValue());
  }

  private List<BigFraction> column(int axis) {
    return sites.stream().map(site -> site.get(axis)).toList();
  }

  /** The mean of a few sites, or a point anywhere. */
  private List<BigFraction> point() {
    List<List<BigFraction>> some = dice.several(dice.between(1, 4), () -> dice.pick(sites));
    return dice.oneIn(4) ? dice.several(dimension, dice::number) : Geometry.mean(some);
  }

  /** The simplex on some sites, unless it is flat or has a site inside its sphere. */
  private Optional<Case> delaunay(List<Integer> corners) {
    List<Affine> sides = new ArrayList<>();
    for (int corner : corners) {
      through(corners, site -> BigFraction.of(site == corner ? 1 : 0)).ifPresent(sides::add);
    }
    if (sides.size() <= dimension) {
      return Optional.empty();
    }
    IntFunction<BigFraction> lifted =
        site -> Geometry.squareDistance(sites.get(site), sites.get(0));
    Affine sphere = through(corners, lifted).orElseThrow();
    return IntStream.range(0, sites.size())
            .allMatch(i -> sphere.evaluate(sites.get(i)::get).compareTo(lifted.apply(i)) <= 0)
        ? Optional.of(new Case(sides, List.of(through(corners, values::get).orElseThrow())))
        : Optional.empty();
  }

  private Optional<Affine> through(List<Integer> corners, IntFunction<BigFraction> heights) {
    return Geometry.through(
        corners.stream().map(sites::get).toList(), corners.stream().map(heights::apply).toList());
  }

  private static Promise promiseAt(List<BigFraction> point, List<Case> simplices) {
    List<List<BigFraction>> values =
        simplices.stream()
            .filter(simplex -> !Geometry.isBeyond(point, simplex.sides(), BigFraction.ZERO))
            .map(simplex -> List.of(simplex.maps().get(0).evaluate(point::get)))
            .toList();
    if (!values.isEmpty()) {
      return new Promise(Promise.Place.INSIDE, values);
    }
    return Promise.outside(
        distance ->
            simplices.stream()
                .allMatch(simplex -> Geometry.isBeyond(point, simplex.sides(), distance)));
  }
}
