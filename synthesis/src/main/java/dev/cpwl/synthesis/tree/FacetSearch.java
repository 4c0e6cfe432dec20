package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.check.trees.DomainTestCheck;
import dev.cpwl.check.trees.Growth;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The search for the few facets of a polytope that a point may be beyond. It divides space into
 * cones with an inner point as their apex, by the hyperplanes through that point and the ridges.
 */
final class FacetSearch {
  private FacetSearch() {}

  /** Takes the check that was made for some facets and an apex. */
  static DomainTestCheck.Result search(
      DomainTestCheck check, List<Affine> facets, double[] apex, Budget budget) {
    List<Row> rows = facets.stream().map(facet -> Row.of(facet, apex.length)).toList();
    List<Row> axes = SamplePoints.axes(apex.length);
    List<SampledRegion> regions =
        budget.map(
            "building the search",
            facets.size(),
            k -> {
              Cell facet = check.root().fragments().get(k).cell(Growth.NONE);
              SamplePoints samples = SamplePoints.of(facet, axes, WorkLimit.none());
              List<Row> ridges =
                  IntStream.range(0, rows.size())
                      .filter(j -> j != k && samples.touches(rows.get(j)))
                      .mapToObj(j -> facet.rowOf(ridge(rows.get(j), rows.get(k), apex)))
                      .filter(plane -> !plane.isConstant())
                      .toList();
              return new SampledRegion(k, facet, ridges, samples);
            });
    return new ListLeaves(check).search(regions, 2 * facets.size(), budget);
  }

  /** The hyperplane through a point and, but for rounding, the ridge where two facets meet. */
  private static Affine ridge(Row first, Row second, double[] point) {
    Affine.Sum plane = Affine.sum();
    for (int i = 0; i < point.length; i++) {
      double weight =
          first.image(i) / first.estimateAt(point) - second.image(i) / second.estimateAt(point);
      BigFraction exact = BigFraction.from(Double.isFinite(weight) ? weight : 0);
      plane.add(exact, i).add(exact.multiply(BigFraction.from(-point[i])));
    }
    return plane.build();
  }
}
