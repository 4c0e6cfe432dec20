package dev.cpwl.synthesis.routes;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.synthesis.jumps.Jump;
import dev.cpwl.synthesis.partition.Partition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A function of one variable is a polyline, and needs only sorting. Each end of a piece is a knot,
 * whose value is the midpoint of those that the pieces give there. So between two knots, the
 * polyline is within the slack of every piece that spans them. Ends that only noise separates count
 * as one.
 */
final class LineRoute {
  /** Ends merge if the steepest map rises by less than this share of the tolerance between them. */
  private static final int NOISE_SHARE = 1024;

  /**
   * The domain reaches a little past each case, by its rim. Of the gap between two cases, each rim
   * takes at most this share.
   */
  private static final BigFraction MOST_OF_A_GAP = BigFraction.of(499, 1000);

  private final Partition partition;
  private final List<Interval> ranges;
  private final List<BigFraction> xs = new ArrayList<>();

  LineRoute(Partition partition) {
    this.partition = partition;
    Row x = Row.of(Affine.ofVariable(0), 1);
    this.ranges =
        withRims(partition.pieces().stream().map(piece -> piece.shape().range(x)).toList());
    BigFraction tolerance = partition.problem().tolerance();
    BigFraction noise =
        tolerance.signum() == 0
            ? tolerance
            : tolerance
                .divide(NOISE_SHARE)
                .divide(
                    partition.pieces().stream()
                        .flatMap(piece -> piece.maps().stream())
                        .map(map -> map.weightOf(0).abs())
                        .reduce(BigFraction.ONE, Numbers::max));
    for (BigFraction end :
        ranges.stream()
            .flatMap(range -> Stream.concat(range.low().stream(), range.high().stream()))
            .sorted()
            .toList()) {
      if (xs.isEmpty() || end.subtract(xs.get(xs.size() - 1)).compareTo(noise) > 0) {
        xs.add(end);
      }
    }
  }

  /**
   * The pieces' intervals, with each end that faces a distant case extended over the rim. The
   * segment that joins two such cases may be steep, so it must begin outside the domain.
   */
  private List<Interval> withRims(List<Interval> plain) {
    BigFraction rim = partition.rim().widths().get(0).divide(2);
    if (rim.signum() == 0) {
      return plain;
    }
    List<Interval> moved = new ArrayList<>(plain);
    List<Integer> order =
        IntStream.range(0, plain.size())
            .boxed()
            .sorted(
                Comparator.comparing(
                    i -> plain.get(i).low().orElse(null),
                    Comparator.nullsFirst(Comparator.<BigFraction>naturalOrder())))
            .toList();
    BigFraction crack = partition.problem().scope().widths().get(0);
    int last = order.get(0);
    for (int next : order) {
      Optional<BigFraction> end = plain.get(last).high();
      Optional<BigFraction> gap =
          end.flatMap(high -> plain.get(next).low().map(low -> low.subtract(high)));
      if (gap.filter(length -> length.compareTo(crack) >= 0).isPresent()) {
        BigFraction reach = Numbers.min(rim, gap.orElseThrow().multiply(MOST_OF_A_GAP));
        moved.set(last, moved.get(last).plus(Interval.of(BigFraction.ZERO, reach)));
        moved.set(next, moved.get(next).plus(Interval.of(reach.negate(), BigFraction.ZERO)));
      }
      if (end.isPresent()
          && plain.get(next).high().filter(high -> high.compareTo(end.get()) <= 0).isEmpty()) {
        last = next;
      }
    }
    return moved;
  }

  /**
   * The polyline for an output; empty if the values at a knot differ by more than the tolerance,
   * but no jump is confirmed.
   *
   * @throws Refusal if the function jumps
   */
  Optional<Circuit> circuit(int output) {
    if (xs.isEmpty()) {
      return Optional.empty();
    }
    List<PieceValue> lowest = new ArrayList<>(Collections.nCopies(xs.size(), PieceValue.NONE));
    List<PieceValue> highest = new ArrayList<>(lowest);
    for (int piece = 0; piece < ranges.size(); piece++) {
      Interval range = ranges.get(piece);
      int last = range.high().map(this::pointAt).orElse(xs.size() - 1);
      for (int point = range.low().map(this::pointAt).orElse(0); point <= last; point++) {
        PieceValue value = new PieceValue(piece, valueAt(piece, output, xs.get(point)));
        lowest.set(point, lowest.get(point).or(value, -1));
        highest.set(point, highest.get(point).or(value, 1));
      }
    }
    List<BigFraction> ys = new ArrayList<>();
    List<Integer> steps = new ArrayList<>();
    for (int point = 0; point < xs.size(); point++) {
      BigFraction spread = highest.get(point).y.subtract(lowest.get(point).y);
      ys.add(lowest.get(point).y.add(spread.divide(2)));
      if (spread.compareTo(partition.problem().tolerance()) > 0) {
        steps.add(point);
      }
    }
    List<Jump> jumps =
        steps.stream()
            .flatMap(
                point ->
                    partition
                        .jump(
                            partition.pieces().get(lowest.get(point).piece),
                            partition.pieces().get(highest.get(point).piece),
                            output)
                        .stream())
            .toList();
    if (!jumps.isEmpty()) {
      throw partition.refusal(jumps);
    }
    Polyline line =
        new Polyline(
            xs,
            ys,
            endSlope(Interval::low, lowest.get(0), output),
            endSlope(Interval::high, lowest.get(xs.size() - 1), output));
    return steps.isEmpty() ? Optional.of(circuitOf(line)) : Optional.empty();
  }

  /** A piece's value at a point. */
  private record PieceValue(int piece, BigFraction y) {
    static final PieceValue NONE = new PieceValue(-1, BigFraction.ZERO);

    /** The one of two values that lies further to a side. */
    PieceValue or(PieceValue other, int side) {
      return piece < 0 || other.y.compareTo(y) * side > 0 ? other : this;
    }
  }

  /** The point that an end was merged into. */
  private int pointAt(BigFraction end) {
    int found = Collections.binarySearch(xs, end);
    return found >= 0 ? found : -found - 2;
  }

  private BigFraction valueAt(int piece, int output, BigFraction x) {
    return partition.pieces().get(piece).affineMap(output).evaluate(variable -> x);
  }

  /** The slope of the piece that is unbounded on a side, or else of one that ends the domain. */
  private BigFraction endSlope(
      Function<Interval, Optional<BigFraction>> side, PieceValue atEnd, int output) {
    int piece =
        IntStream.range(0, ranges.size())
            .filter(i -> side.apply(ranges.get(i)).isEmpty())
            .findFirst()
            .orElse(atEnd.piece);
    return partition.pieces().get(piece).affineMap(output).weightOf(0);
  }

  /** The circuit for a polyline, without the points at which it does not bend. */
  private static Circuit circuitOf(Polyline line) {
    List<BigFraction> slopes = IntStream.rangeClosed(0, line.size()).mapToObj(line::slope).toList();
    List<Integer> kinks =
        IntStream.range(0, line.size())
            .filter(i -> !slopes.get(i).equals(slopes.get(i + 1)))
            .boxed()
            .toList();
    Affine x = Affine.ofVariable(0);
    if (kinks.isEmpty()) {
      return new Circuit(1, List.of(), List.of(line.affineMap(0, x)));
    }
    Polyline bent =
        new Polyline(
            kinks.stream().map(line.xs()::get).toList(),
            kinks.stream().map(line.ys()::get).toList(),
            line.leftSlope(),
            line.rightSlope());
    return new Circuit(1, List.of(new Curve(x, bent)), List.of(Affine.ofVariable(1)));
  }
}
