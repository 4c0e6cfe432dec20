package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Looks beyond a piece's facets for walls that face them, and estimates how wide the space between
 * is. A facet that lies all along one neighbour has no other. Among many pieces in more than three
 * inputs, that is taken for granted of the neighbour beyond its middle: a solver's regions meet
 * face to face.
 */
final class Facets {
  /** Two walls face each other if the cosine between them is below this: within 8 degrees. */
  private static final double FACING = -0.99;

  /** A vertex this near a wall, in the {@link Metric}, counts as on it. */
  private static final double TOUCHING = 0x1p-8;

  private static final int MAX_OUTLINED = 3;

  /** The rounding of a wall's value, relative to the size of its terms. */
  private static final double NOISE = 0x1p-49;

  /**
   * A wall of a piece, by its index, and one of another piece that faces it.
   *
   * @param width about the most that they are apart, in the {@link Metric}, and at most 1
   * @param noise a width that doubles cannot tell from 0 there
   */
  record Facing(int piece, int side, int other, int otherSide, double width, double noise) {}

  private record Side(int piece, int side) {}

  private final List<Piece> pieces;
  private final Neighbours neighbours;
  private final Polyhedron domain;
  private final Metric metric;
  private final boolean thorough;
  private final List<double[][]> units;
  private final Map<Integer, List<double[]>> outlines = new ConcurrentHashMap<>();

  Facets(List<Piece> pieces, Neighbours neighbours, Polyhedron domain, Metric metric, boolean few) {
    this.pieces = pieces;
    this.neighbours = neighbours;
    this.domain = domain;
    this.metric = metric;
    this.thorough = few;
    this.units = new ArrayList<>();
    for (int piece = 0; piece < pieces.size(); piece++) {
      units.add(
          neighbours.walls(piece).stream().map(metric::estimateUnit).toArray(double[][]::new));
    }
  }

  /** Whether a wall of a piece is one of the declared domain's. */
  boolean isOuter(int piece, int side) {
    return domain.halfspaces().contains(HalfSpace.of(neighbours.walls(piece).get(side)));
  }

  /** Whether a wall of a piece runs along two that face each other. */
  boolean isParallel(int piece, int side, Facing facing) {
    return -Math.abs(metric.cosine(units.get(piece)[side], units.get(facing.piece)[facing.side]))
        < FACING;
  }

  /** The walls that face a piece's across what may be a crack. A hairline is measured roughly. */
  List<Facing> of(int piece, double hairline) {
    List<Facing> found = new ArrayList<>();
    Polyhedron shape = pieces.get(piece).shape();
    int[] near = null;
    for (int side = 0; side < units.get(piece).length && shape.isSolid(); side++) {
      if (isOuter(piece, side)) {
        continue;
      }
      Optional<Side> sole = thorough ? Optional.empty() : across(piece, side);
      if (sole.isEmpty() && near == null) {
        near = neighbours.near(metric.around(shape.box()));
      }
      List<Side> facing =
          sole.isPresent() || near == null
              ? List.of(sole.orElseThrow())
              : facing(piece, side, near);
      for (Side other : facing) {
        measure(piece, side, other.piece, other.side, hairline).ifPresent(found::add);
      }
    }
    return found;
  }

  /** The wall through which a step from the middle of a facet enters a piece that lies along it. */
  private Optional<Side> across(int piece, int side) {
    return neighbours
        .across(piece, neighbours.walls(piece).get(side), 0)
        .map(
            found -> new Side(found.piece(), neighbours.walls(found.piece()).indexOf(found.wall())))
        .filter(
            other ->
                faces(piece, side, other)
                    && (domain.dimension() > MAX_OUTLINED
                        || liesAlong(cornersOf(piece, side), other)));
  }

  /** The walls of some pieces that face a facet; only those that lie along it, if any do. */
  private List<Side> facing(int piece, int side, int[] near) {
    List<double[]> corners = cornersOf(piece, side);
    List<Side> facing = new ArrayList<>();
    for (int other : near) {
      if (other == piece || !(thorough || reachesBeyond(other, units.get(piece)[side]))) {
        continue;
      }
      for (int otherSide = 0; otherSide < units.get(other).length; otherSide++) {
        Side wall = new Side(other, otherSide);
        if (faces(piece, side, wall)) {
          facing.add(wall);
        }
      }
    }
    List<Side> along = facing.stream().filter(other -> liesAlong(corners, other)).toList();
    return along.isEmpty() ? facing : along;
  }

  /** Whether a piece may have a point beyond a wall. Past the rim of a convex union, none has. */
  private boolean reachesBeyond(int piece, double[] wall) {
    Box box = pieces.get(piece).shape().box();
    double highest = wall[box.dimension()];
    for (int i = 0; i < box.dimension(); i++) {
      highest += wall[i] == 0 ? 0 : wall[i] * (wall[i] > 0 ? box.high(i) : box.low(i));
    }
    if (highest <= TOUCHING) {
      return false;
    }
    List<double[]> vertices = verticesOf(piece);
    return vertices.isEmpty() || vertices.stream().anyMatch(at -> height(wall, at) > TOUCHING);
  }

  /** None where they are not listed, or do not bound the piece. */
  private List<double[]> verticesOf(int piece) {
    return outlines.computeIfAbsent(
        piece,
        key ->
            pieces.get(key).shape().estimateVertices().map(all -> List.of(all)).orElse(List.of()));
  }

  private List<double[]> cornersOf(int piece, int side) {
    return verticesOf(piece).stream()
        .filter(vertex -> height(units.get(piece)[side], vertex) > -TOUCHING)
        .toList();
  }

  private boolean faces(int piece, int side, Side other) {
    return metric.cosine(units.get(piece)[side], units.get(other.piece)[other.side]) < FACING
        && pieces.get(other.piece).shape().isSolid();
  }

  /** Whether each vertex of a facet touches another wall, and the piece that it bounds. */
  private boolean liesAlong(List<double[]> corners, Side other) {
    double[][] walls = units.get(other.piece);
    return corners.size() >= domain.dimension()
        && corners.stream()
            .allMatch(
                vertex ->
                    height(walls[other.side], vertex) > -TOUCHING
                        && Arrays.stream(walls).allMatch(wall -> height(wall, vertex) < TOUCHING));
  }

  private static double height(double[] wall, double[] point) {
    double sum = wall[wall.length - 1];
    for (int i = 0; i < wall.length - 1; i++) {
      sum += wall[i] * point[i];
    }
    return sum;
  }

  private Optional<Facing> measure(int piece, int side, int other, int otherSide, double hairline) {
    double[] own = units.get(piece)[side];
    double[] facing = units.get(other)[otherSide];
    double[] apart = new double[own.length];
    Arrays.setAll(apart, i -> own[i] + facing[i]);
    Box box = pieces.get(piece).shape().box();
    int n = box.dimension();
    double least = apart[n];
    double most = apart[n];
    double noise = NOISE * Math.abs(own[n]);
    double[] centre = pieces.get(piece).shape().estimateCentre();
    for (int i = 0; i < n; i++) {
      if (apart[i] != 0) {
        most += Math.max(apart[i] * box.low(i), apart[i] * box.high(i));
        least += Math.min(apart[i] * box.low(i), apart[i] * box.high(i));
      }
      noise +=
          NOISE
              * Math.abs(own[i])
              * (Double.isFinite(box.reach(i)) ? box.reach(i) : Math.abs(centre[i]));
    }
    Row wall = neighbours.walls(piece).get(side);
    if (least > 2 + noise
        || most < -noise - (thorough ? 2 : 0)
        || (!(least > noise) && Rows.isOpposite(wall, neighbours.walls(other).get(otherSide)))) {
      return Optional.empty();
    }
    if (most + noise <= hairline && least >= -1) {
      return Optional.of(
          new Facing(piece, side, other, otherSide, Math.max(0, most) + noise, noise));
    }
    double width = widthOfSlab(piece, side, other, otherSide, apart, noise);
    return width > -noise
        ? Optional.of(
            new Facing(
                piece, side, other, otherSide, Math.min(1, Math.max(0, width) + noise), noise))
        : Optional.empty();
  }

  /** The most that two walls are apart, within 1 and within the other walls of both pieces. */
  private double widthOfSlab(
      int piece, int side, int other, int otherSide, double[] apart, double noise) {
    if (noise > 0x1p-8) {
      return 1;
    }
    int n = apart.length - 1;
    List<double[]> rows = new ArrayList<>();
    for (int j = 0; j < units.get(piece).length; j++) {
      rows.add(
          j == side
              ? Arrays.stream(units.get(piece)[j]).map(x -> -x).toArray()
              : neighbours.walls(piece).get(j).approximate());
    }
    for (int j = 0; j < units.get(other).length; j++) {
      rows.add(j == otherSide ? apart.clone() : neighbours.walls(other).get(j).approximate());
      rows.get(rows.size() - 1)[n] -= j == otherSide ? 1 : 0;
    }
    double[] reach = units.get(piece)[side].clone();
    reach[n] -= 1;
    rows.add(reach);
    FloatPolyhedron slab = new FloatPolyhedron(rows.toArray(double[][]::new), n);
    if (!slab.isSolid()) {
      return Double.NEGATIVE_INFINITY;
    }
    double[] widest = slab.maximize(apart);
    double width = widest == null ? 1 : apart[n];
    for (int i = 0; i < n && widest != null; i++) {
      width += apart[i] * widest[i];
    }
    return width;
  }
}
