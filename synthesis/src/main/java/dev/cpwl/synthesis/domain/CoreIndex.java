package dev.cpwl.synthesis.domain;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.BoxIndex;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.Point;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Some cores, with the metric of their cracks and a spatial index of their boxes. All distances are
 * in that metric.
 */
public final class CoreIndex {

  final List<Core> list;
  final Metric metric;

  /** The length of each axis's range, which may be infinite. */
  final double[] ranges;

  private final BoxIndex index;
  private final double[][] norms;

  /** Takes a box that holds the domain. */
  public CoreIndex(List<Core> list, Metric metric, Box domain) {
    this.list = list;
    this.metric = metric;
    this.ranges = new double[domain.dimension()];
    Arrays.setAll(ranges, i -> domain.high(i) - domain.low(i));
    this.index = new BoxIndex(list.stream().map(core -> metric.around(core.cell().box())).toList());
    this.norms =
        list.stream()
            .map(
                core ->
                    core.facets().stream()
                        .mapToDouble(h -> metric.estimateNorm(h.row().approximate()))
                        .toArray())
            .toArray(double[][]::new);
  }

  Core get(int core) {
    return list.get(core);
  }

  int size() {
    return list.size();
  }

  /** How much a facet's row changes over a distance of 1. */
  double norm(int core, int facet) {
    return norms[core][facet];
  }

  /** The cores that may be within 1 of a box. */
  int[] near(Box box) {
    return index.meeting(box);
  }

  /**
   * The largest distance of a point beyond a facet, which is at most its distance from the core. It
   * is not measured past a limit.
   */
  double beyond(int core, double[] point, double limit) {
    List<HalfSpace> facets = list.get(core).facets();
    double beyond = 0;
    for (int j = 0; j < facets.size() && beyond <= limit; j++) {
      double height = facets.get(j).row().estimateAt(point) - facets.get(j).offset();
      beyond = height <= 0 ? beyond : Math.max(beyond, height / norms[core][j]);
    }
    return beyond;
  }

  /** The move of length 1 that goes straight out through a facet. */
  double[] normal(int core, int facet) {
    Row row = list.get(core).facets().get(facet).row();
    double[] normal = new double[ranges.length];
    Arrays.setAll(
        normal, i -> row.image(i) * metric.width(i) * metric.width(i) / norms[core][facet]);
    return normal;
  }

  /**
   * The crack that extends from a point by a move in both directions, if it is wide enough for a
   * warning. Its witness is the point with the fewest digits that is in the region and near a core,
   * but in none.
   */
  Optional<Crack> wideCrack(double[] middle, double[] move, Cell region) {
    IntToDoubleFunction share = i -> 2 * Math.abs(move[i]) / ranges[i];
    int axis =
        IntStream.range(0, move.length)
            .reduce((a, b) -> share.applyAsDouble(b) > share.applyAsDouble(a) ? b : a)
            .orElseThrow();
    if (!(share.applyAsDouble(axis) > Crack.WIDE)) {
      return Optional.empty();
    }

    int[] near = near(Box.at(middle));
    return Point.of(middle)
        .roundings()
        .filter(point -> point.isIn(region.halfSpaces()))
        .filter(point -> Arrays.stream(near).anyMatch(i -> beyond(i, point.approximate(), 1) <= 1))
        .filter(
            point -> Arrays.stream(near(point.box())).noneMatch(i -> point.isIn(get(i).facets())))
        .findFirst()
        .map(point -> new Crack(point, 2 * Math.abs(move[axis]), share.applyAsDouble(axis)));
  }
}
