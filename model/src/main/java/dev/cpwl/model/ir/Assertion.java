package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;
import java.util.Optional;

/**
 * An {@code assert} whose names, shapes and linearity are checked. Helpers are written out in its
 * graph. A call of a public function is not, since it stands for that function once it is compiled.
 *
 * @param text the statement on one line, without its first word and its comments, and cut short if
 *     it is very long
 * @param variables those of its {@code forall}, as the parameters of a function at its place
 * @param graph its inputs are the variables, and then the results of each call in turn
 * @param calls each reads only the results of earlier ones
 * @param premise like the conclusion, it compares two sides at a time: variable i is side i
 * @param premiseSpan empty if no premise is written
 */
public record Assertion(
    String text,
    Signature variables,
    Graph graph,
    List<Call> calls,
    List<Side> sides,
    Condition premise,
    Optional<Span> premiseSpan,
    Condition conclusion) {
  public Assertion {
    calls = List.copyOf(calls);
    sides = List.copyOf(sides);
  }

  /** A public function, applied to forms of the graph's signals. */
  public record Call(Definition function, List<Affine> arguments, Span span) {
    public Call {
      arguments = List.copyOf(arguments);
    }
  }

  /**
   * One number on one side of a comparison, as a form of the graph's signals.
   *
   * @param element its name or index, if the side is a vector or a matrix
   */
  public record Side(Affine value, Span span, Optional<String> element) {}

  /** The whole statement. */
  public Span span() {
    return variables.span();
  }
}
