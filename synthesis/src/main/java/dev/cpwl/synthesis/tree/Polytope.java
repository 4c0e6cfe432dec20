package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The corners of a bounded site in doubles, found by cutting down a simplex wall by wall (the
 * double description method). A corner that is within rounding of a wall is taken to be on it, and
 * in the end so is one within the noise.
 */
final class Polytope {
  private static final int MAX_CORNERS = 1024;

  /** A point, with a bit for each wall that it is on. */
  static final class Corner {
    final double[] point;
    final long walls;

    private Corner(double[] point, long walls) {
      this.point = point;
      this.walls = walls;
    }
  }

  private Polytope() {}

  /** The corners, given the noise along each axis; empty if they or the walls are too many. */
  static Optional<List<Corner>> corners(Site site, double[] noise) {
    Box box = site.cell().box();
    int first = box.dimension() + 1;
    if (!box.isBounded() || first + site.walls().size() > Long.SIZE) {
      return Optional.empty();
    }
    List<Corner> corners = simplexRound(box);
    for (int j = 0; j < site.walls().size() && corners.size() <= MAX_CORNERS; j++) {
      Row wall = site.walls().get(j);
      corners = cut(corners, wall, site.cloud().doubt(wall), 1L << (first + j));
    }
    return Optional.of(corners)
        .filter(all -> all.size() <= MAX_CORNERS)
        .map(all -> sharpest(all, site.walls(), first, noise));
  }

  /**
   * Where more walls meet in a face than it needs, noise splits that face and puts corners in its
   * middle. Such a corner is near only some of the walls that a true one is near.
   */
  private static List<Corner> sharpest(
      List<Corner> corners, List<Row> walls, int first, double[] noise) {
    long[] near = corners.stream().mapToLong(corner -> corner.walls).toArray();
    for (int j = 0; j < walls.size(); j++) {
      Row wall = walls.get(j);
      double across =
          IntStream.range(0, noise.length)
              .mapToDouble(i -> Math.abs(wall.image(i)) * noise[i])
              .sum();
      for (int k = 0; k < near.length; k++) {
        near[k] |= wall.estimateAt(corners.get(k).point) >= -across ? 1L << (first + j) : 0;
      }
    }
    return IntStream.range(0, near.length)
        .filter(
            k ->
                IntStream.range(0, near.length)
                    .noneMatch(
                        other ->
                            (near[k] & ~near[other]) == 0 && (other < k || near[other] != near[k])))
        .mapToObj(k -> new Corner(corners.get(k).point, near[k]))
        .toList();
  }

  private static List<Corner> simplexRound(Box box) {
    int n = box.dimension();
    List<Corner> corners = new ArrayList<>();
    for (int k = 0; k <= n; k++) {
      double[] point = new double[n];
      for (int i = 0; i < n; i++) {
        point[i] = box.low(i) + (box.high(i) - box.low(i)) * (i == k ? 2 * n : -0.5);
      }
      corners.add(new Corner(point, ((2L << n) - 1) ^ (1L << k)));
    }
    return corners;
  }

  private static List<Corner> cut(List<Corner> corners, Row wall, double noise, long bit) {
    double[] heights = new double[corners.size()];
    long[] walls = new long[corners.size()];
    Arrays.setAll(heights, k -> wall.estimateAt(corners.get(k).point));
    Arrays.setAll(walls, k -> corners.get(k).walls);
    List<Corner> kept = new ArrayList<>();
    for (int in = 0; in < heights.length; in++) {
      double[] from = corners.get(in).point;
      if (heights[in] <= noise) {
        kept.add(new Corner(from, walls[in] | (heights[in] < -noise ? 0 : bit)));
      }
      for (int out = 0; out < heights.length && heights[in] < -noise; out++) {
        long shared = walls[in] & walls[out];
        if (heights[out] > noise
            && Long.bitCount(shared) >= from.length - 1
            && isEdge(shared, walls)) {
          double share = heights[in] / (heights[in] - heights[out]);
          kept.add(new Corner(Cloud.between(from, corners.get(out).point, share), shared | bit));
        }
      }
    }
    return kept;
  }

  /** Whether just two corners are on all of some walls. */
  private static boolean isEdge(long shared, long[] walls) {
    int holders = 0;
    for (long own : walls) {
      holders += (own & shared) == shared ? 1 : 0;
    }
    return holders == 2;
  }
}
