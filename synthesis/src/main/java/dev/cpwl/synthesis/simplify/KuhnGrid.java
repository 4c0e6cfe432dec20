package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.synthesis.geometry.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The lines of a grid in doubles, with the triangulation that {@link Grid} interpolates on. */
final class KuhnGrid {
  private final double[][] axes;
  private final int[] strides;

  /** A point as a weighted mean of the corners of its simplex, which are indices of values. */
  static final class Location {
    final int[] corners;
    final double[] weights;

    private Location(int[] corners, double[] weights) {
      this.corners = corners;
      this.weights = weights;
    }

    double interpolate(double[] values) {
      double sum = 0;
      for (int i = 0; i < corners.length; i++) {
        sum += weights[i] * values[corners[i]];
      }
      return sum;
    }
  }

  private KuhnGrid(double[][] axes) {
    this.axes = axes;
    this.strides = new int[axes.length];
    for (int axis = axes.length - 1, stride = 1; axis >= 0; stride *= axes[axis--].length) {
      strides[axis] = stride;
    }
  }

  /** A table's grid, with each axis measured from its first point. */
  static KuhnGrid of(GridTable table) {
    return new KuhnGrid(
        table.axes().stream()
            .map(
                axis ->
                    axis.stream().mapToDouble(x -> x.subtract(axis.get(0)).doubleValue()).toArray())
            .toArray(double[][]::new));
  }

  /** The grid of some of each axis's lines. */
  KuhnGrid on(int[][] lines) {
    double[][] kept = new double[axes.length][];
    Arrays.setAll(
        kept, axis -> Arrays.stream(lines[axis]).mapToDouble(i -> axes[axis][i]).toArray());
    return new KuhnGrid(kept);
  }

  int size() {
    return strides[0] * axes[0].length;
  }

  int stride(int axis) {
    return strides[axis];
  }

  /** The line of an axis on which a grid point lies. */
  int line(int point, int axis) {
    return point / strides[axis] % axes[axis].length;
  }

  double[] point(int point) {
    double[] x = new double[axes.length];
    Arrays.setAll(x, axis -> axes[axis][line(point, axis)]);
    return x;
  }

  /** The lower line of the cell that holds a coordinate. */
  int cell(int axis, double x) {
    int found = Arrays.binarySearch(axes[axis], x);
    return Math.max(0, Math.min(found >= 0 ? found : -found - 2, axes[axis].length - 2));
  }

  /** How far a coordinate is through a cell, from 0 to 1. */
  double fraction(int axis, int cell, double x) {
    return (x - axes[axis][cell]) / (axes[axis][cell + 1] - axes[axis][cell]);
  }

  /** Walks from the cell's lowest corner to its highest, along the axes by falling fraction. */
  Location locate(double[] x) {
    int n = axes.length;
    int[] corners = new int[n + 1];
    double[] weights = new double[n + 1];
    for (int axis = 0; axis < n; axis++) {
      int cell = cell(axis, x[axis]);
      double fraction = fraction(axis, cell, x[axis]);
      corners[0] += cell * strides[axis];
      int place = axis + 1;
      for (; place > 1 && weights[place - 1] < fraction; place--) {
        weights[place] = weights[place - 1];
        corners[place] = corners[place - 1];
      }
      weights[place] = fraction;
      corners[place] = strides[axis];
    }
    weights[0] = 1;
    for (int i = 1; i <= n; i++) {
      corners[i] += corners[i - 1];
      weights[i - 1] -= weights[i];
    }
    return new Location(corners, weights);
  }

  /** Visits the points where the edges of this grid's simplices cross the facets of another's. */
  void crossings(KuhnGrid other, Consumer<double[]> visitor) {
    for (int point = 0; point < size(); point++) {
      Budget.UNLIMITED.check();
      double[] from = point(point);
      List<Integer> ends = new ArrayList<>(List.of(point));
      for (int axis = 0; axis < axes.length; axis++) {
        for (int i = line(point, axis) + 1 < axes[axis].length ? ends.size() : 0; i > 0; i--) {
          ends.add(ends.get(i - 1) + strides[axis]);
        }
      }
      ends.subList(1, ends.size()).forEach(end -> other.kinks(from, point(end), visitor));
    }
  }

  /** Visits the points where a segment, which falls along no axis, passes to another simplex. */
  private void kinks(double[] from, double[] to, Consumer<double[]> visitor) {
    int[] cells = new int[axes.length];
    Arrays.setAll(cells, axis -> cell(axis, from[axis]));
    for (double[] start = from; ; ) {
      int crossed = -1;
      double share = 1;
      for (int axis = 0; axis < axes.length; axis++) {
        double next = axes[axis][cells[axis] + 1];
        if (next < to[axis] && (next - from[axis]) / (to[axis] - from[axis]) < share) {
          share = (next - from[axis]) / (to[axis] - from[axis]);
          crossed = axis;
        }
      }
      double[] end = crossed < 0 ? to : Doubles.between(from, to, share);
      kinksInCell(cells, start, end, visitor);
      if (crossed < 0) {
        return;
      }
      visitor.accept(end);
      cells[crossed]++;
      start = end;
    }
  }

  /** Inside a cell, the simplex changes where two fractions change their order. */
  private void kinksInCell(int[] cells, double[] from, double[] to, Consumer<double[]> visitor) {
    for (int a = 0; a < axes.length; a++) {
      for (int b = 0; b < a; b++) {
        double before = fraction(a, cells[a], from[a]) - fraction(b, cells[b], from[b]);
        double after = fraction(a, cells[a], to[a]) - fraction(b, cells[b], to[b]);
        if (before * after < 0) {
          visitor.accept(Doubles.between(from, to, before / (before - after)));
        }
      }
    }
  }
}
