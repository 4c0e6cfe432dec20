package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A facet in doubles, for estimates with no guarantee. It is held by its vertices where those are
 * listed, and otherwise as a linear program. A form is its weights and then its constant.
 */
final class FloatFacet {
  /** The rounding of a form's value, relative to the size of its terms. */
  private static final double ROUNDING = 0x1p-46;

  /** The share of the way from a vertex to the middle at which it is sampled. */
  private static final double INSET = 0x1p-10;

  private final double[] middle;
  private final ToDoubleFunction<double[]> maximum;
  private final Supplier<List<double[]>> corners;

  private FloatFacet(
      double[] middle, ToDoubleFunction<double[]> maximum, Supplier<List<double[]>> corners) {
    this.corners = corners;
    this.middle = middle;
    this.maximum = maximum;
  }

  /** One for each row of a full-dimensional polyhedron, but none for a row that seems redundant. */
  static List<Optional<FloatFacet>> allOf(Polyhedron shape) {
    Optional<double[][]> vertices = shape.estimateVertices();
    return shape.walls().stream()
        .map(row -> vertices.isPresent() ? of(vertices.get(), row) : of(shape.walls(), row))
        .toList();
  }

  private static Optional<FloatFacet> of(double[][] vertices, Row row) {
    double[] form = row.approximate();
    double[] middle = new double[row.dimension()];
    List<double[]> corners = new ArrayList<>();
    for (double[] vertex : vertices) {
      if (valueAt(form, vertex) >= -roundingAt(form, vertex)) {
        corners.add(vertex);
        Arrays.setAll(middle, i -> middle[i] + (vertex[i] - middle[i]) / corners.size());
      }
    }
    ToDoubleFunction<double[]> maximum =
        objective -> {
          double largest = Double.NEGATIVE_INFINITY;
          for (double[] corner : corners) {
            largest = Math.max(largest, valueAt(objective, corner));
          }
          return largest;
        };
    return corners.isEmpty()
        ? Optional.empty()
        : Optional.of(new FloatFacet(middle, maximum, () -> corners));
  }

  /** Eliminates the variable that the facet's row weighs most. */
  private static Optional<FloatFacet> of(List<Row> rows, Row row) {
    double[] own = row.approximate();
    int axis =
        IntStream.range(0, row.dimension())
            .reduce(0, (a, b) -> Math.abs(own[b]) > Math.abs(own[a]) ? b : a);
    UnaryOperator<double[]> restrict =
        form -> {
          double[] restricted = new double[own.length];
          Arrays.setAll(restricted, i -> i == axis ? 0 : form[i] - form[axis] / own[axis] * own[i]);
          return restricted;
        };
    FloatPolyhedron program =
        new FloatPolyhedron(
            rows.stream()
                .filter(other -> !other.equals(row))
                .map(other -> restrict.apply(other.approximate()))
                .toArray(double[][]::new),
            row.dimension());
    UnaryOperator<double[]> lift =
        point -> {
          point[axis] -= valueAt(own, point) / own[axis];
          return point;
        };
    Supplier<List<double[]>> corners =
        () ->
            rows.stream()
                .map(other -> program.maximize(restrict.apply(other.approximate())))
                .filter(Objects::nonNull)
                .map(lift)
                .toList();
    return program.seemsEmpty()
        ? Optional.empty()
        : Optional.of(
            new FloatFacet(
                lift.apply(program.centre()),
                form -> maximum(program, restrict.apply(form)),
                corners));
  }

  double[] middle() {
    return middle;
  }

  /** The middle, and a point just inside each vertex, or one on each ridge if none are listed. */
  List<double[]> samples() {
    return Stream.concat(
            Stream.of(middle),
            corners.get().stream().map(corner -> sum(corner, INSET, sum(middle, -1, corner))))
        .toList();
  }

  double maximum(double[] form) {
    return maximum.applyAsDouble(form);
  }

  static double maximum(FloatPolyhedron program, double[] form) {
    double[] top = program.maximize(form);
    return top == null ? Double.POSITIVE_INFINITY : valueAt(form, top);
  }

  static double valueAt(double[] form, double[] point) {
    double sum = form[form.length - 1];
    for (int i = 0; i < form.length - 1; i++) {
      sum += form[i] * point[i];
    }
    return sum;
  }

  /** About how far {@link #valueAt} may be off. */
  static double roundingAt(double[] form, double[] point) {
    double sum = Math.abs(form[form.length - 1]);
    for (int i = 0; i < form.length - 1; i++) {
      sum += Math.abs(form[i] * point[i]);
    }
    return ROUNDING * sum;
  }

  /** The vector {@code a + factor * b}. */
  static double[] sum(double[] a, double factor, double[] b) {
    double[] sum = new double[a.length];
    for (int i = 0; i < a.length; i++) {
      sum[i] = a[i] + factor * b[i];
    }
    return sum;
  }
}
