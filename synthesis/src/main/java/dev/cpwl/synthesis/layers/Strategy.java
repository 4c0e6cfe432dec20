package dev.cpwl.synthesis.layers;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One way to turn a circuit into layers. None is best for all circuits.
 *
 * @param leafChain how many affine operands of a gate are taken one after another, before the
 *     results are paired. A chain carries nothing of its own, but is as deep as it is long.
 * @param innerChain the same for operands that read other gates
 * @param tail how many affine operands left over may follow the result of the others. That spares a
 *     carry, but each adds a layer.
 * @param options what else it does
 */
record Strategy(int leafChain, int innerChain, int tail, Set<Option> options) {
  /** A choice that saves neurons on some circuits and costs neurons on others. */
  enum Option {
    /** Puts each neuron just before its first reader, rather than just after what it reads. */
    LATE,
    /** Makes equal neurons one, even if they are needed in different layers. */
    SHARE,
    /** Carries an operand whole, rather than reading its affine part from the carried inputs. */
    WHOLE,
    /** Replaces a neuron that is always on by its form, which may be dearer to carry. */
    LINEARIZE
  }

  /**
   * Balanced trees, as early as possible. A layer then needs its own neurons and at most two more
   * for each value that is still wanted, which is what Algorithm 1 spends; and a perceptron keeps
   * its layers.
   */
  static final Strategy PLAIN = new Strategy(1, 1, 0, EnumSet.of(Option.SHARE));

  boolean has(Option option) {
    return options.contains(option);
  }

  /** The others worth trying when no gate has more operands than given, the likeliest first. */
  static List<Strategy> alternatives(int widestGate) {
    Set<Option> late = EnumSet.of(Option.LINEARIZE, Option.LATE);
    Set<Option> shared = EnumSet.of(Option.LINEARIZE, Option.LATE, Option.SHARE);
    return Stream.of(
            new Strategy(16, 1, 4, late),
            new Strategy(8, 1, 8, late),
            new Strategy(1, 1, 0, late),
            new Strategy(1, 1, 0, EnumSet.of(Option.LINEARIZE, Option.SHARE, Option.WHOLE)),
            new Strategy(1, 1, 0, shared),
            new Strategy(8, 1, 8, shared),
            new Strategy(4, 1, 0, late),
            new Strategy(128, 128, 128, late),
            new Strategy(1, 1, 0, EnumSet.of(Option.LINEARIZE, Option.SHARE)))
        .map(strategy -> widestGate > 2 ? strategy : new Strategy(1, 1, 0, strategy.options))
        .distinct()
        .toList();
  }
}
