package dev.cpwl.synthesis.layers;

import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One way to turn a circuit into layers. None is best for all circuits.
 *
 * @param leafChain how many affine operands of a gate are taken one after another, before the
 *     results are paired. A chain carries nothing of its own, but is as deep as it is long.
 * @param innerChain the same for operands that read other gates
 * @param options what else it does
 */
record Strategy(int leafChain, int innerChain, Set<Option> options) {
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
  static final Strategy PLAIN = new Strategy(1, 1, EnumSet.of(Option.SHARE));

  boolean has(Option option) {
    return options.contains(option);
  }

  /** The others worth trying when no gate has more operands than given, the likeliest first. */
  static List<Strategy> alternatives(int widestGate) {
    List<Set<Option>> choices =
        List.of(
            EnumSet.of(Option.LINEARIZE, Option.LATE),
            EnumSet.of(Option.LINEARIZE, Option.LATE, Option.SHARE),
            EnumSet.of(Option.LINEARIZE, Option.WHOLE, Option.SHARE),
            EnumSet.of(Option.LINEARIZE, Option.SHARE),
            EnumSet.of(Option.LINEARIZE, Option.WHOLE, Option.SHARE, Option.LATE));
    int[][] chains = {{32, 1}, {32, 8}, {8, 1}, {1, 1}, {4, 4}, {128, 128}, {2, 1}};
    Set<Strategy> strategies = new LinkedHashSet<>();
    for (Set<Option> options : choices) {
      for (int[] chain : chains) {
        strategies.add(
            new Strategy(useful(chain[0], widestGate), useful(chain[1], widestGate), options));
      }
    }
    return List.copyOf(strategies);
  }

  private static int useful(int chain, int widestGate) {
    return widestGate <= 2 ? 1 : Math.min(chain, widestGate);
  }
}
