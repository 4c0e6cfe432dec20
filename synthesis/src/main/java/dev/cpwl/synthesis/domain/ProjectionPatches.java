package dev.cpwl.synthesis.domain;

import dev.cpwl.check.cover.Patch;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Makes a patch of the projection onto a face of a case. What is left to choose is the range of the
 * step along each axis, such that the patch takes in much of a hole and stays in the unit ball.
 */
final class ProjectionPatches {
  /** Past this squared distance, a box of steps in the unit ball covers very little of a hole. */
  private static final BigFraction NEAR_LIMIT = BigFraction.of(63, 64);

  private ProjectionPatches() {}

  /**
   * A patch that covers a neighbourhood of one point of a hole. That point is within 1 of a case.
   */
  static Optional<Patch> patch(NearestPoint nearest, Cell source, Polyhedron hole, Metric metric) {
    Function<List<Interval>, Patch> patch =
        ranges -> Patch.step(source, nearest.step(), ranges, metric.widths());
    return cut(hole.closure(), Patch.landing(source, nearest.step()))
        .filter(part -> part.isFullDimensional() == hole.isFullDimensional())
        .flatMap(
            part -> {
              List<Interval> ranges =
                  nearest.step().stream()
                      .map(form -> part.range(Row.of(form, part.dimension())))
                      .toList();
              boolean bounded = ranges.stream().allMatch(Interval::isBounded);
              boolean atLimit = nearest.square().compareTo(NEAR_LIMIT) >= 0;
              return (bounded ? boxOf(ranges, metric) : Optional.<List<Interval>>empty())
                  .map(patch)
                  .or(
                      () ->
                          bounded && atLimit
                              ? ifUseful(
                                  patch.apply(rangesFromVertex(nearest, part, metric)),
                                  part,
                                  nearest)
                              : Optional.empty())
                  .or(() -> ifUseful(patch.apply(boxAroundStep(nearest, metric)), part, nearest));
            });
  }

  /** A patch, if it holds the point that was projected and more than a face of the hole. */
  private static Optional<Patch> ifUseful(Patch patch, Polyhedron hole, NearestPoint nearest) {
    return hole.cut(patch.cell().halfSpaces())
        .filter(
            part ->
                part.isFullDimensional() == hole.isFullDimensional()
                    && part.contains(Point.of(nearest.point())))
        .map(part -> patch);
  }

  private static Optional<Polyhedron> cut(Polyhedron cell, List<Affine> forms) {
    return cell.cutBy(forms.stream().map(form -> Row.of(form, cell.dimension())).toList());
  }

  private static BigFraction lengthOf(Interval range) {
    return Numbers.max(range.high().orElseThrow(), range.low().orElseThrow().negate());
  }

  private static List<Interval> box(List<BigFraction> lengths) {
    return lengths.stream().map(length -> Interval.of(length.negate(), length)).toList();
  }

  /** A box in the unit ball that holds some ranges, with few digits if there is room. */
  private static Optional<List<Interval>> boxOf(List<Interval> ranges, Metric metric) {
    List<BigFraction> exact = ranges.stream().map(ProjectionPatches::lengthOf).toList();
    List<BigFraction> brief =
        exact.stream().map(length -> Numbers.round(length, 3, RoundingMode.CEILING)).toList();
    return Stream.of(brief, exact)
        .filter(lengths -> metric.square(lengths).compareTo(BigFraction.ONE) <= 0)
        .findFirst()
        .map(ProjectionPatches::box);
  }

  /**
   * Ranges that start at the step of a part's farthest vertex, on the side of the point's own step.
   * The chords that stand for the ball are exact at that vertex, so its distance may be exactly 1.
   */
  private static List<Interval> rangesFromVertex(
      NearestPoint nearest, Polyhedron part, Metric metric) {
    List<BigFraction> own = nearest.ownStep();
    Affine.Sum outwards = Affine.sum();
    IntStream.range(0, own.size())
        .filter(i -> own.get(i).signum() != 0)
        .forEach(
            i ->
                outwards.add(
                    own.get(i).divide(metric.widths().get(i).pow(2)), nearest.step().get(i)));
    List<BigFraction> tip =
        ((Optimum.Attained) part.maximize(Row.of(outwards.build(), own.size())))
            .point()
            .coordinates();
    List<Interval> ranges = new ArrayList<>();
    Polyhedron left = part;
    for (Affine move : nearest.step()) {
      Interval all = left.range(Row.of(move, own.size()));
      Optional<BigFraction> end = Optional.of(move.evaluate(tip::get));
      // If the point's step equals the vertex's on this axis, take the side that is not flat.
      boolean below =
          own.get(ranges.size()).compareTo(end.get()) < 0
              || all.high().orElseThrow().compareTo(end.get()) <= 0;
      Interval range = below ? new Interval(all.low(), end) : new Interval(end, all.high());
      ranges.add(range);
      left = cut(left, range.halfSpacesOf(move)).orElseThrow();
    }
    return ranges;
  }

  /**
   * A box in the unit ball that holds the point's own step. On a facet, it reaches right up to 1.
   */
  private static List<Interval> boxAroundStep(NearestPoint nearest, Metric metric) {
    List<Affine> step = nearest.step();
    BigFraction square = nearest.square();
    List<BigFraction> own = nearest.ownStep().stream().map(BigFraction::abs).toList();
    long moving = step.stream().filter(form -> !form.equals(Affine.ZERO)).count();
    boolean oneWay =
        step.stream()
                .filter(form -> !form.isConstant())
                .map(form -> form.times(form.weight(0).reciprocal()))
                .distinct()
                .count()
            <= 1;
    if (oneWay && square.signum() > 0) {
      BigFraction factor = Numbers.max(BigFraction.ONE, Metric.rootBelow(square.reciprocal()));
      return box(own.stream().map(factor::multiply).toList());
    }
    BigFraction spare = BigFraction.ONE.subtract(square).divide(Math.max(1, moving));
    return box(
        IntStream.range(0, own.size())
            .mapToObj(
                i ->
                    step.get(i).equals(Affine.ZERO)
                        ? BigFraction.ZERO
                        : Numbers.max(
                            own.get(i),
                            Metric.rootBelow(
                                own.get(i)
                                    .pow(2)
                                    .add(spare.multiply(metric.widths().get(i).pow(2))))))
            .toList());
  }
}
