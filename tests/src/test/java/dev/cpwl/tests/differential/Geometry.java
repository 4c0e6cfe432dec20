package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Exact projections by brute force, which share nothing with the compiler's geometry. */
final class Geometry {
  /** How many of the planes nearest to a point a landmark chooses from. */
  private static final int NEAREST = 7;

  private Geometry() {}

  static BigFraction normalsDot(Affine first, Affine second) {
    return first.evaluate(second::weightOf).subtract(first.constant());
  }

  static BigFraction squareDistance(List<BigFraction> from, List<BigFraction> to) {
    return IntStream.range(0, from.size())
        .mapToObj(i -> from.get(i).subtract(to.get(i)).pow(2))
        .reduce(BigFraction.ZERO, BigFraction::add);
  }

  static BigFraction squareDistance(List<BigFraction> point, Affine plane) {
    return plane.evaluate(point::get).pow(2).divide(normalsDot(plane, plane));
  }

  /** Whether some side is below 0 at a point, and its plane further away than a distance. */
  static boolean isBeyond(List<BigFraction> point, List<Affine> sides, BigFraction distance) {
    return sides.stream()
        .anyMatch(
            side ->
                side.evaluate(point::get).signum() < 0
                    && squareDistance(point, side).compareTo(distance.pow(2)) > 0);
  }

  /**
   * The nearest point where all sides are at least 0, if there is one. It is the projection on the
   * planes that it lies in, so every set of planes is tried.
   */
  static Optional<List<BigFraction>> nearest(List<BigFraction> point, List<Affine> sides) {
    return IntStream.range(0, 1 << sides.size())
        .filter(set -> Integer.bitCount(set) <= point.size())
        .mapToObj(set -> BitSet.valueOf(new long[] {set}).stream().mapToObj(sides::get).toList())
        .map(planes -> project(point, planes))
        .filter(foot -> sides.stream().allMatch(side -> side.evaluate(foot::get).signum() >= 0))
        .min(Comparator.comparing(foot -> squareDistance(point, foot)));
  }

  /**
   * A point on the planes near another: on a facet, an edge or a vertex, or else halfway between
   * two such, which is in a crack where there is one.
   */
  static List<BigFraction> landmark(Dice dice, List<BigFraction> point, List<Affine> planes) {
    if (planes.isEmpty()) {
      return point;
    }
    Map<Affine, Double> distances = new LinkedHashMap<>();
    planes.forEach(plane -> distances.put(plane, squareDistance(point, plane).doubleValue()));
    List<Affine> near =
        distances.keySet().stream()
            .sorted(Comparator.comparing(distances::get))
            .limit(dice.between(2, NEAREST))
            .toList();
    List<List<BigFraction>> feet =
        dice.several(
            dice.between(1, 2),
            () ->
                project(point, dice.several(dice.between(1, point.size()), () -> dice.pick(near))));
    return mean(feet);
  }

  static List<BigFraction> mean(List<List<BigFraction>> points) {
    return IntStream.range(0, points.get(0).size())
        .mapToObj(
            i ->
                points.stream()
                    .map(point -> point.get(i))
                    .reduce(BigFraction.ZERO, BigFraction::add))
        .map(sum -> sum.divide(points.size()))
        .toList();
  }

  /** A form that has given heights at some points, if there is one. */
  static Optional<Affine> through(List<List<BigFraction>> points, List<BigFraction> heights) {
    int last = points.get(0).size();
    // Each point is a plane in the space of the form's weights and constant.
    List<Affine> planes =
        IntStream.range(0, points.size())
            .mapToObj(
                i ->
                    Affine.of(points.get(i), heights.get(i).negate()).plus(Affine.ofVariable(last)))
            .toList();
    List<BigFraction> solution = project(Collections.nCopies(last + 1, BigFraction.ZERO), planes);
    return planes.stream().allMatch(plane -> plane.evaluate(solution::get).signum() == 0)
        ? Optional.of(Affine.of(solution.subList(0, last), solution.get(last)))
        : Optional.empty();
  }

  /** By Gram and Schmidt. A plane whose normal depends on the earlier ones is left out. */
  private static List<BigFraction> project(List<BigFraction> point, List<Affine> planes) {
    List<Affine> orthogonal = new ArrayList<>();
    List<BigFraction> foot = new ArrayList<>(point);
    for (Affine plane : planes) {
      Affine rest = plane;
      for (Affine done : orthogonal) {
        rest = rest.minus(done.times(normalsDot(rest, done).divide(normalsDot(done, done))));
      }
      if (!rest.isConstant()) {
        orthogonal.add(rest);
        BigFraction step = rest.evaluate(foot::get).divide(normalsDot(rest, rest));
        for (int i = 0; i < foot.size(); i++) {
          foot.set(i, foot.get(i).subtract(step.multiply(rest.weightOf(i))));
        }
      }
    }
    return foot;
  }
}
