package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.geometry.LinearProgram;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds jumps between cases that come within a crack of each other where no two walls face, as
 * corner to corner. A steep network could pass between them, but would hide a jump.
 */
final class NearMisses {
  private final ListedCases cases;
  private final Metric metric;
  private final int n;

  private NearMisses(ListedCases cases) {
    this.cases = cases;
    this.metric = new Metric(cases.problem().scope().widths());
    this.n = cases.problem().dimension();
  }

  /** The jumps at uncovered points halfway between two cases. */
  static List<Jump> of(ListedCases cases, Budget budget) {
    NearMisses search = new NearMisses(cases);
    return budget.map("looking for jumps", cases.pieces().size(), search::from).stream()
        .flatMap(List::stream)
        .toList();
  }

  private List<Jump> from(int index) {
    Piece first = cases.pieces().get(index);
    List<Jump> jumps = new ArrayList<>();
    for (int other : cases.neighbours().near(metric.around(first.shape().box()))) {
      Piece second = cases.pieces().get(other);
      if (other > index && !first.laws().equals(second.laws()) && mayMiss(first, second)) {
        halfway(first, second)
            .filter(this::isUncovered)
            .ifPresent(
                point ->
                    IntStream.range(0, first.laws().size())
                        .forEach(
                            o ->
                                Jump.on(
                                        shapeOf(point),
                                        first,
                                        second,
                                        o,
                                        cases.problem().tolerance())
                                    .ifPresent(jumps::add)));
      }
    }
    return jumps;
  }

  private boolean mayMiss(Piece first, Piece second) {
    List<Row> moved =
        second.shape().walls().stream()
            .map(wall -> wall.plus(metric.norm(wall.toAffine()).negate()))
            .toList();
    return first.closure().cutBy(moved).isPresent() && first.meet(second).isEmpty();
  }

  /** The middle of the shortest step between them, by its longest axis, if that step is under 1. */
  private Optional<Point> halfway(Piece first, Piece second) {
    List<Affine> rows = new ArrayList<>();
    Affine length = Affine.ofVariable(2 * n);
    first.shape().walls().forEach(wall -> rows.add(wall.toAffine()));
    for (Row wall : second.shape().walls()) {
      rows.add(
          wall.toAffine()
              .substitute(
                  i ->
                      Affine.ofVariable(i)
                          .plus(Affine.ofVariable(n + i).times(metric.widths().get(i)))));
    }
    for (int i = 0; i < n; i++) {
      rows.add(Affine.ofVariable(n + i).minus(length));
      rows.add(Affine.ofVariable(n + i).plus(length).negate());
    }
    Optimum shortest =
        LinearProgram.maximize(
                Row.of(length.negate(), 2 * n + 1),
                rows.stream().map(row -> Row.of(row, 2 * n + 1)).toList())
            .optimum();
    if (!(shortest instanceof Optimum.Attained found)) {
      return Optional.empty();
    }
    // That step may slant along the other axes, so it is straightened there and back.
    return Nearest.of(second, Point.of(found.point().coordinates().subList(0, n)), metric)
        .flatMap(there -> Nearest.of(first, there.along(BigFraction.ONE), metric))
        .filter(back -> back.square().compareTo(BigFraction.ONE) < 0)
        .map(back -> back.along(BigFraction.of(1, 2)));
  }

  private boolean isUncovered(Point point) {
    return Arrays.stream(cases.neighbours().near(point.box()))
        .noneMatch(i -> cases.pieces().get(i).closure().contains(point));
  }

  private Polyhedron shapeOf(Point point) {
    List<BigFraction> x = point.coordinates();
    return Polyhedron.space(n)
        .cutBy(
            IntStream.range(0, n)
                .mapToObj(i -> Interval.of(x.get(i), x.get(i)).wallsOf(Affine.ofVariable(i)))
                .flatMap(List::stream)
                .map(wall -> Row.of(wall, n))
                .toList())
        .orElseThrow();
  }
}
