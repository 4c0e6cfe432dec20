package dev.cpwl.synthesis.layers;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One way to turn a circuit into layers. None is best for all circuits.
 *
 * @param deadlines from a {@link DepthAllocation}; with none, each gate is a balanced tree
 */
record Strategy(List<Integer> deadlines, Set<Option> options) {
  /** A choice that saves neurons on some circuits, and costs neurons or time on others. */
  enum Option {
    /** Puts each neuron just before its first reader, rather than just after what it reads. */
    LATE,

    /** Carries an operand whole, rather than reading its affine part from the carried inputs. */
    WHOLE,
    /** Replaces a neuron that is always active by its argument, which may cost more to carry. */
    LINEARIZE,
    /**
     * Multiplies out each difference of leaves, which reveals more duplicate and stable neurons.
     */
    THOROUGH,
    /** Spends no layer on better rounding or on fewer connections. */
    SHALLOW
  }

  boolean has(Option option) {
    return options.contains(option);
  }

  Strategy with(Option option) {
    Set<Option> more = EnumSet.of(option);
    more.addAll(options);
    return new Strategy(deadlines, more);
  }

  Optional<Integer> deadline(int gate) {
    return deadlines.isEmpty() ? Optional.empty() : Optional.of(deadlines.get(gate));
  }
}
