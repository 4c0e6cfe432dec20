package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Span;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the overlaps of some cases come to, where their laws are known and there is a tolerance. */
final class Overlaps {
  /** The share of the tolerance that an overlap may use up, and still be left alone. */
  private static final double SHARE = 0.25;

  private final Problem problem;
  private final List<Span> spans;
  private final List<List<Affine>> laws;

  /** Takes each case's place and laws. */
  Overlaps(Problem problem, List<Span> spans, List<List<Affine>> laws) {
    this.problem = problem;
    this.spans = spans;
    this.laws = laws;
  }

  /**
   * A guess in doubles at whether two cases agree where a part of the one meets the other. The
   * later may then stay whole, which spares cutting slivers from each of a solver's regions. A
   * wrong guess can only make the search for a network fail.
   */
  boolean agree(int one, Polyhedron part, int other, Polyhedron cover) {
    double[][] walls =
        Stream.concat(part.halfspaces().stream(), cover.halfspaces().stream())
            .map(side -> side.row().approximate())
            .toArray(double[][]::new);
    FloatPolyhedron overlap = new FloatPolyhedron(walls, part.dimension());
    double allowed = SHARE * problem.tolerance().doubleValue();
    return overlap.seemsEmpty()
        || rises(one, other)
            .allMatch(
                rise -> {
                  double[] top = overlap.maximize(rise.approximate());
                  return top != null && rise.estimateAt(top) <= allowed;
                });
  }

  /** Each law of one case less that of another, and the other way round. */
  Stream<Row> rises(int one, int other) {
    int n = problem.dimension();
    return IntStream.range(0, laws.get(one).size())
        .mapToObj(i -> Row.of(laws.get(one).get(i), n).minus(Row.of(laws.get(other).get(i), n)))
        .flatMap(gap -> Stream.of(gap, gap.negate()));
  }

  Problem problem() {
    return problem;
  }

  Span spanOf(int number) {
    return spans.get(number);
  }
}
