package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.pieces.Crack;
import dev.cpwl.check.polyhedra.HalfSpace;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A part of a cell that is near a piece, and the checker's evidence for that. */
record Reached(Polyhedron shape, Crack crack) {
  /** From this square of a distance on, boxes in the unit ball take too little at a time. */
  private static final BigFraction ALL_BUT_TOO_FAR = BigFraction.of(63, 64);

  /** The points of a cell, round one of them, that its projection shows to be near. */
  static Optional<Reached> of(Nearest nearest, Polyhedron cell, Metric metric) {
    if (!nearest.isNear()) {
      return Optional.empty();
    }
    List<Affine> landing = Crack.landing(nearest.step());
    List<Affine> lands =
        nearest.piece().shape().walls().stream()
            .map(wall -> wall.toAffine().substitute(landing::get))
            .toList();
    return cut(cell.closure(), lands)
        .flatMap(part -> within(nearest, part, metric))
        .filter(reached -> reached.shape.isSolid() == cell.isSolid());
  }

  private static Optional<Reached> within(Nearest nearest, Polyhedron part, Metric metric) {
    List<Interval> ranges =
        nearest.step().stream().map(form -> part.range(Row.of(form, part.dimension()))).toList();
    if (ranges.stream().allMatch(Interval::isBounded)) {
      Optional<Reached> found = boxOf(ranges, metric).map(box -> of(nearest, part, box));
      if (found.isEmpty() && nearest.square().compareTo(ALL_BUT_TOO_FAR) >= 0) {
        found =
            narrowed(nearest, part, fromTip(nearest, part, metric), metric)
                .filter(tip -> tip.shape.isSolid() == part.isSolid())
                .filter(tip -> tip.shape.contains(Point.of(nearest.point())));
      }
      if (found.isPresent()) {
        return found;
      }
    }
    return narrowed(nearest, part, boxRound(nearest, metric), metric);
  }

  private static Optional<Reached> narrowed(
      Nearest nearest, Polyhedron part, List<Interval> ranges, Metric metric) {
    return cut(part, Crack.shortWithin(nearest.step(), ranges, metric.widths()))
        .map(shape -> of(nearest, shape, ranges));
  }

  private static Reached of(Nearest nearest, Polyhedron shape, List<Interval> ranges) {
    List<HalfSpace> walls = shape.walls().stream().map(wall -> HalfSpace.of(wall)).toList();
    return new Reached(shape, new Crack(nearest.piece().number(), walls, nearest.step(), ranges));
  }

  private static Optional<Polyhedron> cut(Polyhedron cell, List<Affine> walls) {
    return cell.cutBy(walls.stream().map(wall -> Row.of(wall, cell.dimension())).toList());
  }

  /** About how far its points are from the piece along each axis, at most. */
  double[] extent() {
    return crack.ranges().stream().mapToDouble(range -> lengthOf(range).doubleValue()).toArray();
  }

  private static BigFraction lengthOf(Interval range) {
    return Numbers.max(range.high().orElseThrow(), range.low().orElseThrow().negate());
  }

  private static List<Interval> box(List<BigFraction> lengths) {
    return lengths.stream().map(length -> Interval.of(length.negate(), length)).toList();
  }

  /** A box in the unit ball that holds some ranges, with few digits if there is room. */
  private static Optional<List<Interval>> boxOf(List<Interval> ranges, Metric metric) {
    List<BigFraction> exact = ranges.stream().map(Reached::lengthOf).toList();
    List<BigFraction> brief =
        exact.stream().map(length -> Numbers.round(length, 3, RoundingMode.CEILING)).toList();
    return Stream.of(brief, exact)
        .filter(lengths -> metric.square(lengths).compareTo(BigFraction.ONE) <= 0)
        .findFirst()
        .map(Reached::box);
  }

  /**
   * The ranges from the step at a part's farthest corner towards the point's own. The chords are
   * exact at that corner, so it may be just one width away.
   */
  private static List<Interval> fromTip(Nearest nearest, Polyhedron part, Metric metric) {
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
      // A point that is level with the corner is on both sides, of which one may be flat.
      boolean below =
          own.get(ranges.size()).compareTo(end.get()) < 0
              || all.high().orElseThrow().compareTo(end.get()) <= 0;
      Interval range = below ? new Interval(all.low(), end) : new Interval(end, all.high());
      ranges.add(range);
      left = cut(left, range.wallsOf(move)).orElseThrow();
    }
    return ranges;
  }

  /**
   * A box in the unit ball that holds the point's own step. On a facet, it reaches right up to 1.
   */
  private static List<Interval> boxRound(Nearest nearest, Metric metric) {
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
