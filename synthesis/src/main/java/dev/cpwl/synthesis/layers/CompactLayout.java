package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.layers.Strategy.Option;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Searches for the smallest layered network that computes a circuit.
 *
 * <p>{@link DepthAllocation} gives each gate a deadline, {@link GateExpander} rewrites the gates as
 * neurons, {@link Schedule} gives each neuron a layer, and {@link Layering} adds the neurons that
 * carry values past a layer. That is done for several {@link Strategy strategies}, fewer for a
 * larger circuit, and the best is kept. A <em>pair</em> is a max or min of two values, so a gate
 * with n operands has n - 1 of them. Effort is counted in pairs and weights, so the result is the
 * same on every machine.
 */
public final class CompactLayout {
  /** Strategies are tried until they have together expanded about this many pairs or kinks. */
  private static final long EFFORT = 10_000;

  /** How many weights take about as long to expand as a pair. */
  private static final int WEIGHTS_PER_PAIR = 16;

  /** A circuit with up to this many weights is expanded {@link Option#THOROUGH thoroughly}. */
  private static final long THOROUGH_WEIGHTS = 2_000;

  /** With at most this many neurons for each pair, a large circuit is not tried again. */
  private static final double GOOD_ENOUGH = 1.75;

  /**
   * Balanced trees, with each neuron in the earliest layer. A layer then needs its own neurons and
   * at most two more for each value that is still wanted, which is what Algorithm 1 spends. A
   * perceptron keeps its layers.
   */
  private static final Strategy PLAIN = new Strategy(List.of(), Set.of());

  /** The other strategies with balanced trees, the likelier first. */
  private static final List<Strategy> BALANCED =
      List.of(
          PLAIN.with(Option.LINEARIZE).with(Option.WHOLE),
          PLAIN.with(Option.LINEARIZE).with(Option.LATE));

  private final List<Interval> box;
  private final SizeBound sizeBound;
  private final Budget budget;
  private Optional<Layout> best = Optional.empty();

  private CompactLayout(List<Interval> box, SizeBound sizeBound, Budget budget) {
    this.box = box;
    this.sizeBound = sizeBound;
    this.budget = budget;
  }

  /**
   * The layout that is first in a size bound's {@link SizeBound#order order}. If that has too many
   * layers, it has the fewest that were found.
   *
   * @param box an interval for each input
   */
  public static Layout smallest(
      Circuit circuit, List<Interval> box, SizeBound sizeBound, Budget budget) {
    CompactLayout search = new CompactLayout(box, sizeBound, budget);
    search.consider(circuit);
    return search.best.orElseThrow();
  }

  /**
   * Which of some circuits of max and min gates promises the fewest neurons within some layers, or
   * else the fewest layers. It is an estimate, and much cheaper than laying them out.
   */
  public static int likeliest(List<Circuit> candidates, int maxLayers, Budget budget) {
    record Estimate(int candidate, int layers, double neurons) {}
    return IntStream.range(0, candidates.size())
        .mapToObj(
            i -> {
              DepthAllocation allocation =
                  new DepthAllocation(candidates.get(i), maxLayers - 1, budget);
              return new Estimate(
                  i,
                  Math.max(maxLayers, allocation.least() + 1),
                  pairs(candidates.get(i)) + allocation.estimateCarries(allocation.bestDepth()));
            })
        .min(Comparator.comparingInt(Estimate::layers).thenComparingDouble(Estimate::neurons))
        .orElseThrow()
        .candidate;
  }

  private static long pairs(Circuit circuit) {
    return circuit.gates().stream().mapToLong(gate -> gate.operands().size() - 1).sum();
  }

  private void consider(Circuit circuit) {
    long pairs = pairs(circuit);
    long points =
        circuit.gates().stream()
            .mapToLong(gate -> gate instanceof Curve curve ? curve.line().size() : 0)
            .sum();
    long weights =
        circuit.gates().stream()
            .flatMap(gate -> gate.operands().stream())
            .mapToLong(Affine::size)
            .sum();
    // With no gate wider than a pair, as in a perceptron or a table, there is no tree to shape.
    boolean trees = circuit.gates().stream().anyMatch(gate -> gate.operands().size() > 2);

    long tries = EFFORT / (1 + pairs + points + weights / WEIGHTS_PER_PAIR);
    UnaryOperator<Strategy> effort =
        strategy -> weights <= THOROUGH_WEIGHTS ? strategy.with(Option.THOROUGH) : strategy;
    List<Strategy> likeliest =
        Stream.concat(trees ? Stream.of(chains(circuit)) : Stream.empty(), BALANCED.stream())
            .limit(Math.max(tries, trees ? 1 : 0))
            .toList();
    for (Strategy strategy : likeliest) {
      consider(circuit, effort.apply(strategy));
      if (leavesNoChoice(circuit)) {
        return;
      }
    }
    if (!trees || tries > 1 || !isAdmittedWithin(GOOD_ENOUGH * pairs)) {
      consider(circuit, effort.apply(PLAIN));
    }
    if (best.orElseThrow().layers() > sizeBound.layers()) {
      consider(circuit, effort.apply(PLAIN.with(Option.SHALLOW)));
    }
  }

  /**
   * Whether the circuit is one curve of one input, and fits one hidden layer. Every strategy then
   * gives it the same hinges, and at most that input to carry.
   */
  private boolean leavesNoChoice(Circuit circuit) {
    return circuit.inputs() == 1
        && circuit.gates().size() == 1
        && circuit.gates().get(0) instanceof Curve
        && best.orElseThrow().layers() == 2;
  }

  private boolean isAdmittedWithin(double neurons) {
    return best.filter(sizeBound::admits)
        .filter(layout -> layout.hiddenNeurons() <= neurons)
        .isPresent();
  }

  /** The likeliest strategy: each gate has as few chains as the allowed depth permits. */
  private Strategy chains(Circuit circuit) {
    DepthAllocation allocation = new DepthAllocation(circuit, sizeBound.layers() - 1, budget);
    return new Strategy(
        allocation.deadlines(allocation.bestDepth()), Set.of(Option.LINEARIZE, Option.LATE));
  }

  private void consider(Circuit circuit, Strategy strategy) {
    Optional<Layout> layout = Layering.of(circuit, box, strategy, this::neuronsToBeat, budget);
    best = Stream.concat(best.stream(), layout.stream()).min(sizeBound.order());
  }

  /** The most hidden neurons with which a layout of some layers could be the best. */
  private long neuronsToBeat(int layers) {
    int excess = Math.max(layers, sizeBound.layers());
    if (best.isEmpty() || excess < best.get().layers()) {
      return Long.MAX_VALUE;
    }
    if (excess > Math.max(best.get().layers(), sizeBound.layers())) {
      return -1;
    }
    boolean beatenBySizeAlone = layers > sizeBound.layers() || sizeBound.admits(best.get());
    return beatenBySizeAlone ? best.get().hiddenNeurons() : Long.MAX_VALUE;
  }
}
