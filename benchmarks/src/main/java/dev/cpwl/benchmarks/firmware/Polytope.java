package dev.cpwl.benchmarks.firmware;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A bounded polyhedron as its corners, in doubles and with a toolbox's kind of tolerance. */
final class Polytope {
  /** How near a plane a corner is taken to be on it. */
  private static final double ON = 1e-7;

  private final List<Corner> corners;
  private final int halfSpaces;

  /** A point, and the numbers of the facets that it is on. */
  private static final class Corner {
    private final double[] point;
    private final BitSet halfSpaces;

    Corner(double[] point, BitSet halfSpaces) {
      this.point = point;
      this.halfSpaces = halfSpaces;
    }

    Corner on(int halfSpace) {
      BitSet more = (BitSet) halfSpaces.clone();
      more.set(halfSpace);
      return new Corner(point, more);
    }
  }

  private Polytope(List<Corner> corners, int halfSpaces) {
    this.corners = corners;
    this.halfSpaces = halfSpaces;
  }

  static Polytope cube(int inputs, double reach) {
    List<Corner> corners = new ArrayList<>();
    for (int signs = 0; signs < 1 << inputs; signs++) {
      Corner corner = new Corner(new double[inputs], new BitSet());
      for (int input = 0; input < inputs; input++) {
        int side = signs >> input & 1;
        corner.point[input] = side == 0 ? -reach : reach;
        corner.halfSpaces.set(2 * input + side);
      }
      corners.add(corner);
    }
    return new Polytope(corners, 2 * inputs);
  }

  /** Whether it has a part where {@code side * plane} is above 0. */
  boolean reaches(Plane plane, int side) {
    for (Corner corner : corners) {
      if (side * plane.at(corner.point) > ON) {
        return true;
      }
    }
    return false;
  }

  /** The part where {@code side * plane} is at least 0. */
  Polytope cut(Plane plane, int side) {
    List<Corner> kept = new ArrayList<>();
    for (Corner corner : corners) {
      double height = side * plane.at(corner.point);
      if (height >= -ON) {
        kept.add(height <= ON ? corner.on(halfSpaces) : corner);
      }
      for (Corner other : height > ON ? corners : List.<Corner>of()) {
        double depth = -side * plane.at(other.point);
        if (depth > ON && isEdge(corner, other)) {
          kept.add(between(corner, other, height / (height + depth)).on(halfSpaces));
        }
      }
    }
    return new Polytope(kept, halfSpaces + 1);
  }

  private boolean isEdge(Corner from, Corner to) {
    BitSet shared = shared(from.halfSpaces, to.halfSpaces);
    return shared.cardinality() >= from.point.length - 1
        && corners.stream().filter(third -> shared(shared, third.halfSpaces).equals(shared)).count()
            == 2;
  }

  private static Corner between(Corner from, Corner to, double share) {
    return new Corner(
        IntStream.range(0, from.point.length)
            .mapToDouble(i -> from.point[i] + share * (to.point[i] - from.point[i]))
            .toArray(),
        shared(from.halfSpaces, to.halfSpaces));
  }

  private static BitSet shared(BitSet first, BitSet second) {
    BitSet both = (BitSet) first.clone();
    both.and(second);
    return both;
  }

  /** Whether enough corners are on a plane for it to be a facet. */
  boolean restsOn(Plane plane) {
    return corners.stream().filter(corner -> Math.abs(plane.at(corner.point)) <= ON).count()
        >= plane.inputs();
  }

  List<double[]> corners() {
    return corners.stream().map(corner -> corner.point).toList();
  }
}
