package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Lattice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Steps 3 and 4 of Algorithm 1 in Chen, Garudadri and Rao, "Improved Bounds on Neural Complexity
 * for Representing Piecewise Linear Functions" (NeurIPS 2022).
 *
 * <p>Step 3 is a network v_i for the min of each term. Step 4 puts the v_i side by side and feeds
 * them to a network for their max. Each is a balanced tree in which a layer halves the values: a
 * pair costs three neurons, and a value with no partner passes through on two. So does a finished
 * v_i until the deepest one ends, and a finished output until the deepest output ends.
 */
public final class PaperLayout implements Layout {
  private final int inputs;
  private final List<Lattice> outputs;
  private final List<Integer> widths;

  private PaperLayout(int inputs, List<Lattice> outputs) {
    this.inputs = inputs;
    this.outputs = List.copyOf(outputs);
    int[] hidden = new int[outputs.stream().mapToInt(PaperLayout::depth).max().orElse(0)];
    for (Lattice output : outputs) {
      int mins = depthOfMins(output);
      output.terms().forEach(term -> count(term.size(), hidden, 0, mins));
      count(output.terms().size(), hidden, mins, hidden.length);
    }
    List<Integer> all = new ArrayList<>(List.of(inputs));
    Arrays.stream(hidden).forEach(all::add);
    all.add(outputs.size());
    this.widths = List.copyOf(all);
  }

  /** The layout of one lattice per output. It reads only the sizes of the terms. */
  public static PaperLayout of(int inputs, List<Lattice> outputs) {
    return new PaperLayout(inputs, outputs);
  }

  @Override
  public List<Integer> widths() {
    return widths;
  }

  /** A gate for each min and each max, with nothing shared or left out. */
  @Override
  public Circuit circuit() {
    List<Gate> gates = new ArrayList<>();
    List<Affine> results = new ArrayList<>();
    for (Lattice output : outputs) {
      List<Affine> terms = new ArrayList<>();
      output.terms().forEach(term -> terms.add(gate(Kind.MIN, term, gates)));
      results.add(gate(Kind.MAX, terms, gates));
    }
    return new Circuit(inputs, gates, results);
  }

  private Affine gate(Kind kind, List<Affine> operands, List<Gate> gates) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    gates.add(new Extremum(kind, operands));
    return Affine.ofVariable(inputs + gates.size() - 1);
  }

  @Override
  public Built build(Budget budget) {
    BalancedTrees trees = new BalancedTrees(inputs, layers() - 1, budget);
    List<Affine> results = new ArrayList<>();
    for (Lattice output : outputs) {
      int mins = depthOfMins(output);
      List<BalancedTrees.Operand> terms = new ArrayList<>();
      for (List<Affine> term : output.terms()) {
        terms.add(trees.add(Kind.MIN, term.stream().map(trees::leaf).toList(), 0, mins)); // Step 3
      }
      results.add(trees.add(Kind.MAX, terms, mins, layers() - 1).form()); // Step 4
    }
    return trees.build(results);
  }

  /** Adds the neurons that a {@link BalancedTrees tree} has to the widths of some layers. */
  private static void count(int leaves, int[] widths, int from, int to) {
    int values = leaves;
    for (int layer = from; layer < to; layer++) {
      widths[layer] = Math.addExact(widths[layer], 3 * (values / 2) + 2 * (values % 2));
      values = (values + 1) / 2;
    }
  }

  private static int depth(Lattice output) {
    return depthOfMins(output) + halvings(output.terms().size());
  }

  private static int depthOfMins(Lattice output) {
    return halvings(output.terms().stream().mapToInt(List::size).max().orElseThrow());
  }

  private static int halvings(int values) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(values - 1);
  }
}
