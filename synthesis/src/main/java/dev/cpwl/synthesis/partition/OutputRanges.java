package dev.cpwl.synthesis.partition;

import dev.cpwl.check.Ranges;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.pieces.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds the least and greatest value of each output on a function's pieces. A clamp to that range
 * only brings a result in a crack nearer to the value of the case beside it.
 */
public final class OutputRanges {
  private record MapOnShape(Polyhedron shape, Row map, double atCentre) {}

  private OutputRanges() {}

  public static List<Interval> of(Partition partition, Budget budget) {
    List<Piece> pieces = partition.pieces();
    return IntStream.range(0, partition.outputs())
        .mapToObj(
            output ->
                new Interval(
                    largest(pieces, piece -> piece.row(output).negate(), budget)
                        .map(BigFraction::negate),
                    largest(pieces, piece -> piece.row(output), budget)))
        .map(Ranges::shortened)
        .toList();
  }

  /** The highest pieces go first, and each is solved exactly only if it exceeds the best so far. */
  private static Optional<BigFraction> largest(
      List<Piece> pieces, Function<Piece, Row> maps, Budget budget) {
    List<MapOnShape> falling = new ArrayList<>();
    for (Piece piece : pieces) {
      Row map = maps.apply(piece);
      falling.add(
          new MapOnShape(piece.shape(), map, map.estimateAt(piece.shape().estimateCentre())));
    }
    falling.sort(Comparator.comparingDouble(MapOnShape::atCentre).reversed());
    Optional<BigFraction> best = Optional.empty();
    for (MapOnShape next : falling) {
      budget.check();
      Row zero = Row.zero(next.shape.dimension());
      if (best.isEmpty() || !next.shape.isAtMost(next.map, zero.plus(best.get()), Slack.NONE)) {
        if (!(next.shape.maximize(next.map) instanceof Optimum.Attained top)) {
          return Optional.empty();
        }
        best = Optional.of(top.value());
      }
    }
    return best;
  }
}
