package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;
import java.util.stream.Stream;

/**
 * A function as the user wrote it, with calls inlined, vectors spread into scalars and equal
 * subexpressions shared. Signal {@code inputs + i} is node {@code i}, which reads only lower
 * signals, as do the conditions of its branching. A node that no output reaches means nothing.
 */
public record Graph(
    int inputs, List<Node> nodes, List<Branching> branchings, List<Affine> outputs) {
  public Graph {
    nodes = List.copyOf(nodes);
    branchings = List.copyOf(branchings);
    outputs = List.copyOf(outputs);
  }

  public Node node(int signal) {
    return nodes.get(signal - inputs);
  }

  /** The number of inputs and nodes. */
  public int signals() {
    return inputs + nodes.size();
  }

  /** Every form that a node may read, its conditions' included. */
  public Stream<Affine> formsOf(Node node) {
    if (node instanceof Pick pick) {
      Stream<Affine> compared =
          branchings.get(pick.branching()).arms().stream().flatMap(arm -> arm.condition().forms());
      return Stream.concat(compared, pick.values().stream());
    }
    return ((Gate) node).operands().stream();
  }
}
