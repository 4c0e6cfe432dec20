package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import java.util.Arrays;
import java.util.List;

/**
 * A polyhedron that a tree has to find, with a few of its points.
 *
 * @param hyperplanes those that it offers for splits, which as a rule are its facets
 */
record SampledRegion(int index, Cell cell, List<Row> hyperplanes, SamplePoints samples) {
  /** The regions of some cells. */
  static List<SampledRegion> all(List<Cell> cells, WorkLimit work, Budget budget) {
    List<Row> axes = SamplePoints.axes(cells.get(0).dimension());
    return budget.map(
        "building the search",
        cells.size(),
        i -> {
          Cell cell = cells.get(i);
          List<Row> facets =
              cell.halfSpaces().stream()
                  .map(HalfSpace::row)
                  .filter(row -> !row.isConstant())
                  .toList();
          return new SampledRegion(i, cell, facets, SamplePoints.of(cell, axes, work));
        });
  }

  /**
   * For each region, a guess at how often it is sought: half of the queries are spread evenly over
   * space, and half over the regions. They add up to 1.
   */
  static double[] weights(List<SampledRegion> regions) {
    double[] volumes =
        regions.stream().mapToDouble(region -> region.samples.estimateVolume()).toArray();
    double total = Arrays.stream(volumes).sum();
    double even = 1.0 / regions.size();
    return Arrays.stream(volumes)
        .map(volume -> total > 0 && Double.isFinite(total) ? (volume / total + even) / 2 : even)
        .toArray();
  }
}
