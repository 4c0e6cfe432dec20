package dev.cpwl.benchmarks.evaluators;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Moves uniform points to where a search is in doubt: onto facets, vertices and the boundary. */
final class EdgePoints {
  /** Each point's region is found by a scan, so a function of many regions gets fewer points. */
  private static final long MOST_SCANNED = 100_000_000;

  private final SplittableRandom random = new SplittableRandom(2);
  private final double[][] uniform;
  private final Predicate<double[]> inDomain;

  EdgePoints(double[][] uniform, Predicate<double[]> inDomain) {
    this.uniform = uniform;
    this.inDomain = inDomain;
  }

  double[][] whole() {
    return kept(Arrays.stream(uniform).map(x -> Arrays.stream(x).map(Math::rint).toArray()));
  }

  /** The last point of the domain along a ray, where it ends within the points' own spread. */
  double[][] boundary() {
    return kept(
        Arrays.stream(uniform)
            .flatMap(
                x -> {
                  double[] other = uniform[random.nextInt(uniform.length)];
                  double[] way = along(other, -1, x);
                  double low = 0;
                  double high = 64;
                  for (int halving = 0; halving < 60; halving++) {
                    double middle = (low + high) / 2;
                    boolean inside = inDomain.test(along(x, middle, way));
                    low = inside ? middle : low;
                    high = inside ? high : middle;
                  }
                  return high < 64 ? Stream.of(along(x, low, way)) : Stream.empty();
                }));
  }

  /** Points whose first few coordinates are knots of a table or a grid. */
  double[][] onKnots(double[][] axes, int count) {
    return kept(
        Arrays.stream(uniform)
            .map(
                x ->
                    IntStream.range(0, x.length)
                        .mapToDouble(
                            i -> i < count ? axes[i][random.nextInt(axes[i].length)] : x[i])
                        .toArray()));
  }

  /** Points on so many facets of their regions: one for a facet, and one an input for a vertex. */
  double[][] onFacets(List<Region> regions, int count) {
    List<double[][]> all =
        regions.stream()
            .map(region -> region.halfSpaces().stream().map(this::row).toArray(double[][]::new))
            .toList();
    return kept(
        Arrays.stream(uniform)
            .limit(MOST_SCANNED / regions.size())
            .flatMap(
                x ->
                    all.stream()
                        .filter(halfSpaces -> holds(halfSpaces, x))
                        .findFirst()
                        .flatMap(halfSpaces -> slide(x, halfSpaces, count))
                        .stream()));
  }

  /** Goes straight to a facet, then along it to the next, and so on. */
  private Optional<double[]> slide(double[] start, double[][] halfSpaces, int count) {
    double[] x = start;
    List<double[]> normals = new ArrayList<>();
    while (normals.size() < count) {
      double[] way = across(random.doubles(x.length, -1, 1).toArray(), normals);
      double nearest = Double.POSITIVE_INFINITY;
      double[] met = way;
      for (double[] halfSpace : halfSpaces) {
        double speed = dot(way, halfSpace);
        double distance = -(dot(x, halfSpace) + halfSpace[x.length]) / speed;
        if (speed > 1e-9 * Math.abs(halfSpace[0]) + 1e-14 && distance < nearest) {
          nearest = distance;
          met = halfSpace;
        }
      }
      if (Double.isInfinite(nearest)) {
        return Optional.empty();
      }
      x = along(x, nearest, way);
      normals.add(across(Arrays.copyOf(met, x.length), normals));
    }
    // A vertex that has few digits is met exactly.
    return Optional.of(
        Arrays.stream(x)
            .map(
                at ->
                    Math.abs(at - Math.rint(at * 1e6) / 1e6) < 1e-10
                        ? Math.rint(at * 1e6) / 1e6
                        : at)
            .toArray());
  }

  /** The part of a vector that is at right angles to some others, which are so to each other. */
  private static double[] across(double[] vector, List<double[]> normals) {
    for (double[] normal : normals) {
      vector = along(vector, -dot(vector, normal) / dot(normal, normal), normal);
    }
    return vector;
  }

  private double[] row(Affine halfSpace) {
    int inputs = uniform[0].length;
    return IntStream.rangeClosed(0, inputs)
        .mapToDouble(i -> (i < inputs ? halfSpace.weightOf(i) : halfSpace.constant()).doubleValue())
        .toArray();
  }

  private static boolean holds(double[][] halfSpaces, double[] x) {
    for (double[] halfSpace : halfSpaces) {
      if (dot(x, halfSpace) + halfSpace[x.length] > 0) {
        return false;
      }
    }
    return true;
  }

  private static double dot(double[] x, double[] weights) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += weights[i] * x[i];
    }
    return sum;
  }

  private static double[] along(double[] x, double length, double[] way) {
    double[] moved = new double[x.length];
    Arrays.setAll(moved, i -> x[i] + length * way[i]);
    return moved;
  }

  /** Those in the domain, repeated until they are as many as the uniform ones; or none. */
  private double[][] kept(Stream<double[]> points) {
    List<double[]> inside = points.filter(inDomain).toList();
    return IntStream.range(0, inside.isEmpty() ? 0 : uniform.length)
        .mapToObj(i -> inside.get(i % inside.size()).clone())
        .toArray(double[][]::new);
  }
}
