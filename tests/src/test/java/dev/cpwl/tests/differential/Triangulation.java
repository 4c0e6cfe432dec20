package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A random triangulation of a cross-polytope or of all space, in homogeneous coordinates: a corner
 * ends in 1 if it is a point and in 0 if it is a direction, so a cone is a simplex like any other.
 *
 * <p>It starts from the orthants. Each new corner splits all the simplices that hold it, and is
 * often on a face that they share.
 */
final class Triangulation {
  static final int RADIUS = 4;

  /** A simplex, with each corner's barycentric coordinate as a form. */
  record Simplex(List<List<BigFraction>> corners, List<Affine> coordinates) {
    /** The form that has a given value at each point, and slope along each direction. */
    Affine interpolate(Function<List<BigFraction>, BigFraction> values) {
      Affine.Sum map = Affine.sum();
      for (int i = 0; i < corners.size(); i++) {
        map.add(values.apply(corners.get(i)), coordinates.get(i));
      }
      return map.build();
    }

    /** Forms that are at least 0 just on the simplex. */
    List<Affine> sides() {
      return coordinates.stream().filter(form -> !form.isConstant()).toList();
    }
  }

  private final Dice dice;
  private final int dimension;
  private List<Simplex> simplices = new ArrayList<>();

  Triangulation(Dice dice, int dimension, boolean bounded, int splits) {
    this.dice = dice;
    this.dimension = dimension;
    for (int signs = 0; signs < 1 << dimension; signs++) {
      simplices.add(orthant(signs, bounded));
    }
    boolean raysOnly = !bounded && dice.oneIn(2);
    for (int split = 0; split < splits; split++) {
      List<List<BigFraction>> corners = dice.pick(simplices).corners;
      List<BigFraction> corner =
          mix(raysOnly ? corners.stream().filter(c -> !isPoint(c)).toList() : corners);
      simplices = simplices.stream().flatMap(simplex -> split(simplex, corner)).toList();
    }
  }

  List<Simplex> simplices() {
    return simplices;
  }

  /** A point of a simplex, often of one of its faces. */
  List<BigFraction> pointOf(Simplex simplex) {
    return Stream.generate(() -> mix(simplex.corners))
        .filter(this::isPoint)
        .findFirst()
        .orElseThrow()
        .subList(0, dimension);
  }

  /** Forms that are at least 0 just on the cross-polytope. */
  List<Affine> boundary() {
    return IntStream.range(0, 1 << dimension)
        .mapToObj(signs -> orthant(signs, true).coordinates.get(dimension))
        .toList();
  }

  private Simplex orthant(int signs, boolean bounded) {
    List<List<BigFraction>> corners = new ArrayList<>();
    List<Affine> coordinates = new ArrayList<>();
    Affine origin = Affine.of(BigFraction.ONE);
    for (int axis = 0; axis < dimension; axis++) {
      BigFraction reach = BigFraction.of((signs >> axis & 1) == 0 ? RADIUS : -RADIUS);
      corners.add(corner(axis, reach, bounded ? BigFraction.ONE : BigFraction.ZERO));
      coordinates.add(Affine.ofVariable(axis).times(reach.reciprocal()));
      origin = bounded ? origin.minus(coordinates.get(axis)) : origin;
    }
    corners.add(corner(0, BigFraction.ZERO, BigFraction.ONE));
    coordinates.add(origin);
    return new Simplex(corners, coordinates);
  }

  private List<BigFraction> corner(int axis, BigFraction reach, BigFraction last) {
    List<BigFraction> corner = new ArrayList<>(Collections.nCopies(dimension, BigFraction.ZERO));
    corner.set(axis, reach);
    corner.add(last);
    return corner;
  }

  private boolean isPoint(List<BigFraction> corner) {
    return corner.get(dimension).signum() > 0;
  }

  /** A sum of corners with small weights, not all 0. */
  private List<BigFraction> mix(List<List<BigFraction>> corners) {
    List<Integer> weights = new ArrayList<>(dice.several(corners.size(), () -> dice.between(0, 3)));
    weights.set(dice.between(0, corners.size() - 1), dice.between(1, 3));
    List<BigFraction> sum = new ArrayList<>(Collections.nCopies(dimension + 1, BigFraction.ZERO));
    for (int i = 0; i < corners.size(); i++) {
      for (int axis = 0; axis <= dimension; axis++) {
        sum.set(axis, sum.get(axis).add(corners.get(i).get(axis).multiply(weights.get(i))));
      }
    }
    BigFraction scale =
        isPoint(sum) ? sum.get(dimension) : BigFraction.of(weights.stream().mapToInt(w -> w).sum());
    return sum.stream().map(entry -> entry.divide(scale)).toList();
  }

  private Stream<Simplex> split(Simplex simplex, List<BigFraction> corner) {
    List<BigFraction> shares =
        simplex.coordinates.stream()
            .map(
                form ->
                    form.withConstant(form.constant().multiply(corner.get(dimension)))
                        .evaluate(corner::get))
            .toList();
    if (shares.stream().anyMatch(share -> share.signum() < 0)) {
      return Stream.of(simplex);
    }
    return IntStream.rangeClosed(0, dimension)
        .filter(old -> shares.get(old).signum() > 0)
        .mapToObj(old -> replace(simplex, old, corner, shares));
  }

  private static Simplex replace(
      Simplex simplex, int old, List<BigFraction> corner, List<BigFraction> shares) {
    Affine own = simplex.coordinates.get(old).times(shares.get(old).reciprocal());
    List<Affine> coordinates = new ArrayList<>();
    for (int i = 0; i < shares.size(); i++) {
      coordinates.add(i == old ? own : simplex.coordinates.get(i).minus(own.times(shares.get(i))));
    }
    List<List<BigFraction>> corners = new ArrayList<>(simplex.corners);
    corners.set(old, corner);
    return new Simplex(corners, coordinates);
  }
}
