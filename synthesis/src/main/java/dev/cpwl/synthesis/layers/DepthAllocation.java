package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Allocates a network's depth among a circuit's gates by dynamic programming, so that few values
 * have to be carried past a layer. That cost is counted in {@link Chains}.
 *
 * <p>The first pass goes from the inputs to the outputs. It gives each gate a table that says, for
 * each number of layers beyond the least, how many chains start in the gate and in those that it
 * reads. To fill an entry, the gate tries a few numbers of chains of its own, and greedily gives
 * the slack in Kraft's inequality to the operands that save the most by it. The second pass goes
 * back, and turns those choices into a deadline for each gate.
 *
 * <p>The result is an estimate: it assumes that no ReLU is stable, and divides the cost of a shared
 * gate evenly among its readers.
 */
final class DepthAllocation {
  /** No gate is given more layers than this beyond the least that it needs. */
  private static final int MOST_SPARE = 24;

  /** A gate's operands: how many are leaves, and the table of each of the others. */
  private record Operands(Chains chains, List<Affine> inner, List<CostTable> tables) {}

  /** The least depth of a value, and its cost with 0, 1, 2 ... layers more. */
  private static final class CostTable {
    final int earliest;
    final double[] costs;

    CostTable(int earliest, double[] costs) {
      this.earliest = earliest;
      this.costs = costs;
    }
  }

  /** The spare layers of each operand that is no leaf, and the cost of a gate with those. */
  private static final class Allotment {
    final int[] spares;
    final double cost;

    Allotment(int[] spares, double cost) {
      this.spares = spares;
      this.cost = cost;
    }
  }

  private final Circuit circuit;
  private final int[] readers;
  private final int[] earliest;
  private final List<double[]> costs = new ArrayList<>();
  private final int least;
  private final int spare;

  /** Plans for up to about twice the least depth, and no more hidden layers than a limit. */
  DepthAllocation(Circuit circuit, int limit, Budget budget) {
    this.circuit = circuit;
    this.readers = new int[circuit.gates().size()];
    this.earliest = new int[readers.length];
    Stream.concat(
            circuit.gates().stream().flatMap(gate -> gate.operands().stream()),
            circuit.outputs().stream())
        .forEach(form -> gatesOf(form).forEach(gate -> readers[gate]++));
    for (int gate = 0; gate < earliest.length; gate++) {
      List<Affine> operands = circuit.gates().get(gate).operands();
      earliest[gate] =
          operands.size() == 1 ? depth(operands.get(0)) + 1 : chains(operands).earliest();
    }
    this.least = circuit.outputs().stream().mapToInt(this::depth).max().orElse(0);
    this.spare = Math.max(0, Math.min(limit - least, Math.min(least + 4, MOST_SPARE)));
    for (int gate = 0; gate < earliest.length; gate++) {
      budget.check();
      Operands operands = operands(gate);
      int first = earliest[gate];
      costs.add(
          IntStream.rangeClosed(0, spare)
              .mapToDouble(more -> choose(operands, first + more).cost)
              .toArray());
    }
  }

  /** The fewest hidden layers that the circuit needs if none of its ReLUs is stable. */
  int least() {
    return least;
  }

  /** The number of hidden layers with which the fewest neurons are expected. */
  int bestDepth() {
    return IntStream.rangeClosed(least, least + spare)
        .boxed()
        .min(Comparator.comparingDouble(this::estimateCarries))
        .orElseThrow();
  }

  /**
   * An estimate of the neurons that only carry a value, in a network of some depth: one for each
   * chain, and one for each input in each layer.
   */
  double estimateCarries(int depth) {
    return (double) circuit.inputs() * depth
        + circuit.outputs().stream()
            .map(this::table)
            .mapToDouble(table -> table.costs[Math.min(spare, depth - table.earliest)])
            .sum();
  }

  /** The last layer for each gate's neurons, in a network of some depth. */
  List<Integer> deadlines(int depth) {
    int[] deadlines = new int[earliest.length];
    Arrays.setAll(deadlines, gate -> Math.min(depth, earliest[gate] + spare));
    for (int gate = earliest.length - 1; gate >= 0; gate--) {
      Operands operands = operands(gate);
      int[] spares = choose(operands, deadlines[gate]).spares;
      for (int i = 0; i < spares.length; i++) {
        int ready = operands.tables.get(i).earliest + spares[i];
        gatesOf(operands.inner.get(i))
            .forEach(read -> deadlines[read] = Math.min(deadlines[read], ready));
      }
    }
    return Arrays.stream(deadlines).boxed().toList();
  }

  private IntStream gatesOf(Affine form) {
    return form.variables().map(signal -> signal - circuit.inputs()).filter(gate -> gate >= 0);
  }

  private int depth(Affine form) {
    return gatesOf(form).map(gate -> earliest[gate]).max().orElse(0);
  }

  /** A curve counts as its argument and one leaf. */
  private Chains chains(List<Affine> operands) {
    int[] starts = operands.stream().mapToInt(this::depth).filter(depth -> depth > 0).toArray();
    return new Chains(starts, Math.max(2, operands.size()) - starts.length);
  }

  private Operands operands(int gate) {
    List<Affine> all = circuit.gates().get(gate).operands();
    List<Affine> inner = all.stream().filter(form -> depth(form) > 0).toList();
    return new Operands(chains(all), inner, inner.stream().map(this::table).toList());
  }

  private CostTable table(Affine form) {
    int first = depth(form);
    double[] sums = new double[spare + 1];
    for (int gate : gatesOf(form).toArray()) {
      for (int more = 0; more <= spare; more++) {
        sums[more] +=
            costs.get(gate)[Math.min(spare, first + more - earliest[gate])] / readers[gate];
      }
    }
    return new CostTable(first, sums);
  }

  private Allotment choose(Operands operands, int deadline) {
    int fewest = operands.chains.fewest(deadline);
    Allotment best = share(operands, fewest, deadline);
    for (int more = 1;
        !operands.inner.isEmpty() && fewest + more <= operands.chains.most();
        more *= 2) {
      Allotment next = share(operands, fewest + more, deadline);
      best = next.cost < best.cost ? next : best;
    }
    return best;
  }

  /** Gives spare layers to the operands, greedily by the saving for each unit of Kraft's sum. */
  private Allotment share(Operands operands, int started, int deadline) {
    record LayerGrant(int operand, int layers, double room, double gain) {}
    int[] ends = operands.chains.ends(started);
    int[] spares = new int[operands.inner.size()];
    double room = 1 - Chains.load(ends, deadline);
    PriorityQueue<LayerGrant> offers =
        new PriorityQueue<>(Comparator.comparingDouble(offer -> -offer.gain / offer.room));
    IntConsumer offer =
        i -> {
          double[] table = operands.tables.get(i).costs;
          int next = spares[i] + 1;
          while (next <= spare && table[next] >= table[spares[i]]) {
            next++;
          }
          if (next <= spare) {
            double size = Math.scalb(1.0, ends[i] - deadline);
            offers.add(
                new LayerGrant(
                    i,
                    next,
                    Math.scalb(size, next) - Math.scalb(size, spares[i]),
                    table[spares[i]] - table[next]));
          }
        };
    IntStream.range(0, spares.length).forEach(offer);
    while (!offers.isEmpty()) {
      LayerGrant next = offers.remove();
      if (next.room <= room) {
        room -= next.room;
        spares[next.operand] = next.layers;
        offer.accept(next.operand);
      }
    }
    double cost = started;
    for (int i = 0; i < spares.length; i++) {
      cost += operands.tables.get(i).costs[spares[i]];
    }
    return new Allotment(spares, cost);
  }
}
