package dev.cpwl.synthesis.partition;

import dev.cpwl.check.Ranges;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Region;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Slack;
import dev.cpwl.synthesis.pieces.Piece;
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

  private final List<Region> regions;
  private final List<Polyhedron> shapes;
  private final Budget budget;

  private OutputRanges(Partition partition, Budget budget) {

    this.budget = budget;
    this.regions = partition.checked().regions();
    this.shapes = partition.pieces().stream().map(Piece::shape).toList();
  }

  public static List<Interval> of(Partition partition, Budget budget) {
    return IntStream.range(0, partition.outputs())
        .mapToObj(new OutputRanges(partition, budget)::range)
        .toList();
  }

  private Interval range(int output) {
    return Ranges.shortened(
        new Interval(
            largest(region -> region.maps().get(output).negate()).map(BigFraction::negate),
            largest(region -> region.maps().get(output))));
  }

  private MapOnShape height(Polyhedron shape, Affine form) {
    Row map = Row.of(form, shape.dimension());
    return new MapOnShape(shape, map, map.estimateAt(shape.estimateCentre()));
  }

  /** A piece is asked exactly only if it rises above the best so far. */
  private Optional<BigFraction> largest(Function<Region, Affine> map) {
    List<MapOnShape> falling =
        IntStream.range(0, regions.size())
            .mapToObj(i -> height(shapes.get(i), map.apply(regions.get(i))))
            .sorted(Comparator.comparingDouble(MapOnShape::atCentre).reversed())
            .toList();
    Optional<BigFraction> best = Optional.empty();
    for (MapOnShape height : falling) {
      budget.check();
      Row zero = Row.zero(height.shape.dimension());
      if (best.isEmpty() || !height.shape.isAtMost(height.map, zero.plus(best.get()), Slack.NONE)) {
        if (!(height.shape.maximize(height.map) instanceof Optimum.Attained top)) {
          return Optional.empty();
        }
        best = Optional.of(top.value());
      }
    }
    return best;
  }
}
