package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.layers.Strategy.Option;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The smallest layered network found for a circuit. It equals the circuit on a box by construction:
 * each step is an identity, or rests on a rigorous bound over that box.
 *
 * <p>{@link Lowering} rewrites the gates as neurons, {@link Schedule} gives each a layer, and
 * {@link Layering} adds the neurons that carry values past a layer. That is done for several {@link
 * Strategy strategies}, fewer for a larger circuit, and the best is kept.
 */
public final class CompactLayout {
  /** Strategies are tried until they have together lowered about this many pairs or kinks. */
  private static final long EFFORT = 10_000;

  /** How many weights take about as long to lower as a pair. */
  private static final int WEIGHTS_PER_PAIR = 16;

  /** A circuit with up to this many weights has its leaves multiplied out while it is counted. */
  private static final long THOROUGH_WEIGHTS = 2_000;

  /** Beyond this depth, twice the layers must save {@link #DOUBLING_GAIN} of the neurons. */
  private static final int SHALLOW = 16;

  private static final double DOUBLING_GAIN = 0.02;

  /**
   * With at most this many neurons for each pair, a large circuit is not tried in balanced trees.
   */
  private static final double GOOD_ENOUGH = 1.5;

  private static final Comparator<Layout> ORDER =
      Comparator.comparingDouble(CompactLayout::score)
          .thenComparingInt(layout -> layout.widths().size());

  private final Circuit circuit;
  private final List<Interval> box;
  private final long weights;
  private Optional<Layout> best = Optional.empty();

  private CompactLayout(Circuit circuit, List<Interval> box) {
    this.circuit = circuit;
    this.box = box;
    this.weights =
        circuit.gates().stream()
            .flatMap(gate -> gate.operands().stream())
            .mapToLong(Affine::size)
            .sum();
  }

  /**
   * Lays a circuit out.
   *
   * @param box an interval for each input
   * @throws CancellationException if the thread is interrupted
   */
  public static Layout of(Circuit circuit, List<Interval> box) {
    return new CompactLayout(circuit, box).search();
  }

  private Layout search() {
    long pairs = circuit.gates().stream().mapToLong(gate -> gate.operands().size() - 1).sum();
    long points =
        circuit.gates().stream()
            .mapToLong(gate -> gate instanceof Curve curve ? curve.line().size() : 0)
            .sum();
    int widest = circuit.gates().stream().mapToInt(gate -> gate.operands().size()).max().orElse(0);
    long tries = EFFORT / (1 + pairs + points + weights / WEIGHTS_PER_PAIR);
    // With no gate wider than a pair, as in a perceptron or a table, there is no tree to shape.
    boolean trees = widest > 2;
    Strategy.alternatives(widest).stream()
        .limit(Math.max(tries, trees ? 1 : 0))
        .forEach(this::consider);
    if (!trees || tries > 1 || best.orElseThrow().hiddenNeurons() > GOOD_ENOUGH * pairs) {
      consider(Strategy.PLAIN);
    }
    return best.orElseThrow();
  }

  private void consider(Strategy strategy) {
    ReluGraph graph = new ReluGraph(box, strategy.has(Option.SHARE));
    List<Affine> outputs =
        new Lowering(graph, box, strategy, weights <= THOROUGH_WEIGHTS).lower(circuit);
    Schedule schedule = new Schedule(graph, outputs, strategy.has(Option.LATE));
    double limit =
        best.map(CompactLayout::score).orElse(Double.POSITIVE_INFINITY) / penalty(schedule.depth());
    best = Stream.concat(best.stream(), Layering.of(graph, schedule, limit).stream()).min(ORDER);
  }

  private static double score(Layout layout) {
    return layout.hiddenNeurons() * penalty(layout.widths().size() - 2);
  }

  private static double penalty(int depth) {
    return 1
        + DOUBLING_GAIN * StrictMath.log(Math.max(1, (double) depth / SHALLOW)) / StrictMath.log(2);
  }
}
