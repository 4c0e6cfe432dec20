package dev.cpwl.synthesis.domain;

import dev.cpwl.check.cover.Patch;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.Arrays;
import java.util.List;

/**
 * A closed polyhedron that cracks are measured from: a case, or the hull of some cases.
 *
 * @param cell the checker's form of it, with a tight bounding box
 * @param shape the search's form of it
 */
public record Core(Cell cell, Polyhedron shape) {
  /** An enlargement takes just under its limit, since the checker rounds its distance up. */
  private static final double NEARLY = 1 - 0x1p-20;

  List<HalfSpace> facets() {
    return cell.halfSpaces();
  }

  double[] centre() {
    return shape.estimateCentre();
  }

  /**
   * How far each facet's offset may grow in an {@link Patch#enlargement enlargement} that stays
   * within a distance of 1. It is 0 for a core that is flat or unbounded.
   */
  double[] room(Metric metric) {
    double[] centre = centre();
    Box point = Box.at(centre);
    double[] reach = new double[centre.length];
    Arrays.setAll(
        reach, i -> Math.max(cell.box().high(i) - centre[i], centre[i] - cell.box().low(i)));
    double share = NEARLY / metric.estimateLength(reach);
    return share > 0 && point.isInside(facets())
        ? facets().stream()
            .mapToDouble(
                facet -> share * (facet.offset() - point.ceiling(facet.row(), cell.zero())))
            .toArray()
        : new double[facets().size()];
  }

  /** The patch in which the core is shifted, and each facet's offset grows by some of its room. */
  Patch enlarged(double[] shift, double[] pushes) {
    double[] back = Arrays.stream(shift).map(x -> -x).toArray();
    double[] offsets = new double[pushes.length];
    for (int j = 0; j < offsets.length; j++) {
      HalfSpace facet = facets().get(j);
      double rise = Patch.rise(facet.row(), back);
      double offset = facet.offset() + pushes[j] - rise;
      // Rounding inwards keeps a push within its room.
      offsets[j] =
          offset == facet.offset() && rise == 0
              ? offset
              : offset - 4 * Math.ulp(Math.abs(facet.offset()) + pushes[j] + Math.abs(rise));
    }
    return Patch.enlargement(cell, centre(), shift, offsets);
  }

  /** The size of a row's terms on this core, which is what its rounding is relative to. */
  double sizeOf(Row row) {
    double size = Math.abs(row.image(row.dimension()));
    for (int i = 0; i < row.dimension(); i++) {
      double reach = cell.box().reach(i);
      size += Math.abs(row.image(i)) * (Double.isFinite(reach) ? reach : 1);
    }
    return size;
  }
}
