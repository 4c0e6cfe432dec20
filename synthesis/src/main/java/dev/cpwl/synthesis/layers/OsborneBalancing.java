package dev.cpwl.synthesis.layers;

import dev.cpwl.check.layers.Derivation;
import dev.cpwl.check.layers.ReluClaim;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Network;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Scales the hidden neurons by powers of two, so that the weights suit a solver that works with
 * fixed tolerances. This is Osborne's matrix balancing in the max norm.
 *
 * <p>For s > 0, relu(s h) = s relu(h). So a neuron's weights and bias may be multiplied by s if the
 * weights that read it are divided by s, and with a power of two no rounding changes either. Each
 * sweep makes every neuron's largest incoming weight about equal to its largest outgoing one, which
 * never raises the larger of the two. Sizes are binary exponents throughout.
 */
public final class OsborneBalancing {
  /** A neuron whose two sides differ by no more than this keeps the weights that it was given. */
  private static final int TOLERATED = 10;

  /** No bias is raised past this, so a far kink stays within the range of a float. */
  private static final int LARGEST_BIAS = 30;

  private static final int SWEEPS = 16;

  /** The largest among no weights. */
  private static final int NONE = Integer.MIN_VALUE;

  private final List<List<Affine>> layers;

  /** The exponent of each scale, for the inputs and then each layer. The two ends stay 0. */
  private final int[][] scales;

  private OsborneBalancing(Network network) {
    this.layers = network.layers();
    this.scales = network.layerWidths().stream().map(int[]::new).toArray(int[][]::new);
  }

  /** The same function in the same widths, with evidence for the scaled neurons. */
  public static Layout.Built of(Layout.Built built, Budget budget) {
    OsborneBalancing balancing = new OsborneBalancing(built.network());
    boolean moved = true;
    for (int sweep = 0; sweep < SWEEPS && moved; sweep++) {
      moved = false;
      for (int depth = 0; depth < balancing.layers.size() - 1; depth++) {
        budget.check();
        moved |= balancing.balance(depth);
      }
      if (sweep == 0 && !moved) {
        return built;
      }
    }
    return balancing.apply(built, budget);
  }

  /** Balances a hidden layer against its two neighbours, and says whether any scale changed. */
  private boolean balance(int depth) {
    int[] own = scales[depth + 1];
    int[] outgoing = largestOutgoing(depth);
    boolean moved = false;
    for (int i = 0; i < own.length; i++) {
      Affine neuron = layers.get(depth).get(i);
      int incoming = NONE;
      for (int term = 0; term < neuron.size(); term++) {
        incoming =
            Math.max(incoming, size(neuron.weight(term)) - scales[depth][neuron.variable(term)]);
      }
      if (incoming != NONE
          && outgoing[i] != NONE
          && (own[i] != 0 || Math.abs(outgoing[i] - incoming) > TOLERATED)) {
        int headroom = Math.max(0, LARGEST_BIAS - size(neuron.constant()));
        int scale = Math.min((outgoing[i] - incoming) / 2, headroom);
        moved |= scale != own[i];
        own[i] = scale;
      }
    }
    return moved;
  }

  /** For each neuron of a layer, the largest weight that reads it, before its own scale. */
  private int[] largestOutgoing(int depth) {
    int[] largest = new int[layers.get(depth).size()];
    Arrays.fill(largest, NONE);
    List<Affine> readers = layers.get(depth + 1);
    for (int i = 0; i < readers.size(); i++) {
      Affine reader = readers.get(i);
      for (int term = 0; term < reader.size(); term++) {
        int sender = reader.variable(term);
        largest[sender] =
            Math.max(largest[sender], size(reader.weight(term)) + scales[depth + 2][i]);
      }
    }
    return largest;
  }

  /** The binary logarithm of a number's size, to within 1. For 0 it is -1. */
  private static int size(BigFraction number) {
    return number.getNumerator().abs().bitLength() - number.getDenominator().abs().bitLength();
  }

  private Layout.Built apply(Layout.Built built, Budget budget) {
    List<List<Affine>> scaled = new ArrayList<>();
    List<List<ReluClaim>> claims = new ArrayList<>();
    for (int depth = 0; depth < layers.size(); depth++) {
      budget.check();
      List<Affine> layer = layers.get(depth);
      int[] senders = scales[depth];
      int[] own = scales[depth + 1];
      scaled.add(
          IntStream.range(0, own.length)
              .mapToObj(i -> scaled(layer.get(i), own[i], senders))
              .toList());
      if (depth < layers.size() - 1) {
        List<ReluClaim> given = built.derivation().neurons().get(depth);
        claims.add(
            IntStream.range(0, own.length)
                .mapToObj(i -> given.get(i).times(power(own[i])))
                .toList());
      }
    }
    return new Layout.Built(
        new Network(built.network().inputs(), scaled),
        new Derivation(built.derivation().steps(), claims));
  }

  private static Affine scaled(Affine neuron, int own, int[] senders) {
    return neuron
        .substitute(sender -> Affine.ofVariable(sender).times(power(-senders[sender])))
        .times(power(own));
  }

  private static BigFraction power(int exponent) {
    return BigFraction.of(2).pow(exponent);
  }
}
