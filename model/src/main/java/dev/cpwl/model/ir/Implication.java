package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The statement that a conclusion holds at all real inputs that meet a premise. Both conditions
 * compare forms of the graph's signals. The graph's outputs play no part in it.
 *
 * <p>Where a {@code piecewise} has no case, a comparison that needs its value counts against the
 * statement: it is true in the premise and false in the conclusion.
 */
public record Implication(Graph graph, Condition premise, Condition conclusion) {
  /**
   * The statement about a builder's signals, without the nodes that it does not need.
   *
   * @param outputs become the graph's outputs, such as the values to show at a counterexample
   */
  public static Implication of(
      GraphBuilder builder, Condition premise, Condition conclusion, List<Affine> outputs) {
    List<Affine> forms = new ArrayList<>(outputs);
    Stream.concat(premise.forms(), conclusion.forms()).distinct().forEach(forms::add);
    Graph all = builder.graph(forms);
    Map<Affine, Affine> renumbered = new HashMap<>();
    for (int i = 0; i < forms.size(); i++) {
      renumbered.put(forms.get(i), all.outputs().get(i));
    }
    UnaryOperator<Affine> change = form -> Objects.requireNonNull(renumbered.get(form));
    return new Implication(
        new Graph(
            all.inputs(), all.nodes(), all.branchings(), all.outputs().subList(0, outputs.size())),
        premise.map(change),
        conclusion.map(change));
  }

  /** The condition that the counterexamples meet. */
  public Condition violation() {
    return new Condition.All(List.of(premise, conclusion.not()));
  }
}
