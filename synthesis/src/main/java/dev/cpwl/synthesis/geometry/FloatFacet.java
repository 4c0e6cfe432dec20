package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A facet in doubles, for estimates with no guarantee. It is held by its vertices where those are
 * listed, and otherwise as a {@link FacetProgram}. A form is its weights and then its constant.
 */
public abstract class FloatFacet {
  /** The share of the way from a vertex to the middle at which it is sampled. */
  private static final double INSET = 0x1p-10;

  /** One for each row of a full-dimensional polyhedron, but none for a row that seems redundant. */
  public static List<Optional<FloatFacet>> allOf(Polyhedron shape) {
    Optional<double[][]> vertices = shape.estimateVertices();
    return shape.facets().stream()
        .map(
            row -> vertices.isPresent() ? listed(vertices.get(), row) : FacetProgram.of(shape, row))
        .toList();
  }

  private static Optional<FloatFacet> listed(double[][] vertices, Row row) {
    double[] form = row.approximate();
    List<double[]> corners =
        Arrays.stream(vertices)
            .filter(vertex -> Doubles.valueAt(form, vertex) >= -Doubles.rounding(form, vertex))
            .toList();
    return corners.isEmpty() ? Optional.empty() : Optional.of(new Listed(corners));
  }

  /** A point near the middle. */
  public abstract double[] middle();

  /** The largest value of a form, which may be infinite. */
  public abstract double maximum(double[] form);

  /** The vertices, or a point on each ridge if those are not listed. */
  abstract List<double[]> corners();

  /** The middle, and a point just inside each of the {@link #corners}. */
  public final List<double[]> samples() {
    return Stream.concat(
            Stream.of(middle()),
            corners().stream().map(corner -> Doubles.between(corner, middle(), INSET)))
        .toList();
  }

  private static final class Listed extends FloatFacet {
    private final List<double[]> corners;
    private double[] middle;

    Listed(List<double[]> corners) {
      this.corners = corners;
      middle = corners.get(0);
      for (int k = 1; k < corners.size(); k++) {
        middle = Doubles.between(middle, corners.get(k), 1.0 / (k + 1));
      }
    }

    @Override
    public double[] middle() {
      return middle;
    }

    @Override
    public double maximum(double[] form) {
      double largest = Double.NEGATIVE_INFINITY;
      for (double[] corner : corners) {
        largest = Math.max(largest, Doubles.valueAt(form, corner));
      }
      return largest;
    }

    @Override
    List<double[]> corners() {
      return corners;
    }
  }
}
