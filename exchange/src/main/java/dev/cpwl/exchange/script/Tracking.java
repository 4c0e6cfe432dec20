package dev.cpwl.exchange.script;

import dev.cpwl.model.ir.Signature;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a controller's inputs and outputs stand for. Toolboxes append the last control input and the
 * reference to the state, in that order, and then solve for the change of the control input.
 *
 * @param incremental whether the outputs are that change, and not the control input itself
 */
public record Tracking(boolean incremental, int lastInputs, int references) {
  /** A regulator, which maps the state to the control input. */
  public static final Tracking NONE = new Tracking(false, 0, 0);

  /**
   * The layout that a file's sizes give. If they do not add up, the inputs stay one vector.
   *
   * @param inputs of the function
   * @param controls the number of control inputs in one move
   */
  public static Tracking of(
      boolean incremental, int inputs, int states, int controls, int references) {
    int lastInputs = incremental ? controls : 0;
    return states > 0
            && lastInputs >= 0
            && references >= 0
            && (long) states + lastInputs + references == inputs
        ? new Tracking(incremental, lastInputs, references)
        : new Tracking(incremental, 0, 0);
  }

  List<Signature.Parameter> parameters(int inputs) {
    return Stream.of(
            parameter("x", inputs - lastInputs - references),
            parameter("u_prev", lastInputs),
            parameter("ref", references))
        .filter(parameter -> parameter.size() > 0)
        .toList();
  }

  private static Signature.Parameter parameter(String name, int size) {
    return new Signature.Parameter(name, size, size > 1);
  }

  /** The outputs' name, to which each of several adds its number; empty for a regulator. */
  Optional<String> outputName() {
    return equals(NONE) ? Optional.empty() : Optional.of(incremental ? "du" : "u");
  }

  /** The lines for the function's doc comment. */
  String description() {
    if (equals(NONE)) {
      return "";
    }
    String inputs =
        lastInputs + references == 0
            ? "x holds the state, then the last control input u_prev, and then any reference."
            : "x is the state"
                + (lastInputs == 0 ? "" : ", u_prev the last control input")
                + (references == 0 ? "." : ", ref the reference.");
    return inputs
        + (incremental
            ? "\nThe result du is the CHANGE of the control input: apply u = u_prev + du."
            : "\nThe result u is the control input itself.");
  }
}
