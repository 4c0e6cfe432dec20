package dev.cpwl.synthesis.analysis;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.analysis.Comparison.Difference;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The largest absolute value of some affine differences on one cell. */
final class Differences {
  private Differences() {}

  /**
   * The largest over a cell's closure.
   *
   * @param gaps the difference in each output
   * @param inputsAt the function's inputs for a point or direction of the cell's space
   */
  static Difference largest(
      Polyhedron cell, List<Row> gaps, Function<Point, List<BigFraction>> inputsAt) {
    List<Difference> found = new ArrayList<>();
    for (int output = 0; output < gaps.size(); output++) {
      for (Row gap : List.of(gaps.get(output), gaps.get(output).negate())) {
        Optimum optimum = cell.maximize(gap);
        if (optimum instanceof Optimum.Unbounded ray) {
          Point start = showing(gap, cell.plainPoint(), ray.direction());
          return new Difference(
              output,
              inputsAt.apply(start),
              start.valueOf(gap),
              Optional.of(inputsAt.apply(ray.direction())));
        }
        Optimum.Attained top = (Optimum.Attained) optimum;
        found.add(
            new Difference(output, inputsAt.apply(top.point()), top.value(), Optional.empty()));
      }
    }
    return Collections.max(found, Difference.ORDER);
  }

  /** A point of a ray along which a form grows, far enough out that the form is positive. */
  private static Point showing(Row gap, Point start, Point direction) {
    BigFraction value = start.valueOf(gap);
    BigFraction rate = along(start, direction, BigFraction.ONE).valueOf(gap).subtract(value);
    return value.signum() > 0
        ? start
        : along(start, direction, BigFraction.ONE.subtract(value.divide(rate)));
  }

  private static Point along(Point start, Point direction, BigFraction distance) {
    List<BigFraction> from = start.coordinates();
    List<BigFraction> step = direction.coordinates();
    return Point.of(
        IntStream.range(0, from.size())
            .mapToObj(i -> from.get(i).add(step.get(i).multiply(distance)))
            .toList());
  }
}
