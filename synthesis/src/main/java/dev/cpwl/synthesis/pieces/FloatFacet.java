package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A facet in doubles, for estimates with no guarantee. It is held by its vertices where those are
 * listed, and otherwise as a linear program. A form is its weights and then its constant.
 */
public final class FloatFacet {
  /** The rounding of a form's value, relative to the size of its terms. */
  private static final double ROUNDING = 0x1p-46;

  /** The share of the way from a vertex to the middle at which it is sampled. */
  private static final double INSET = 0x1p-10;

  /** The share of their terms by which a solver's copies of one row may differ. */
  private static final double SOLVER_NOISE = 0x1p-40;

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
  public static List<Optional<FloatFacet>> allOf(Polyhedron shape) {
    Optional<double[][]> vertices = shape.estimateVertices();
    return shape.facets().stream()
        .map(row -> vertices.isPresent() ? of(vertices.get(), row) : of(shape, row))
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
  private static Optional<FloatFacet> of(Polyhedron shape, Row row) {
    List<Row> rows = shape.facets();
    double[] own = row.approximate();
    int axis = heaviest(own);
    UnaryOperator<double[]> restrict =
        form -> {
          double[] restricted = new double[own.length];
          Arrays.setAll(restricted, i -> i == axis ? 0 : form[i] - form[axis] / own[axis] * own[i]);
          return restricted;
        };
    double[][] ridges =
        rows.stream()
            .filter(other -> !other.equals(row))
            .map(other -> restrict.apply(other.approximate()))
            .toArray(double[][]::new);
    FloatPolyhedron program = new FloatPolyhedron(ridges, row.dimension());
    ToDoubleFunction<double[]> maximum =
        form -> {
          double[] restricted = restrict.apply(form);
          return noiseIn(restricted, ridges, shape.box(), form)
              .orElseGet(() -> maximum(program, restricted));
        };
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
        : Optional.of(new FloatFacet(lift.apply(program.centre()), maximum, corners));
  }

  /**
   * A bound near 0, if a form is 0 on the facet but for noise, or a multiple of one ridge's row. So
   * are most of a neighbour's rows, which then need no linear program.
   */
  private static OptionalDouble noiseIn(
      double[] restricted, double[][] ridges, Box box, double[] form) {
    double noise = SOLVER_NOISE * boundOn(box, form, 0, form);
    double bound = boundOn(box, restricted, 0, restricted);
    int axis = heaviest(restricted);
    for (int k = 0; k < ridges.length && !(bound <= noise); k++) {
      double factor = restricted[axis] / ridges[k][axis];
      bound = factor > 0 ? boundOn(box, restricted, factor, ridges[k]) : bound;
    }
    return bound <= noise && box.isBounded() ? OptionalDouble.of(bound) : OptionalDouble.empty();
  }

  /** The most that {@code a - factor * b} may be in size. */
  private static double boundOn(Box box, double[] a, double factor, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += Math.abs(a[i] - factor * b[i]) * (i < box.dimension() ? box.reach(i) : 1);
    }
    return sum;
  }

  private static int heaviest(double[] form) {
    return IntStream.range(0, form.length - 1)
        .reduce(0, (a, b) -> Math.abs(form[b]) > Math.abs(form[a]) ? b : a);
  }

  public double[] middle() {
    return middle;
  }

  /** The middle, and a point just inside each vertex, or one on each ridge if none are listed. */
  public List<double[]> samples() {
    return Stream.concat(
            Stream.of(middle),
            corners.get().stream().map(corner -> sum(corner, INSET, sum(middle, -1, corner))))
        .toList();
  }

  public double maximum(double[] form) {
    return maximum.applyAsDouble(form);
  }

  public static double maximum(FloatPolyhedron program, double[] form) {
    double[] top = program.maximize(form);
    return top == null ? Double.POSITIVE_INFINITY : valueAt(form, top);
  }

  public static double valueAt(double[] form, double[] point) {
    double sum = form[form.length - 1];
    for (int i = 0; i < form.length - 1; i++) {
      sum += form[i] * point[i];
    }
    return sum;
  }

  /** About how far {@link #valueAt} may be off. */
  public static double roundingAt(double[] form, double[] point) {
    double sum = Math.abs(form[form.length - 1]);
    for (int i = 0; i < form.length - 1; i++) {
      sum += Math.abs(form[i] * point[i]);
    }
    return ROUNDING * sum;
  }

  /** The vector {@code a + factor * b}. */
  public static double[] sum(double[] a, double factor, double[] b) {
    double[] sum = new double[a.length];
    for (int i = 0; i < a.length; i++) {
      sum[i] = a[i] + factor * b[i];
    }
    return sum;
  }
}
