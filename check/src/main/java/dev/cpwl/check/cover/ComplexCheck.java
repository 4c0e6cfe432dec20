package dev.cpwl.check.cover;

import static dev.cpwl.check.cover.CellComplex.gather;
import static dev.cpwl.check.cover.CellComplex.odd;
import static dev.cpwl.check.cover.CellComplex.union;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Budget;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Bounds how far a point of a polytope can be from some cases, in time that is linear in the faces
 * of a {@link CellComplex}, and with no linear program.
 *
 * <p>Count modulo 2. If the sides of each face's sides cancel, the faces can be drawn so that each
 * stays in the convex hull of its vertices (the acyclic carrier theorem). The number of cells over
 * a point changes only across the facets that do not cancel. If those are all outside the polytope,
 * and the number is odd at one inner point, then some cell lies over each inner point. A cell is as
 * near to its case as its vertices are, since the distance from a convex set is convex.
 */
final class ComplexCheck {
  private static final String STAGE = "checking the domain";

  private final CellComplex complex;
  private final List<double[]> vertices;
  private final List<List<int[]>> faces;
  private final Cell polytope;
  private final List<HalfSpace> outsides;
  private final double[] widths;
  private final Budget budget;

  ComplexCheck(CellComplex complex, Cell polytope, double[] widths, Budget budget) {
    Rejection.require(
        complex.faces.size() == polytope.dimension(), "a complex has another dimension");
    this.complex = complex;
    this.vertices = complex.vertices;
    this.faces = complex.faces;
    this.polytope = polytope;
    this.outsides = polytope.halfSpaces().stream().map(HalfSpace::complement).toList();
    this.widths = widths;
    this.budget = budget;
  }

  /** The bound; infinity if the complex shows none. */
  double distance() {
    if (!Box.at(complex.inner).isInside(polytope.halfSpaces()) || !isClosed()) {
      return Double.POSITIVE_INFINITY;
    }
    List<int[]> below = IntStream.range(0, vertices.size()).mapToObj(i -> new int[] {i}).toList();
    for (List<int[]> level : faces.subList(0, faces.size() - 1)) {
      List<int[]> sides = below;
      below = budget.map(STAGE, level.size(), i -> union(level.get(i), sides));
    }
    List<int[]> facets = below;
    List<int[]> cells = faces.get(faces.size() - 1);
    int[] boundary = odd(gather(IntStream.range(0, cells.size()).toArray(), cells));
    if (!budget.all(STAGE, boundary.length, i -> isOutside(facets.get(boundary[i])))
        || !isCoveredOddly(complex.inner)) {
      return Double.POSITIVE_INFINITY;
    }
    return budget.map(STAGE, cells.size(), i -> distance(i, union(cells.get(i), facets))).stream()
        .reduce(0.0, Math::max);
  }

  /** Whether each edge has two ends, and the sides of any other face's sides cancel. */
  private boolean isClosed() {
    boolean closed = faces.get(0).stream().allMatch(edge -> edge.length == 2);
    for (int d = 1; d < faces.size() && closed; d++) {
      List<int[]> level = faces.get(d);
      List<int[]> sides = faces.get(d - 1);
      closed = budget.all(STAGE, level.size(), i -> odd(gather(level.get(i), sides)).length == 0);
    }
    return closed;
  }

  /** Whether some vertices are all beyond one facet of the polytope. */
  private boolean isOutside(int[] some) {
    List<Box> points = Arrays.stream(some).mapToObj(k -> Box.at(vertices.get(k))).toList();
    for (HalfSpace beyond : outsides) {
      int passed = 0;
      while (passed < some.length
          && points.get(passed).ceiling(beyond.row(), polytope.zero()) < beyond.offset()) {
        passed++;
      }
      if (passed == some.length) {
        return true;
      }
    }
    return false;
  }

  /** How far the vertices of a cell are from its case. */
  private double distance(int cell, int[] own) {
    double farthest = 0;
    for (int vertex : own) {
      double[] anchor = complex.anchors.get(cell).get(vertex);
      if (anchor == null || !Box.at(anchor).isInside(complex.sources.get(cell).halfSpaces())) {
        return Double.POSITIVE_INFINITY;
      }
      double[] move = new double[anchor.length];
      Arrays.setAll(move, i -> Math.nextUp(Math.abs(vertices.get(vertex)[i] - anchor[i])));
      farthest = Math.max(farthest, Patch.length(move, widths));
    }
    return farthest;
  }

  /**
   * Slices the complex through a point, across one axis after another. A face of dimension d meets
   * the first d planes if an odd number of its sides meet the earlier ones below the last. The
   * place is kept as a positive multiple of its offset from the point.
   */
  private boolean isCoveredOddly(double[] point) {
    List<Optional<BigDecimal[]>> places = new ArrayList<>();
    for (double[] vertex : vertices) {
      BigDecimal[] offset = new BigDecimal[point.length];
      Arrays.setAll(offset, i -> new BigDecimal(vertex[i]).subtract(new BigDecimal(point[i])));
      places.add(Optional.of(offset));
    }
    for (int d = 0; d < point.length; d++) {
      int axis = d;
      List<Optional<BigDecimal[]>> sides = places;
      places =
          budget.map(STAGE, faces.get(d).size(), i -> place(faces.get(axis).get(i), sides, axis));
    }
    return places.stream().filter(Optional::isPresent).count() % 2 == 1;
  }

  private static Optional<BigDecimal[]> place(
      int[] face, List<Optional<BigDecimal[]>> sides, int axis) {
    List<BigDecimal[]> below = new ArrayList<>();
    List<BigDecimal[]> above = new ArrayList<>();
    for (int side : face) {
      sides.get(side).ifPresent(at -> (at[axis].signum() < 0 ? below : above).add(at));
    }
    if (below.size() % 2 == 0) {
      return Optional.empty();
    }
    BigDecimal[] a = below.get(0);
    BigDecimal[] b = above.get(0);
    BigDecimal[] between = new BigDecimal[a.length];
    Arrays.setAll(between, i -> a[i].multiply(b[axis]).subtract(b[i].multiply(a[axis])));
    return Optional.of(between);
  }
}
