package dev.cpwl.synthesis.simplify;

import dev.cpwl.check.circuits.StableGates;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.synthesis.Synthesis;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Removes gates from a network of maxes and mins. The {@link StableGates} of the domain's box go
 * with no error. On a bounded domain a {@link SampledNetwork} then removes as many more, and rounds
 * the weights as coarsely, as keeps its samples within the error.
 */
final class NetworkReduction implements Reduction {
  /**
   * The shares of the error that removing gates, and then rounding too, may take at the samples.
   */
  private static final double FOR_REMOVING = 0.8;

  private static final double FOR_BOTH = 0.9;

  /** The most significant digits that are tried. */
  private static final int MAX_DIGITS = 12;

  private final Circuit network;
  private final Circuit live;
  private final Optional<double[][]> samples;
  private final OutputClamps clamps;

  NetworkReduction(Synthesis source, Circuit network) {
    this.network = network;
    this.live = StableGates.drop(network, source.domain().box());
    this.samples = SampledNetwork.suits(live) ? Samples.in(source.domain()) : Optional.empty();
    this.clamps = new OutputClamps(source);
  }

  @Override
  public Optional<Proposal> propose(List<BigFraction> allowed) {
    Circuit result =
        samples
            .filter(any -> allowed.stream().allMatch(error -> error.signum() > 0))
            .flatMap(
                points ->
                    pruned(
                        points, allowed.stream().mapToDouble(BigFraction::doubleValue).toArray()))
            .flatMap(pruned -> clamps.applyTo(pruned, allowed, output -> true))
            .filter(clamped -> clamped.gates().size() < live.gates().size())
            .orElse(live);
    Proposal.Count count =
        new Proposal.Count("maxes and mins", network.gates().size(), result.gates().size());
    return count.after() < count.before()
        ? Optional.of(new Proposal.OfGates(result, count))
        : Optional.empty();
  }

  /**
   * Bisects for the longest run of removals that fits, and then takes the fewest digits that do.
   */
  private Optional<Circuit> pruned(double[][] points, double[] allowed) {
    SampledNetwork whole = new SampledNetwork(live, points, allowed);
    List<BackwardElimination.Removal> order = whole.removals();
    int good = 0;
    for (int bad = order.size() + 1; good + 1 < bad; ) {
      int middle = (good + bad) / 2;
      if (whole.error(whole.without(order.subList(0, middle), MAX_DIGITS)) <= FOR_REMOVING) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    List<BackwardElimination.Removal> removals = order.subList(0, good);
    return IntStream.rangeClosed(1, MAX_DIGITS)
        .mapToObj(digits -> whole.without(removals, digits))
        .filter(smaller -> whole.error(smaller) <= FOR_BOTH)
        .findFirst();
  }
}
