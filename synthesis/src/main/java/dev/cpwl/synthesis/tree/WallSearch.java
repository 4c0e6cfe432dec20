package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.PlaneTree;
import dev.cpwl.model.ir.Walk;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The search for the few walls of a polytope that a point can break first. All its planes pass
 * through one inner point. The segment from there to a point outside stays in that point's cell,
 * and so leaves the polytope by a facet that reaches the cell.
 */
final class WallSearch {
  private static final int WALLS_PER_LEAF = 4;

  private WallSearch() {}

  /** Takes the polytope as a bounded box and some more walls. */
  static PlaneTree<List<List<Affine>>> search(
      AdvisedCell box, List<Affine> walls, Walk walk, Budget budget) {
    AdvisedCell polytope = box.cutBy(walls);
    double[] centre = polytope.estimateCentre();
    List<Row> forms = walls.stream().map(box::formOf).toList();
    List<Row> axes = Site.axes(box);
    List<Site> facets =
        budget.map(
            "building the search",
            walls.size(),
            k -> {
              AdvisedCell facet = polytope.cut(HalfSpace.of(forms.get(k).negate()));
              Cloud cloud = Cloud.of(facet, axes);
              List<Row> ridges =
                  IntStream.range(0, forms.size())
                      .filter(j -> j != k && cloud.touches(forms.get(j)))
                      .mapToObj(j -> box.formOf(ridge(forms.get(j), forms.get(k), centre)))
                      .filter(plane -> !plane.isConstant())
                      .toList();
              return new Site(k, facet.cut(List.of()), ridges, cloud);
            });
    SiteLeaves<List<List<Affine>>> leaves =
        new SiteLeaves<>(
            WALLS_PER_LEAF,
            near -> List.of(near.stream().map(Site::index).sorted().map(walls::get).toList()));
    return leaves.search(facets, walk, 2 * walls.size(), budget);
  }

  /** The plane through a point and, but for rounding, the ridge where two walls meet. */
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
