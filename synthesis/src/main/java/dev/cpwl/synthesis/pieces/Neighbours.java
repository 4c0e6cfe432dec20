package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.BoxIndex;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the piece that lies across a facet, by stepping out from the facet's middle in doubles. The
 * answers are proposals: whoever acts on one checks it exactly.
 */
public final class Neighbours {
  /** Two walls face each other if the cosine between them is below this: within 8 degrees. */
  private static final double FACING = -0.99;

  /** How far off a wall a point may seem, relative to its coordinates, and still count as on it. */
  private static final double NOISE = 0x1p-44;

  private static final double SAME_PLANE = 0x1p-30;

  /** A piece, by its index, and the wall through which it is entered. */
  public record Across(int piece, Row wall) {}

  private final List<Piece> pieces;
  private final List<List<Row>> walls;

  /** The walls in doubles with unit normals. */
  private final List<double[][]> planes;

  /** Every wall, by a number that nearly equal planes nearly share and opposite ones negate. */
  private final NavigableMap<Double, List<Integer>> byPlane = new TreeMap<>();

  private final BoxIndex index;
  private final Polyhedron domain;

  Neighbours(List<Piece> pieces, Polyhedron domain, Budget budget) {
    this.pieces = pieces;
    this.domain = domain;
    this.walls = budget.map("finding facets", pieces.size(), i -> pieces.get(i).shape().walls());
    this.planes =
        walls.stream()
            .map(rows -> rows.stream().map(Rows::estimateUnit).toArray(double[][]::new))
            .toList();
    for (int piece = 0; piece < planes.size(); piece++) {
      for (double[] plane : planes.get(piece)) {
        byPlane.computeIfAbsent(keyOf(plane), key -> new ArrayList<>()).add(piece);
      }
    }
    this.index = new BoxIndex(pieces.stream().map(piece -> piece.shape().box()).toList());
  }

  private static double keyOf(double[] plane) {
    return IntStream.range(0, plane.length).mapToDouble(i -> plane[i] * Math.sqrt(i + 2.5)).sum()
        + 0.0;
  }

  public List<Row> walls(int piece) {
    return walls.get(piece);
  }

  /** The pieces whose boxes meet a box. */
  int[] near(Box box) {
    return index.meeting(box);
  }

  private static boolean face(Row a, Row b) {
    return slope(Rows.estimateUnit(a), Rows.estimateUnit(b)) < FACING;
  }

  /**
   * The first piece within a distance beyond the middle of a facet, if its wall faces that facet.
   */
  public Optional<Across> across(int piece, Row wall, double distance) {
    if (domain.halfspaces().contains(HalfSpace.of(wall))) {
      return Optional.empty();
    }
    return pieces
        .get(piece)
        .shape()
        .estimateCentreOf(wall)
        .flatMap(
            from -> {
              // Nearly always the neighbour has the same plane for a wall, which spares the wider
              // search.
              double key = -keyOf(Rows.estimateUnit(wall));
              double window = SAME_PLANE * (1 + Math.abs(key));
              int[] coplanar =
                  Double.isNaN(key)
                      ? new int[0]
                      : byPlane.subMap(key - window, key + window).values().stream()
                          .flatMap(List::stream)
                          .mapToInt(i -> i)
                          .toArray();
              return first(coplanar, piece, wall, from, 0)
                  .or(
                      () ->
                          first(
                              index.meeting(Box.at(from).grow(distance + noiseAt(from))),
                              piece,
                              wall,
                              from,
                              distance));
            });
  }

  private static double noiseAt(double[] point) {
    return NOISE * Arrays.stream(point).map(Math::abs).sum();
  }

  private Optional<Across> first(
      int[] candidates, int piece, Row wall, double[] from, double distance) {
    double[] normal = Rows.estimateUnit(wall);
    double noise = noiseAt(from);
    Optional<Across> first = Optional.empty();
    double nearest = distance + noise;
    for (int other : candidates) {
      double[][] sides = planes.get(other);
      double enter = Double.NEGATIVE_INFINITY;
      boolean missed = false;
      int entrance = -1;
      for (int side = 0; side < sides.length && enter <= nearest && !missed; side++) {
        double height = slope(sides[side], from) + sides[side][from.length];
        double rate = slope(sides[side], normal);
        if (rate < FACING || (rate < 0 && height > noise)) {
          entrance = height / -rate > enter ? side : entrance;
          enter = Math.max(enter, height / -rate);
        } else {
          missed = height > (rate > -FACING ? -noise : noise);
        }
      }
      if (other != piece && entrance >= 0 && enter <= nearest && !missed) {
        nearest = enter;
        first = Optional.of(new Across(other, walls.get(other).get(entrance)));
      }
    }
    return first.filter(across -> face(wall, across.wall));
  }

  /** The dot product of a plane's normal with the leading entries of a vector. */
  private static double slope(double[] plane, double[] vector) {
    double sum = 0;
    for (int i = 0; i < plane.length - 1; i++) {
      sum += plane[i] * vector[i];
    }
    return sum;
  }
}
