package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.layers.Strategy.Option;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The smallest layered network found for a circuit. It equals the circuit on a box by construction:
 * each step is an identity, or rests on a rigorous bound over that box.
 *
 * <p>{@link Lowering} rewrites the gates as neurons, {@link Schedule} gives each a layer, and
 * {@link Layering} adds the neurons that carry values past a layer. That is done for several {@link
 * Strategy strategies}, fewer for a larger circuit, and the best is kept.
 */
public final class CompactLayout {
  /** Strategies are tried until they have together lowered about this many operands. */
  private static final long EFFORT = 8_000;

  /** A circuit with up to this many weights has its leaves multiplied out while it is counted. */
  private static final long THOROUGH_WEIGHTS = 2_000;

  /** Beyond this depth, twice the layers must save {@link #DOUBLING_GAIN} of the neurons. */
  private static final int SHALLOW = 16;

  private static final double DOUBLING_GAIN = 0.02;

  private CompactLayout() {}

  /**
   * Lays a circuit out.
   *
   * @param box an interval for each input
   * @throws CancellationException if the thread is interrupted
   */
  public static Layout of(Circuit circuit, List<Interval> box) {
    long weights = 0;
    long operands = 1;
    int widest = 0;
    for (Gate gate : circuit.gates()) {
      long own = gate.operands().stream().mapToLong(Affine::size).sum();
      weights += own;
      operands +=
          gate instanceof Curve curve ? curve.line().size() : gate.operands().size() + own / 16;
      widest = Math.max(widest, gate.operands().size());
    }
    List<Strategy> strategies = new ArrayList<>(Strategy.alternatives(widest));
    long tried = Math.max(widest > 2 ? 1 : 0, EFFORT / operands);
    strategies.subList((int) Math.min(tried, strategies.size()), strategies.size()).clear();
    strategies.add(Strategy.PLAIN);
    Layout best = null;
    for (Strategy strategy : strategies) {
      ReluGraph graph = new ReluGraph(box, strategy.has(Option.SHARE));
      List<Affine> outputs =
          new Lowering(graph, box, strategy, weights <= THOROUGH_WEIGHTS).lower(circuit);
      Schedule schedule = new Schedule(graph, outputs, strategy.has(Option.LATE));
      double limit =
          best == null ? Double.POSITIVE_INFINITY : score(best) / penalty(schedule.depth());
      Optional<Layout> layout = Layering.of(graph, schedule, limit);
      if (layout.isPresent() && (best == null || ORDER.compare(layout.get(), best) < 0)) {
        best = layout.get();
      }
    }
    return Objects.requireNonNull(best);
  }

  private static final Comparator<Layout> ORDER =
      Comparator.comparingDouble(CompactLayout::score)
          .thenComparingInt(layout -> layout.widths().size());

  private static double score(Layout layout) {
    return layout.hiddenNeurons() * penalty(layout.widths().size() - 2);
  }

  private static double penalty(int depth) {
    return 1
        + DOUBLING_GAIN * StrictMath.log(Math.max(1, (double) depth / SHALLOW)) / StrictMath.log(2);
  }
}
