package dev.cpwl.synthesis.domain;

import dev.cpwl.check.cover.Proximity;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Point;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Proves that each point of a region is near some cores, either by {@link Welding} them into a cell
 * complex or by a cover with patches.
 */
public final class ProximitySearch {
  /**
   * What a search may do.
   *
   * @param admitted the cores that count
   * @param mayBeCrack whether a hole beside some cores is to be forgiven
   * @param measured whether the distance must be 0 where there is no hole, which makes ties slow
   * @param leaves the most that the cover may have
   * @param projections the most holes that may be projected onto a core
   */
  public record Rules(
      IntPredicate admitted,
      Predicate<List<Integer>> mayBeCrack,
      boolean measured,
      long leaves,
      long projections) {
    static Rules within(long leaves, long projections) {
      return new Rules(core -> true, near -> true, false, leaves, projections);
    }
  }

  /**
   * What a search came to.
   *
   * @param widest of the cracks that it met, if that is wide
   * @param uncovered the point at which it gave up, unless it ran out of leaves
   */
  public record Outcome(
      Optional<Proximity> proof, Optional<Crack> widest, Optional<Point> uncovered) {}

  private ProximitySearch() {}

  /**
   * Seeks a proof for a distance of at most 1 in the cores' metric.
   *
   * @param widths that the proof states its distance in
   */
  public static Outcome patched(
      Cell region, CoreIndex cores, List<BigFraction> widths, Rules rules, Budget budget) {
    PatchChooser chooser = new PatchChooser(cores, region, rules);
    return chooser.outcome(
        CoverSearch.find(region, chooser, rules.leaves, budget)
            .map(
                found ->
                    Proximity.of(
                        region,
                        found.names().stream().map(PatchChooser.PatchKey::patch).toList(),
                        found.cover(),
                        widths,
                        budget)));
  }

  /**
   * The same by a cell complex, which takes no linear program. The cores must be bounded, and meet
   * facet to facet but for noise.
   */
  public static Optional<Outcome> welded(
      Cell region, CoreIndex cores, List<BigFraction> widths, Budget budget) {
    return Welding.of(region, cores, budget)
        .flatMap(complex -> Proximity.of(region, complex, widths, budget))
        .flatMap(
            proof -> {
              double[] reach = new double[widths.size()];
              Arrays.setAll(reach, i -> proof.distance() * widths.get(i).doubleValue());
              IntToDoubleFunction share = i -> reach[i] / cores.metric.width(i);
              double depth =
                  IntStream.range(0, reach.length).mapToDouble(share).reduce(0, Math::max);
              // Only the patches can point to a crack that is wide enough for a warning.
              boolean narrow =
                  IntStream.range(0, reach.length)
                      .allMatch(i -> reach[i] <= Crack.WIDE * cores.ranges[i]);
              return depth <= 1 && narrow
                  ? Optional.of(new Outcome(Optional.of(proof), Optional.empty(), Optional.empty()))
                  : Optional.empty();
            });
  }
}
