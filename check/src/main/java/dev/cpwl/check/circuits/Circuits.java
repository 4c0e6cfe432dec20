package dev.cpwl.check.circuits;

import static dev.cpwl.check.Rejection.element;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** What the checks of a circuit share. */
public final class Circuits {
  private Circuits() {}

  /** Requires each gate to have operands, and to read only the inputs and the gates before it. */
  public static void requireWellFormed(Circuit circuit) {
    require(circuit.inputs() >= 0, "a circuit has a negative number of inputs");
    int signals = circuit.inputs();
    for (Gate gate : circuit.gates()) {
      require(!gate.operands().isEmpty(), "a gate has no operand");
      requireBelow(gate.operands(), signals++);
    }
    requireBelow(circuit.outputs(), signals);
  }

  private static void requireBelow(List<Affine> forms, int signals) {
    for (Affine form : forms) {
      require(
          form.isConstant() || (form.variable(0) >= 0 && form.variable(form.size() - 1) < signals),
          "a circuit reads a signal that it does not have yet");
    }
  }

  /** One output, and the gates that it needs. */
  static Circuit only(Circuit circuit, int output) {
    int inputs = circuit.inputs();
    List<Affine> result = List.of(element(circuit.outputs(), output, "output"));
    int[] needed = Graph.of(circuit).needed(result, signal -> false);
    UnaryOperator<Affine> renumber =
        form ->
            form.readsBelow(inputs)
                ? form
                : form.substitute(
                    s ->
                        Affine.ofVariable(
                            s < inputs ? s : inputs + Arrays.binarySearch(needed, s)));
    List<Gate> gates =
        Arrays.stream(needed).mapToObj(s -> circuit.gates().get(s - inputs).map(renumber)).toList();
    return new Circuit(inputs, gates, result.stream().map(renumber).toList());
  }
}
