package dev.cpwl.synthesis.layers;

import dev.cpwl.model.ir.Statistics;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The size that a network should keep to.
 *
 * @param layers the hidden layers and the outputs
 * @param width of the widest hidden layer
 */
public record SizeBound(int layers, long width, long hiddenNeurons) {
  /** The number of layers that stands for no limit. */
  public static final int ANY_DEPTH = Integer.MAX_VALUE;

  public static final SizeBound NONE = ofLayers(ANY_DEPTH);

  public static SizeBound ofLayers(int layers) {
    return new SizeBound(layers, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  /**
   * What all the theorems allow. For several outputs, a theorem allows the deepest of their bounds,
   * and the sums of the others.
   *
   * @param bounds for each output, its {@link Theorems#bounds}
   */
  public static SizeBound ofTheorems(List<List<Statistics.Bound>> bounds) {
    return IntStream.range(0, bounds.get(0).size())
        .mapToObj(theorem -> together(bounds, theorem))
        .reduce(NONE, SizeBound::meet);
  }

  private SizeBound meet(SizeBound other) {
    return new SizeBound(
        Math.min(layers, other.layers),
        Math.min(width, other.width),
        Math.min(hiddenNeurons, other.hiddenNeurons));
  }

  static SizeBound together(List<List<Statistics.Bound>> bounds, int theorem) {
    List<Statistics.Bound> outputs = bounds.stream().map(all -> all.get(theorem)).toList();
    return new SizeBound(
        outputs.stream().mapToInt(Statistics.Bound::layers).max().orElse(1),
        sum(outputs.stream().map(Statistics.Bound::width)),
        sum(outputs.stream().map(Statistics.Bound::hiddenNeurons)));
  }

  private static long sum(Stream<BigInteger> counts) {
    return counts
        .reduce(BigInteger.ZERO, BigInteger::add)
        .min(BigInteger.valueOf(Long.MAX_VALUE))
        .longValueExact();
  }

  public boolean admits(Layout layout) {
    return layout.layers() <= layers
        && layout.hiddenNeurons() <= hiddenNeurons
        && layout.widths().subList(1, layout.layers()).stream()
            .allMatch(neurons -> neurons <= width);
  }

  /** Better layouts first: those least over in layers, those admitted, the small, the shallow. */
  public Comparator<Layout> order() {
    return Comparator.<Layout>comparingInt(layout -> Math.max(layers, layout.layers()))
        .thenComparing(layout -> !admits(layout))
        .thenComparingLong(Layout::hiddenNeurons)
        .thenComparingInt(Layout::layers);
  }
}
