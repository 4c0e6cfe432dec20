package dev.cpwl.synthesis.domain;

import dev.cpwl.check.PartialDomain;
import dev.cpwl.check.cover.Cover;
import dev.cpwl.check.cover.Patch;
import dev.cpwl.check.cover.Proximity;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Dilates a core: finds a polyhedron that holds it and stays within a distance of 1 from it. */
final class Dilation {
  /** The distance that a facet is pushed out by, so that two facets close a crack of 1 together. */
  static final double PUSH = 0.5;

  /**
   * A vertex is cut off if its squared distance from the core is over this. The proof needs ever
   * more patches as that nears 1.
   */
  private static final BigFraction MAX_VERTEX_SQUARE = BigFraction.of(3, 4);

  /**
   * A leaf of a cover, found in doubles, is about this many times cheaper than an exact projection.
   */
  private static final int LEAVES_PER_PROJECTION = 32;

  /** Offsets are rounded to this many bits, since exports write them out in full. */
  private static final int BITS = 10;

  private final int number;
  private final Core core;
  private final List<BigFraction> widths;
  private final Budget budget;

  /** Takes the core's number in the evidence, and the widths that the checker measures in. */
  Dilation(int number, Core core, List<BigFraction> widths, Budget budget) {
    this.number = number;
    this.core = core;
    this.widths = widths;
    this.budget = budget;
  }

  /** A number rounded up to few bits. */
  static double roundedUp(double number) {
    int shift = BITS - Math.getExponent(number);
    return Math.scalb(Math.ceil(Math.scalb(number, shift)), -shift);
  }

  /**
   * The core scaled about its centre, which needs no linear program. A facet moves by less than
   * {@link #PUSH} if its distance from the centre is small beside the core's diameter.
   *
   * @param moving the facets that may move
   */
  PartialDomain.CoreNeighbourhood enlarged(Metric metric, BitSet moving) {
    double[] room = core.room(metric);
    double[] offsets = new double[room.length];
    for (int j = 0; j < room.length; j++) {
      HalfSpace facet = core.facets().get(j);
      double push = moving.get(j) ? Math.min(room[j], PUSH * norm(facet.row(), metric)) : 0;
      offsets[j] = Math.max(facet.offset(), -roundedUp(-(facet.offset() + push)));
    }
    Patch patch = Patch.enlargement(core.cell(), core.centre(), offsets);
    List<Farkas> plain = Collections.nCopies(offsets.length, Farkas.NONE);
    Cover itself = new Cover(Optional.empty(), List.of(new Cover.Within(0, plain)));
    return new PartialDomain.CoreNeighbourhood(
        number, Proximity.of(patch.cell(), List.of(patch), itself, widths, budget), plain);
  }

  /**
   * The core with some facets pushed out by the whole {@link #PUSH}. A tip that this takes too far
   * is cut off by the supporting hyperplane at the core's nearest point, pushed out as well.
   *
   * @param projections the most that the proof may take
   */
  Optional<PartialDomain.CoreNeighbourhood> pushed(Metric metric, BitSet moving, long projections) {
    List<HalfSpace> sides = new ArrayList<>();
    for (HalfSpace facet : core.facets()) {
      sides.add(moving.get(sides.size()) ? pushed(facet, metric) : facet);
    }
    Cell space = Cell.space(widths.size());
    List<double[]> vertices =
        Polyhedron.of(space.cut(sides))
            .flatMap(Polyhedron::estimateVertices)
            .map(all -> List.of(all))
            .orElse(List.of());
    for (double[] vertex : vertices.size() <= projections ? vertices : List.<double[]>of()) {
      List<HalfSpace> cuts = sides.subList(core.facets().size(), sides.size());
      if (CoverSearch.seemsToHold(space.cut(cuts), vertex)) {
        cutOff(Point.of(vertex), metric).ifPresent(sides::add);
      }
    }
    CoreIndex alone = new CoreIndex(List.of(core), metric, space.box());
    for (long left = projections; left > 0; left = left * 3 / 4) {
      Cell region = space.cut(sides);
      ProximitySearch.Outcome found =
          ProximitySearch.patched(
              region,
              alone,
              widths,
              ProximitySearch.Rules.within(LEAVES_PER_PROJECTION * left, left),
              budget);
      if (found.proof().isPresent()) {
        FarkasProver prover = new FarkasProver(core.cell());
        return Optional.of(
            new PartialDomain.CoreNeighbourhood(
                number,
                found.proof().get(),
                sides.stream().map(side -> prover.implication(side).orElse(Farkas.NONE)).toList()));
      }
      Optional<HalfSpace> cut = found.uncovered().flatMap(point -> cutOff(point, metric));
      if (cut.isEmpty()) {
        break;
      }
      sides.add(cut.get());
    }
    return Optional.empty();
  }

  private static double norm(Row row, Metric metric) {
    return metric.estimateNorm(row.approximate());
  }

  private static HalfSpace pushed(HalfSpace side, Metric metric) {
    double push = PUSH * norm(side.row(), metric);
    return new HalfSpace(side.row(), roundedUp(side.offset() + push), false);
  }

  private Optional<HalfSpace> cutOff(Point point, Metric metric) {
    return NearestPoint.of(core.shape(), point, metric)
        .filter(nearest -> nearest.square().compareTo(MAX_VERTEX_SQUARE) > 0)
        .flatMap(
            nearest -> {
              List<BigFraction> step = nearest.ownStep();
              List<BigFraction> normal =
                  IntStream.range(0, step.size())
                      .mapToObj(
                          i ->
                              step.get(i).signum() == 0
                                  ? step.get(i)
                                  : step.get(i).divide(metric.widths().get(i).pow(2)).negate())
                      .toList();
              BigFraction largest =
                  normal.stream().map(BigFraction::abs).reduce(BigFraction.ZERO, Numbers::max);
              List<BigFraction> unit = normal.stream().map(x -> x.divide(largest)).toList();
              // Few digits are cheaper, but may miss the sharpest tips.
              return Stream.of(
                      unit.stream().map(x -> Numbers.round(x, 6, RoundingMode.HALF_EVEN)).toList(),
                      unit)
                  .flatMap(weights -> supporting(weights).stream())
                  .map(side -> pushed(side, metric))
                  .filter(side -> !point.isIn(side))
                  .findFirst();
            });
  }

  private Optional<HalfSpace> supporting(List<BigFraction> weights) {
    Row row = Row.of(Affine.of(weights, BigFraction.ZERO), weights.size());
    return core.shape().maximize(row) instanceof Optimum.Attained top
        ? Optional.of(HalfSpace.of(row.plus(top.value().negate())))
        : Optional.empty();
  }
}
