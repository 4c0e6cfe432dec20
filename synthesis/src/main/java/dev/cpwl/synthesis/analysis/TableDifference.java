package dev.cpwl.synthesis.analysis;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.analysis.Comparison.Difference;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Compares two tables over one interval: their difference is affine between consecutive knots. */
final class TableDifference {
  private static final Affine X = Affine.ofVariable(0);

  private TableDifference() {}

  /** Whether a function is exactly a sum of polylines of its one input, on one interval. */
  static boolean suit(Synthesis function) {
    return function.signature().inputs() == 1
        && Comparison.isExact(function)
        && function.definition().graph().partial().isEmpty()
        && function.circuit().gates().stream()
            .allMatch(gate -> gate instanceof Curve curve && curve.argument().equals(X));
  }

  static Optional<Difference> largest(Synthesis first, Synthesis second, Budget budget) {
    List<Affine> halfSpaces =
        Stream.concat(first.domain().halfSpaces().stream(), second.domain().halfSpaces().stream())
            .toList();
    return Tile.inside(halfSpaces, 1)
        .map(common -> largest(first.circuit(), second.circuit(), common, budget));
  }

  private static Difference largest(
      Circuit first, Circuit second, Polyhedron common, Budget budget) {
    Interval range = common.range(Row.of(X, 1));
    Optional<BigFraction> low = range.low();
    Optional<BigFraction> high = range.high();
    Stream<BigFraction> knots =
        Stream.concat(first.gates().stream(), second.gates().stream())
            .flatMap(gate -> ((Curve) gate).line().xs().stream())
            .filter(x -> low.stream().allMatch(end -> end.compareTo(x) < 0))
            .filter(x -> high.stream().allMatch(end -> end.compareTo(x) > 0));
    List<BigFraction> xs =
        Stream.of(low.stream(), knots, high.stream(), common.plainPoint().coordinates().stream())
            .flatMap(some -> some)
            .distinct()
            .sorted()
            .toList();
    Function<BigFraction, List<BigFraction>> gaps =
        x -> {
          List<BigFraction> a = first.evaluate(List.of(x));
          List<BigFraction> b = second.evaluate(List.of(x));
          return IntStream.range(0, a.size()).mapToObj(i -> a.get(i).subtract(b.get(i))).toList();
        };
    List<Difference> found =
        new ArrayList<>(
            budget.map("comparing points", xs.size(), i -> at(xs.get(i), gaps.apply(xs.get(i)))));
    if (low.isEmpty()) {
      found.add(beyond(xs.get(0), -1, gaps));
    }
    if (high.isEmpty()) {
      found.add(beyond(xs.get(xs.size() - 1), 1, gaps));
    }
    return Collections.max(found, Difference.ORDER);
  }

  private static Difference at(BigFraction x, List<BigFraction> gaps) {
    return IntStream.range(0, gaps.size())
        .mapToObj(
            output -> new Difference(output, List.of(x), gaps.get(output).abs(), Optional.empty()))
        .max(Difference.ORDER)
        .orElseThrow();
  }

  /** The difference on the ray that leaves the outermost point to one side. */
  private static Difference beyond(
      BigFraction x, int side, Function<BigFraction, List<BigFraction>> gaps) {
    List<BigFraction> here = gaps.apply(x);
    List<BigFraction> further = gaps.apply(x.add(side));
    Affine distance = X.plus(x.negate()).times(BigFraction.of(side));
    List<Row> maps =
        IntStream.range(0, here.size())
            .mapToObj(
                i ->
                    Row.of(
                        distance.times(further.get(i).subtract(here.get(i))).plus(here.get(i)), 1))
            .toList();
    return Differences.largest(
        Tile.inside(List.of(distance.negate()), 1).orElseThrow(), maps, Point::coordinates);
  }
}
