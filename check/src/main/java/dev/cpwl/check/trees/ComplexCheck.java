package dev.cpwl.check.trees;

import dev.cpwl.check.Errors;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Shows that every point of a polytope is within the crack widths of a case, in time that is linear
 * in the faces of a {@link Complex}, and with no linear program.
 *
 * <p>Count modulo 2. If the sides of each face's sides cancel, the faces can be drawn so that each
 * stays in the convex hull of its corners (the acyclic carrier theorem). The number of cells over a
 * point changes only across the facets that do not cancel. If those are all outside the polytope,
 * and the number is odd at one inner point, then some cell lies over each inner point. A cell is as
 * near to its case as its corners are, since the distance from a convex set is convex.
 */
final class ComplexCheck {
  private static final String STAGE = "checking the domain";

  private final Complex complex;
  private final List<double[]> corners;
  private final List<List<int[]>> faces;
  private final List<List<HalfSpace>> outsides;
  private final Row zero;
  private final double[] widths;
  private final Budget budget;

  ComplexCheck(Complex complex, AdvisedCell polytope, double[] widths, Budget budget) {
    this.complex = complex;
    this.corners = complex.corners();
    this.faces = IntStream.rangeClosed(1, widths.length).mapToObj(complex::faces).toList();
    this.outsides = polytope.walls().stream().map(wall -> List.of(wall.complement())).toList();
    this.zero = polytope.zero();
    this.widths = widths;
    this.budget = budget;
  }

  /** Whether it shows that, given a point that is inside the polytope. */
  boolean holds(List<AdvisedCell> cases, double[] inner) {
    List<int[]> cells = faces.get(faces.size() - 1);
    if (cells.size() != cases.size()
        || !corners.stream().flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)
        || !isClosed()) {
      return false;
    }
    List<int[]> below = IntStream.range(0, corners.size()).mapToObj(i -> new int[] {i}).toList();
    for (List<int[]> level : faces.subList(0, faces.size() - 1)) {
      List<int[]> sides = below;
      below = budget.map(STAGE, level.size(), i -> distinct(gather(level.get(i), sides)));
    }
    List<int[]> facets = below;
    int[] boundary = Complex.odd(gather(IntStream.range(0, cells.size()).toArray(), cells));
    return budget.all(STAGE, boundary.length, i -> isOutside(facets.get(boundary[i])))
        && budget.all(
            STAGE,
            cells.size(),
            i ->
                Arrays.stream(distinct(gather(cells.get(i), facets)))
                    .allMatch(k -> isNear(corners.get(k), complex.anchor(i, k), cases.get(i))))
        && isCoveredOddly(inner);
  }

  /** Whether each edge has two ends, and the sides of any other face's sides cancel. */
  private boolean isClosed() {
    boolean closed = faces.get(0).stream().allMatch(edge -> edge.length == 2);
    for (int d = 1; d < faces.size() && closed; d++) {
      List<int[]> level = faces.get(d);
      List<int[]> sides = faces.get(d - 1);
      closed =
          budget.all(
              STAGE, level.size(), i -> Complex.odd(gather(level.get(i), sides)).length == 0);
    }
    return closed;
  }

  /** Whether some corners are all beyond one wall of the polytope. */
  private boolean isOutside(int[] some) {
    for (List<HalfSpace> beyond : outsides) {
      if (Arrays.stream(some).allMatch(k -> Box.inside(corners.get(k), beyond, zero).isPresent())) {
        return true;
      }
    }
    return false;
  }

  private boolean isNear(double[] corner, double[] anchor, AdvisedCell owner) {
    double square = 0;
    for (int i = 0; i < widths.length; i++) {
      double length = Math.nextUp(Math.nextUp(Math.abs(corner[i] - anchor[i])) / widths[i]);
      square = Errors.add(square, Errors.multiply(length, length));
    }
    return square <= 1 && Box.inside(anchor, owner.walls(), zero).isPresent();
  }

  /**
   * Slices the complex through a point, across one axis after another. A face of dimension d meets
   * the first d planes if an odd number of its sides meet the earlier ones below the last. The
   * place is kept as a positive multiple of its offset from the point.
   */
  private boolean isCoveredOddly(double[] point) {
    List<Optional<BigDecimal[]>> places = new ArrayList<>();
    for (double[] corner : corners) {
      BigDecimal[] offset = new BigDecimal[point.length];
      Arrays.setAll(offset, i -> new BigDecimal(corner[i]).subtract(new BigDecimal(point[i])));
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

  /** The members of some lists, in rising order. */
  private static int[] gather(int[] chosen, List<int[]> lists) {
    int size = 0;
    for (int k : chosen) {
      size += lists.get(k).length;
    }
    int[] all = new int[size];
    for (int k : chosen) {
      size -= lists.get(k).length;
      System.arraycopy(lists.get(k), 0, all, size, lists.get(k).length);
    }
    Arrays.sort(all);
    return all;
  }

  private static int[] distinct(int[] sorted) {
    int kept = 0;
    for (int member : sorted) {
      if (kept == 0 || sorted[kept - 1] != member) {
        sorted[kept++] = member;
      }
    }
    return Arrays.copyOf(sorted, kept);
  }
}
