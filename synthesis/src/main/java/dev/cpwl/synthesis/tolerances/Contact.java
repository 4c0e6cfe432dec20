package dev.cpwl.synthesis.tolerances;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.Doubles;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.jumps.Jump;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A polyhedron on which two cases must agree, in doubles. A row is its weights and then its
 * constant, and is at most 0 inside.
 *
 * <p>The simplex method needs an interior, so a contact in a hyperplane has one input eliminated
 * from all its rows by that hyperplane's equation.
 */
final class Contact {
  /** A difference below this share of its terms is the rounding of doubles. */
  private static final double CANCELLED = 1e-13;

  /** An exact set may be flat, so it is widened by this many times the rounding of its rows. */
  private static final double WIDENING = 1000;

  private final int inputs;
  private final UnaryOperator<double[]> eliminate;
  private final double[][] rows;

  /** For each output, the first case's value less the second's, and the other way round. */
  private final List<double[]> rises;

  private Contact(
      int inputs, UnaryOperator<double[]> eliminate, double[][] rows, List<double[]> rises) {
    this.inputs = inputs;
    this.eliminate = eliminate;
    this.rows = rows;
    this.rises = rises;
  }

  /** The part of a hyperplane within some rows, between two cases that have some affine maps. */
  static Contact on(double[] plane, Stream<double[]> rows, double[][] first, double[][] second) {
    int inputs = plane.length - 1;
    int axis =
        IntStream.range(0, inputs)
            .reduce((i, j) -> Math.abs(plane[j]) > Math.abs(plane[i]) ? j : i)
            .orElseThrow();
    UnaryOperator<double[]> eliminate = row -> minus(row, row[axis] / plane[axis], plane);
    return new Contact(
        inputs,
        eliminate,
        rows.map(eliminate).toArray(double[][]::new),
        IntStream.range(0, first.length)
            .mapToObj(k -> minus(eliminate.apply(first[k]), 1, eliminate.apply(second[k])))
            .flatMap(Contact::bothWays)
            .toList());
  }

  /**
   * The set on which a compile has found a jump.
   *
   * @param corner of the largest box that is of interest
   */
  static Contact of(Jump jump, double[] corner) {
    double[] point = jump.point().approximate().clone();
    Arrays.setAll(point, i -> Math.min(Math.abs(point[i]), corner[i]));
    double[][] rows = jump.where().facets().stream().map(Row::approximate).toArray(double[][]::new);
    for (double[] row : rows) {
      row[point.length] -= WIDENING * Doubles.rounding(row, point);
    }
    Row rise = jump.first().row(jump.output()).minus(jump.second().row(jump.output()));
    return new Contact(point.length, row -> row, rows, bothWays(rise.approximate()).toList());
  }

  boolean hasInterior() {
    return new FloatPolyhedron(rows, inputs).isFullDimensional();
  }

  /** The largest difference between the cases within some more rows; 0 if they do not meet. */
  double largestJump(double[][] within) {
    FloatPolyhedron shape =
        new FloatPolyhedron(
            Stream.concat(Arrays.stream(rows), Arrays.stream(within).map(eliminate))
                .toArray(double[][]::new),
            inputs);
    return shape.isFullDimensional()
        ? rises.stream().mapToDouble(rise -> shape.maximum(rise)).reduce(0, Math::max)
        : 0;
  }

  /** The convex parts on which the cases differ by more than a limit. */
  Stream<Contact> partsOver(double limit) {
    return rises.stream()
        .map(
            rise -> {
              double[][] part = Arrays.copyOf(rows, rows.length + 1);
              part[rows.length] = Arrays.stream(rise).map(weight -> -weight).toArray();
              part[rows.length][inputs] += limit;
              return new Contact(inputs, eliminate, part, List.of(rise));
            })
        .filter(Contact::hasInterior);
  }

  /**
   * The least s at which the box with the half widths {@code start + s * growth} meets this set;
   * infinite if it never does. A half width may be infinite.
   */
  double reachedAt(double[] start, double[] growth) {
    Stream<double[]> sides =
        IntStream.range(0, 2 * inputs)
            .filter(side -> Double.isFinite(start[side / 2]))
            .mapToObj(
                side -> {
                  double[] row = new double[inputs + 1];
                  row[side / 2] = side % 2 == 0 ? 1 : -1;
                  row[inputs] = -start[side / 2];
                  return lifted(eliminate.apply(row), -growth[side / 2]);
                });
    FloatPolyhedron program =
        new FloatPolyhedron(
            Stream.concat(Arrays.stream(rows).map(row -> lifted(row, 0)), sides)
                .toArray(double[][]::new),
            inputs + 1);
    return program.isFullDimensional()
        ? Math.max(0, -program.maximum(lifted(new double[inputs + 1], -1)))
        : Double.POSITIVE_INFINITY;
  }

  /** A row with one more variable. */
  private double[] lifted(double[] row, double weight) {
    double[] longer = Arrays.copyOf(row, inputs + 2);
    longer[inputs] = weight;
    longer[inputs + 1] = row[inputs];
    return longer;
  }

  private static Stream<double[]> bothWays(double[] row) {
    return Stream.of(row, Arrays.stream(row).map(weight -> -weight).toArray());
  }

  private static double[] minus(double[] a, double factor, double[] b) {
    double[] difference = Doubles.sum(a, -factor, b);
    for (int i = 0; i < a.length; i++) {
      difference[i] = Math.abs(difference[i]) > CANCELLED * Math.abs(a[i]) ? difference[i] : 0;
    }
    return difference;
  }
}
