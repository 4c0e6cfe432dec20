package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;

/**
 * The values that a function's {@code let}s name, so that generated code can use those names. They
 * bear on no result.
 *
 * @param graph the function before any node was dropped or rewritten
 * @param values those of the function's own body, then those of the functions that it calls
 */
public record Lets(Graph graph, List<Value> values) {
  public static final Lets NONE =
      new Lets(new Graph(0, List.of(), List.of(), List.of()), List.of());

  public Lets {
    values = List.copyOf(values);
  }

  /** A form over the graph's signals. An element of a vector has a name such as {@code h_0}. */
  public record Value(String name, Affine form) {}
}
