package dev.cpwl.check;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Polyline;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Exact interval arithmetic over nodes: for each signal, an interval that holds all its values. */
public final class Ranges {
  /** An end with more bits than this is rounded outwards, so that deep circuits stay cheap. */
  private static final int MAX_BITS = 160;

  private Ranges() {}

  /** An interval for each of a graph's signals, given one for each of its inputs. */
  public static List<Interval> of(Graph graph, List<Interval> box) {
    List<Interval> ranges = new ArrayList<>(box);
    graph.nodes().forEach(node -> ranges.add(shortened(of(node, ranges::get))));
    return ranges;
  }

  /** An interval for a node, given one for each signal that it reads. */
  public static Interval of(Node node, IntFunction<Interval> signals) {
    return node.accept(
        new Node.Visitor<Interval>() {
          @Override
          public Interval pick(Pick pick) {
            return pick.values().stream()
                .map(value -> Interval.of(value, signals))
                .reduce(Interval::hull)
                .orElse(Interval.ALL);
          }

          @Override
          public Interval extremum(Extremum extremum) {
            return extremum.kind() == Extremum.Kind.MAX
                ? ofMax(extremum.operands(), signals)
                : ofMax(extremum.map(Affine::negate).operands(), signals).negate();
          }

          @Override
          public Interval grid(Grid grid) {
            return grid.table().range();
          }

          @Override
          public Interval curve(Curve curve) {
            return of(curve.line(), Interval.of(curve.argument(), signals));
          }
        });
  }

  /** The values of a polyline on an interval. */
  public static Interval of(Polyline line, Interval argument) {
    int first = argument.low().map(line::segmentAt).orElse(0);
    int last = argument.high().map(line::segmentAt).orElse(line.size());
    Stream<BigFraction> ends = Stream.concat(argument.low().stream(), argument.high().stream());
    List<BigFraction> values =
        Stream.concat(
                ends.map(line::evaluate), line.ys().subList(Math.min(first, last), last).stream())
            .toList();
    int left = argument.low().isEmpty() ? -line.leftSlope().signum() : 0;
    int right = argument.high().isEmpty() ? line.rightSlope().signum() : 0;
    return new Interval(
        values.stream().reduce(Numbers::min).filter(y -> left >= 0 && right >= 0),
        values.stream().reduce(Numbers::max).filter(y -> left <= 0 && right <= 0));
  }

  /** The interval or, if an end is long, the least one around it whose ends are doubles. */
  public static Interval shortened(Interval range) {
    return range.low().filter(Ranges::isLong).isPresent()
            || range.high().filter(Ranges::isLong).isPresent()
        ? range.rounded()
        : range;
  }

  private static boolean isLong(BigFraction end) {
    return end.getNumerator().bitLength() + end.getDenominator().bitLength() > MAX_BITS;
  }

  private static Interval ofMax(List<Affine> operands, IntFunction<Interval> signals) {
    List<Interval> ranges = operands.stream().map(form -> Interval.of(form, signals)).toList();
    Stream<BigFraction> floors = ranges.stream().flatMap(range -> range.low().stream());
    if (operands.size() == 2
        && operands
            .get(0)
            .variables()
            .anyMatch(signal -> operands.get(1).weightOf(signal).signum() != 0)) {
      // A max is at least the mean, which knows that abs is not negative.
      Interval twice = Interval.of(operands.get(0).plus(operands.get(1)), signals);
      floors = Stream.concat(floors, twice.low().map(low -> low.divide(2)).stream());
    }
    return new Interval(
        floors.reduce(Numbers::max), ranges.stream().reduce(Interval::hull).orElseThrow().high());
  }
}
