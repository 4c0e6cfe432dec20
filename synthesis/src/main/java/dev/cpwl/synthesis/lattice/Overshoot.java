package dev.cpwl.synthesis.lattice;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.synthesis.geometry.LinearProgram;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Rows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** Decides whether members of which none is below a piece's affine map are below it together. */
final class Overshoot {
  private Overshoot() {}

  /**
   * Whether the min of some forms rises above the affine map on a piece by more than the slack. The
   * rise is the largest z with {@code z <= f_j - map} for all j, a linear program whose rows are
   * added only as the optimum breaks them.
   */
  static boolean exists(List<Affine> forms, ListedOutput target, int piece) {
    int dimension = target.dimension();
    BigFraction slack = target.slack().exact();
    List<Row> members = forms.stream().map(form -> Row.of(form, dimension)).toList();
    Row z = Row.axis(dimension, dimension + 1);
    Row map = target.row(piece);
    Row ceiling = map.plus(slack);
    List<Row> rows = new ArrayList<>();
    target.shape(piece).facets().forEach(facet -> rows.add(Rows.extend(facet, BigFraction.ZERO)));
    rows.add(z.plus(slack.add(1).negate()));
    Point point = target.shape(piece).inner();
    while (true) {
      Point at = point;
      double[] near = at.approximate();
      Optional<Row> lowest =
          members.stream()
              .sorted(Comparator.comparingDouble(member -> member.estimateAt(near)))
              .filter(member -> at.signOf(member.minus(ceiling)) <= 0)
              .findFirst();
      if (lowest.isEmpty()) {
        return true;
      }
      rows.add(Rows.extend(map.minus(lowest.get()), BigFraction.ONE));
      Optimum.Attained largest = (Optimum.Attained) LinearProgram.maximize(z, rows).optimum();
      if (largest.value().compareTo(slack) <= 0) {
        return false;
      }
      point = largest.point().dropLast();
    }
  }
}
