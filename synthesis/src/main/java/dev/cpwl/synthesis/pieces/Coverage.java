package dev.cpwl.synthesis.pieces;

import dev.cpwl.model.ir.Span;
import dev.cpwl.synthesis.geometry.BoxIndex;
import dev.cpwl.synthesis.geometry.Halfspace;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.work.Budget;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/** Tells gaps, which are refused, from the narrow ones that a tolerance allows. */
final class Coverage {
  private Coverage() {}

  /**
   * The part of each branching's first real gap. With a tolerance t, that is what is left after all
   * pieces have grown by t/2 and the domain has shrunk by as much.
   */
  static List<Listing.Gap> gaps(Problem problem, Listing listing, Budget budget) {
    List<Polyhedron> shapes =
        listing.pieces().stream().map(Piece::shape).filter(Polyhedron::isSolid).toList();
    BigFraction half = problem.metric() ? problem.tolerance().divide(2) : BigFraction.ZERO;
    Function<Polyhedron, List<Polyhedron>> wideParts =
        half.signum() == 0 || shapes.isEmpty() || listing.gaps().isEmpty()
            ? List::of
            : wideParts(listing.domain(), shapes, half, budget);
    Map<Span, Listing.Gap> first = new LinkedHashMap<>();
    for (Listing.Gap gap : listing.gaps()) {
      if (!first.containsKey(gap.branching().span())) {
        wideParts.apply(gap.shape()).stream()
            .findFirst()
            .ifPresent(
                part -> first.put(gap.branching().span(), new Listing.Gap(part, gap.branching())));
      }
    }
    return List.copyOf(first.values());
  }

  private static Function<Polyhedron, List<Polyhedron>> wideParts(
      Polyhedron domain, List<Polyhedron> shapes, BigFraction half, Budget budget) {
    Polyhedron space = Polyhedron.space(domain.dimension());
    List<Polyhedron> grown =
        budget.map(
            "looking for gaps",
            shapes.size(),
            i ->
                space
                    .cut(
                        shapes.get(i).walls().stream()
                            .map(wall -> new Halfspace(shift(wall, half.negate()), true))
                            .toList())
                    .orElseThrow());
    BoxIndex index =
        new BoxIndex(
            shapes.stream().map(shape -> shape.box().grow(2 * half.doubleValue())).toList());
    List<Row> shrunk = domain.walls().stream().map(wall -> shift(wall, half)).toList();
    return gap ->
        gap.cutBy(shrunk)
            .map(
                inner ->
                    Subtraction.of(
                        inner,
                        Arrays.stream(index.meeting(inner.box())).mapToObj(grown::get).toList(),
                        true,
                        budget))
            .orElse(List.of());
  }

  /** A wall moved inwards by a distance. */
  private static Row shift(Row wall, BigFraction distance) {
    return wall.plus(wall.norm().multiply(distance));
  }
}
