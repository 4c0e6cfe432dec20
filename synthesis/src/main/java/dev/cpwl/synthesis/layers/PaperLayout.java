package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Extremum.Kind;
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

  @Override
  public Network build() {
    List<List<Affine>> layers = new ArrayList<>();
    widths.subList(1, widths.size() - 1).forEach(width -> layers.add(new ArrayList<>(width)));
    List<Affine> results = new ArrayList<>();
    for (Lattice output : outputs) {
      int mins = depthOfMins(output);
      List<Affine> terms = new ArrayList<>();
      for (List<Affine> term : output.terms()) {
        terms.add(tree(Kind.MIN, term, layers.subList(0, mins))); // Step 3
      }
      results.add(tree(Kind.MAX, terms, layers.subList(mins, layers.size()))); // Step 4
    }
    layers.add(results);
    return new Network(inputs, layers);
  }

  /** Adds a tree to some layers, and gives its result as a form of the last one's neurons. */
  private static Affine tree(Kind kind, List<Affine> leaves, List<List<Affine>> layers) {
    List<Affine> values = leaves;
    for (List<Affine> layer : layers) {
      List<Affine> halved = new ArrayList<>();
      for (int i = 0; i < values.size(); i += 2) {
        halved.add(
            i + 1 < values.size()
                ? pair(kind, values.get(i), values.get(i + 1), layer)
                : pass(values.get(i), layer));
      }
      values = halved;
    }
    return values.get(0);
  }

  // max(a, b) = a + relu(b - a), and min(a, b) = a - relu(a - b).
  private static Affine pair(Kind kind, Affine a, Affine b, List<Affine> layer) {
    return kind == Kind.MAX
        ? pass(a, layer).plus(relu(b.minus(a), layer))
        : pass(a, layer).minus(relu(a.minus(b), layer));
  }

  // a = relu(a) - relu(-a).
  private static Affine pass(Affine a, List<Affine> layer) {
    return relu(a, layer).minus(relu(a.negate(), layer));
  }

  private static Affine relu(Affine a, List<Affine> layer) {
    layer.add(a);
    return Affine.ofVariable(layer.size() - 1);
  }

  /** Adds the neurons that {@link #tree} would to the widths of a stretch of layers. */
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
