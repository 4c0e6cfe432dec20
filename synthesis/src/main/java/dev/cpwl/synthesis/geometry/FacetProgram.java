package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A facet as a linear program, in which its row has eliminated the variable that it weighs most.
 */
final class FacetProgram extends FloatFacet {
  /** The share of their terms by which a solver's copies of one row may differ. */
  private static final double SOLVER_NOISE = 0x1p-40;

  final FloatPolyhedron program;
  private final Polyhedron shape;
  private final double[] own;
  private final int axis;
  private final double[][] ridges;

  FacetProgram(Polyhedron shape, Row row) {
    this.shape = shape;
    this.own = row.approximate();
    this.axis = heaviest(own);
    this.ridges =
        shape.facets().stream()
            .filter(other -> !other.equals(row))
            .map(other -> restrict(other.approximate()))
            .toArray(double[][]::new);
    this.program = new FloatPolyhedron(ridges, row.dimension());
  }

  static Optional<FloatFacet> of(Polyhedron shape, Row row) {
    FacetProgram facet = new FacetProgram(shape, row);
    return facet.program.seemsEmpty() ? Optional.empty() : Optional.of(facet);
  }

  @Override
  public double[] middle() {
    return lift(program.centre());
  }

  @Override
  List<double[]> corners() {
    return shape.facets().stream()
        .map(row -> program.maximize(restrict(row.approximate())))
        .filter(Objects::nonNull)
        .map(this::lift)
        .toList();
  }

  /**
   * A form needs no linear program if it is 0 on the facet but for noise, or a multiple of one
   * ridge's row. So are most of a neighbour's rows.
   */
  @Override
  public double maximum(double[] form) {
    double[] restricted = restrict(form);
    double noise = SOLVER_NOISE * boundOn(form, 0, form);
    double bound = boundOn(restricted, 0, restricted);
    int heaviest = heaviest(restricted);
    for (int k = 0; k < ridges.length && !(bound <= noise); k++) {
      double factor = restricted[heaviest] / ridges[k][heaviest];
      bound = factor > 0 ? boundOn(restricted, factor, ridges[k]) : bound;
    }
    return bound <= noise && shape.box().isBounded() ? bound : program.maximum(restricted);
  }

  /** The most that {@code a - factor * b} may be in size, in the polyhedron's box. */
  private double boundOn(double[] a, double factor, double[] b) {
    Box box = shape.box();
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += Math.abs(a[i] - factor * b[i]) * (i < box.dimension() ? box.reach(i) : 1);
    }
    return sum;
  }

  private double[] restrict(double[] form) {
    double[] restricted = Doubles.sum(form, -form[axis] / own[axis], own);
    restricted[axis] = 0;
    return restricted;
  }

  private double[] lift(double[] point) {
    point[axis] -= Doubles.valueAt(own, point) / own[axis];
    return point;
  }

  private static int heaviest(double[] form) {
    return IntStream.range(0, form.length - 1)
        .reduce(0, (a, b) -> Math.abs(form[b]) > Math.abs(form[a]) ? b : a);
  }
}
