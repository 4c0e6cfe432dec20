package dev.cpwl.synthesis.tree;

import dev.cpwl.check.trees.Complex;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.tree.Polytope.Corner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Makes a complex of bounded cases that meet facet to facet but for noise, as a solver's regions
 * and a mesh's cells do. Corners that nearly coincide become one. The whole is then enlarged by a
 * little, which takes its boundary outside the outer walls.
 */
final class Welding implements Complex {
  /**
   * No more faces are listed, nor are they begun if cubes in place of the cases would have more.
   */
  private static final long MAX_FACES = 2_000_000;

  /** Corners are one if they are within this share of the crack widths. */
  private static final double WELD = 0.15;

  /** So are those that differ by less than this share of the largest coordinate. */
  private static final double SAME = 0x1p-32;

  /** A corner is on a wall within this share of the crack widths, so that noise splits no face. */
  private static final double NOISE = 0x1p-11;

  /** The enlargement and an anchor each move a corner by at most this share of the crack widths. */
  private static final double MOVE = 0.4;

  private final List<List<Corner>> cells;
  private final double[] widths;
  private final List<double[]> corners = new ArrayList<>();
  private final List<int[]> numbers = new ArrayList<>();
  private final Faces faces;

  private Welding(List<List<Corner>> cells, double[] widths, Budget budget) {
    this.cells = cells;
    this.widths = widths;
    weld(budget);
    enlarge();
    faces = new Faces(widths.length, corners.size(), budget);
    for (int i = 0; i < cells.size() && faces.count() <= MAX_FACES; i++) {
      faces.add(cells.get(i), numbers.get(i));
    }
  }

  /** Whether so many cases are worth a try. Cubes in a grid have 2^n faces each, and alone 3^n. */
  static boolean suits(int cases, double[] widths) {
    return Arrays.stream(widths).allMatch(width -> width > 0)
        && Math.max(
                Math.scalb((double) cases, widths.length),
                StrictMath.pow(3, widths.length) * Math.min(cases, 256))
            <= MAX_FACES;
  }

  /** The evidence; empty if a case is unbounded, or there are too many faces. */
  static Optional<Complex> of(List<Site> cases, double[] widths, Budget budget) {
    double[] noise = Arrays.stream(widths).map(width -> NOISE * width).toArray();
    List<Optional<List<Corner>>> cells =
        budget.map("finding the corners", cases.size(), i -> Polytope.corners(cases.get(i), noise));
    if (cells.contains(Optional.<List<Corner>>empty())) {
      return Optional.empty();
    }
    Welding welding =
        new Welding(cells.stream().map(Optional::orElseThrow).toList(), widths, budget);
    return welding.faces.count() <= MAX_FACES ? Optional.of(welding) : Optional.empty();
  }

  /**
   * Numbers the corners. Those that may be the same are found by their places along a skew line.
   */
  private void weld(Budget budget) {
    double[] steps =
        Arrays.stream(widths).map(width -> WELD * width / Math.sqrt(widths.length)).toArray();
    for (List<Corner> cell : cells) {
      for (Corner corner : cell) {
        Arrays.setAll(steps, i -> Math.max(steps[i], SAME * Math.abs(corner.point[i])));
      }
    }
    Map<Long, List<Integer>> byPlace = new HashMap<>();
    for (List<Corner> cell : cells) {
      budget.check();
      numbers.add(cell.stream().mapToInt(corner -> number(corner.point, steps, byPlace)).toArray());
    }
  }

  private int number(double[] point, double[] steps, Map<Long, List<Integer>> byPlace) {
    double along = 0;
    for (int i = 0; i < point.length; i++) {
      along += point[i] / steps[i] / (i + Math.PI) / point.length;
    }
    long place = Math.round(along);
    for (long near = place - 1; near <= place + 1; near++) {
      for (int number : byPlace.getOrDefault(near, List.of())) {
        double[] known = corners.get(number);
        if (IntStream.range(0, point.length)
            .allMatch(i -> Math.abs(known[i] - point[i]) <= steps[i])) {
          return number;
        }
      }
    }
    byPlace.computeIfAbsent(place, key -> new ArrayList<>()).add(corners.size());
    corners.add(point);
    return corners.size() - 1;
  }

  private void enlarge() {
    double[] middle = new double[widths.length];
    for (double[] corner : corners) {
      Arrays.setAll(middle, i -> middle[i] + corner[i] / corners.size());
    }
    double reach = corners.stream().mapToDouble(corner -> distance(corner, middle)).max().orElse(1);
    corners.replaceAll(corner -> Cloud.between(corner, middle, -MOVE / reach));
  }

  private double distance(double[] a, double[] b) {
    double square = 0;
    for (int i = 0; i < a.length; i++) {
      double length = (a[i] - b[i]) / widths[i];
      square += length * length;
    }
    return Math.sqrt(square);
  }

  @Override
  public List<double[]> corners() {
    return corners;
  }

  @Override
  public List<int[]> faces(int dimension) {
    return faces.of(dimension);
  }

  /** A short step along each edge goes well inside even a thin case. */
  @Override
  public double[] anchor(int cell, int corner) {
    int own = 0;
    while (own + 1 < numbers.get(cell).length && numbers.get(cell)[own] != corner) {
      own++;
    }
    Corner from = cells.get(cell).get(own);
    double[] step = new double[widths.length];
    int edges = 0;
    for (Corner to : cells.get(cell)) {
      if (to.walls != from.walls && Long.bitCount(to.walls & from.walls) >= step.length - 1) {
        double share = MOVE / Math.max(1, distance(from.point, to.point));
        for (int i = 0; i < step.length; i++) {
          step[i] += share * (to.point[i] - from.point[i]);
        }
        edges++;
      }
    }
    for (int i = 0; i < step.length; i++) {
      step[i] = from.point[i] + step[i] / edges;
    }
    return step;
  }
}
