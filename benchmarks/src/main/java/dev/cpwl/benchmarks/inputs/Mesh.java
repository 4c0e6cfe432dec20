package dev.cpwl.benchmarks.inputs;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Linear finite elements on the Delaunay triangulation of a cube's corners and random whole points
 * in it. All arithmetic is exact, so the function is exactly continuous.
 *
 * <p>Points are added as Bowyer and Watson do: the simplices whose spheres hold the new point go,
 * and each face of the hole that they leave is joined to it.
 */
final class Mesh {
  private static final int SIDE = 1000;

  private Mesh() {}

  /** A simplex, with the barycentric coordinate of each corner as a form of the inputs. */
  private record Simplex(List<List<Integer>> corners, List<Affine> coordinates, Affine lift) {
    Simplex(List<List<Integer>> corners, List<Affine> coordinates) {
      this(corners, coordinates, interpolate(corners, coordinates, Mesh::square));
    }

    /** Inside the sphere, |x|² is below the form that agrees with it at the corners. */
    boolean sphereHolds(List<Integer> point) {
      return at(lift, point).compareTo(square(point)) > 0;
    }

    Set<List<Integer>> face(int without) {
      Set<List<Integer>> face = new HashSet<>(corners);
      face.remove(corners.get(without));
      return face;
    }

    Simplex replace(int corner, List<Integer> point) {
      Affine own = coordinates.get(corner).times(at(coordinates.get(corner), point).reciprocal());
      List<Affine> forms = new ArrayList<>();
      coordinates.forEach(form -> forms.add(form.minus(own.times(at(form, point)))));
      forms.set(corner, own);
      List<List<Integer>> moved = new ArrayList<>(corners);
      moved.set(corner, point);
      return new Simplex(moved, forms);
    }
  }

  static String of(int dimension, int points) {
    Random random = new Random(31L * dimension + points);
    List<Simplex> mesh = new ArrayList<>();
    addCube(List.of(), dimension, mesh);
    Stream.generate(
            () -> Stream.generate(() -> 1 + random.nextInt(SIDE - 1)).limit(dimension).toList())
        .distinct()
        .limit(points)
        .forEachOrdered(point -> insert(point, mesh));
    Map<List<Integer>, BigFraction> heights = new HashMap<>();
    Function<List<Integer>, BigFraction> height =
        corner -> heights.computeIfAbsent(corner, key -> height(key, random));
    StringBuilder text = new StringBuilder("function field(x[" + dimension + "]) {\n");
    text.append("  domain 0 <= x <= " + SIDE + ";\n  return piecewise {\n");
    for (Simplex simplex : mesh) {
      Affine map = interpolate(simplex.corners, simplex.coordinates, height);
      text.append(
          "    "
              + Literals.vector(
                  simplex.coordinates.stream(), form -> slopes(form.negate(), dimension)));
      text.append(
          " * x <= "
              + Literals.vector(
                  simplex.coordinates.stream(), form -> Literals.exact(form.constant())));
      text.append(
          " -> dot(" + slopes(map, dimension) + ", x) + " + Literals.exact(map.constant()) + ";\n");
    }
    return text + "  };\n}\n";
  }

  /** Rolling hills with a little noise, to three decimals. */
  private static BigFraction height(List<Integer> corner, Random random) {
    double hills =
        corner.stream().mapToDouble(x -> StrictMath.sin(x / 130.0)).reduce(10, (a, b) -> a * b);
    return BigFraction.of(Math.round(1000 * (hills + 0.5 * random.nextGaussian())), 1000);
  }

  /** Kuhn's triangulation: a simplex for each order of the axes, from corner 0 to the far one. */
  private static void addCube(List<Integer> axes, int dimension, List<Simplex> mesh) {
    if (axes.size() < dimension) {
      IntStream.range(0, dimension)
          .filter(axis -> !axes.contains(axis))
          .forEach(
              axis ->
                  addCube(Stream.concat(axes.stream(), Stream.of(axis)).toList(), dimension, mesh));
      return;
    }
    List<List<Integer>> corners = new ArrayList<>();
    List<Affine> coordinates = new ArrayList<>();
    Affine before = Affine.of(BigFraction.ONE);
    for (int step = 0; step <= dimension; step++) {
      List<Integer> taken = axes.subList(0, step);
      corners.add(
          IntStream.range(0, dimension).mapToObj(i -> taken.contains(i) ? SIDE : 0).toList());
      Affine next =
          step < dimension
              ? Affine.ofVariable(axes.get(step)).times(BigFraction.of(1, SIDE))
              : Affine.ZERO;
      coordinates.add(before.minus(next));
      before = next;
    }
    mesh.add(new Simplex(corners, coordinates));
  }

  private static void insert(List<Integer> point, List<Simplex> mesh) {
    List<Simplex> hole = mesh.stream().filter(simplex -> simplex.sphereHolds(point)).toList();
    mesh.removeAll(hole);
    Map<Set<List<Integer>>, Supplier<Simplex>> rim = new LinkedHashMap<>();
    for (Simplex simplex : hole) {
      for (int i = 0; i < simplex.corners.size(); i++) {
        int corner = i;
        if (rim.remove(simplex.face(corner)) == null) {
          rim.put(simplex.face(corner), () -> simplex.replace(corner, point));
        }
      }
    }
    rim.values().forEach(joined -> mesh.add(joined.get()));
  }

  private static Affine interpolate(
      List<List<Integer>> corners,
      List<Affine> coordinates,
      Function<List<Integer>, BigFraction> value) {
    Affine.Sum sum = Affine.sum();
    for (int corner = 0; corner < corners.size(); corner++) {
      sum.add(value.apply(corners.get(corner)), coordinates.get(corner));
    }
    return sum.build();
  }

  private static BigFraction at(Affine form, List<Integer> point) {
    return form.evaluate(i -> BigFraction.of(point.get(i)));
  }

  private static BigFraction square(List<Integer> point) {
    return BigFraction.of(point.stream().mapToInt(x -> x * x).sum());
  }

  private static String slopes(Affine form, int dimension) {
    return Literals.vector(IntStream.range(0, dimension).mapToObj(form::weightOf), Literals::exact);
  }
}
