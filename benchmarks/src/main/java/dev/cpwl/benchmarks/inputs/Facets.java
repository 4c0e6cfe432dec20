package dev.cpwl.benchmarks.inputs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds a region's facets as an MPC toolbox does, in doubles and with a small threshold: a box is
 * cut by one half-space after another, and its corners are kept up to date.
 */
final class Facets {
  private static final double THRESHOLD = 1e-10;

  private Facets() {}

  /** A corner, and the hyperplanes that it lies on. */
  private static final class Corner {
    final double[] place;
    final BitSet halfSpaces;

    Corner(double[] place, BitSet halfSpaces) {
      this.place = place;
      this.halfSpaces = halfSpaces;
    }

    double height(double[] halfSpace) {
      double sum = halfSpace[place.length];
      for (int i = 0; i < place.length; i++) {
        sum += halfSpace[i] * place[i];
      }
      return sum;
    }
  }

  /**
   * The half-spaces that are needed, scaled to unit normals, by their index; none if the region is
   * flat or empty. A half-space is its weights and then its constant, and is at most 0 inside.
   *
   * @param reach for each coordinate, a size that the half-spaces keep it within
   */
  static SortedMap<Integer, double[]> of(double[][] halfSpaces, double[] reach) {
    int n = reach.length;
    SortedMap<Integer, double[]> cutting = new TreeMap<>();
    List<Corner> corners = box(reach, halfSpaces.length);
    for (int index = 0; index < halfSpaces.length && !corners.isEmpty(); index++) {
      double norm =
          Math.sqrt(Arrays.stream(halfSpaces[index], 0, n).map(weight -> weight * weight).sum());
      double scale = norm > THRESHOLD ? norm : 1;
      double[] halfSpace = Arrays.stream(halfSpaces[index]).map(value -> value / scale).toArray();
      if (corners.stream().anyMatch(corner -> corner.height(halfSpace) > THRESHOLD)) {
        cutting.put(index, halfSpace);
        corners = cut(corners, halfSpace, index);
      }
    }
    // A half-space gives no facet if the corners on its hyperplane, which may be none, all lie on
    // another too.
    SortedMap<Integer, double[]> facets = new TreeMap<>();
    for (int index : cutting.keySet()) {
      BitSet common = new BitSet();
      common.set(0, halfSpaces.length);
      corners.stream()
          .filter(corner -> corner.halfSpaces.get(index))
          .forEach(corner -> common.and(corner.halfSpaces));
      if (common.cardinality() == 1) {
        facets.put(index, cutting.get(index));
      }
    }
    return facets;
  }

  /**
   * The corners of a box well around the region, whose half-spaces are numbered from some index on.
   */
  private static List<Corner> box(double[] reach, int firstHalfSpace) {
    List<Corner> corners = new ArrayList<>();
    for (int sides = 0; sides < 1 << reach.length; sides++) {
      Corner corner = new Corner(new double[reach.length], new BitSet());
      for (int axis = 0; axis < reach.length; axis++) {
        int side = sides >> axis & 1;
        corner.place[axis] = (4 * side - 2) * reach[axis];
        corner.halfSpaces.set(firstHalfSpace + 2 * axis + side);
      }
      corners.add(corner);
    }
    return corners;
  }

  private static List<Corner> cut(List<Corner> corners, double[] halfSpace, int index) {
    List<Corner> inside =
        corners.stream().filter(corner -> corner.height(halfSpace) < -THRESHOLD).toList();
    if (inside.isEmpty()) {
      return inside;
    }
    List<Corner> onHalfSpace = new ArrayList<>();
    for (Corner corner : corners) {
      if (corner.height(halfSpace) > THRESHOLD) {
        inside.forEach(
            other -> crossing(corner, other, halfSpace, corners).ifPresent(onHalfSpace::add));
      } else if (corner.height(halfSpace) >= -THRESHOLD) {
        onHalfSpace.add(corner);
      }
    }
    onHalfSpace.forEach(corner -> corner.halfSpaces.set(index));
    return Stream.concat(inside.stream(), onHalfSpace.stream()).toList();
  }

  /** Two corners span an edge if no third lies on all the hyperplanes that they share. */
  private static Optional<Corner> crossing(
      Corner a, Corner b, double[] halfSpace, List<Corner> corners) {
    BitSet shared = (BitSet) a.halfSpaces.clone();
    shared.and(b.halfSpaces);
    if (shared.cardinality() < a.place.length - 1) {
      return Optional.empty();
    }
    int holders = 0;
    for (Corner corner : corners) {
      int missed = shared.nextSetBit(0);
      while (missed >= 0 && corner.halfSpaces.get(missed)) {
        missed = shared.nextSetBit(missed + 1);
      }
      if (missed < 0 && ++holders > 2) {
        return Optional.empty();
      }
    }
    double share = a.height(halfSpace) / (a.height(halfSpace) - b.height(halfSpace));
    double[] place = new double[a.place.length];
    Arrays.setAll(place, i -> a.place[i] + share * (b.place[i] - a.place[i]));
    return Optional.of(new Corner(place, shared));
  }
}
