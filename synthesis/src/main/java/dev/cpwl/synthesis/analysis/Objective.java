package dev.cpwl.synthesis.analysis;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import java.util.List;

/** One output, or its opposite, as something to maximize. */
record Objective(int output, boolean negated) {
  /** The two whose larger is an output's absolute value. */
  static List<Objective> sizeOf(int output) {
    return List.of(new Objective(output, false), new Objective(output, true));
  }

  Affine of(List<Affine> outputs) {
    return negated ? outputs.get(output).negate() : outputs.get(output);
  }

  /** Its row, for the difference of two lists of outputs. */
  Row of(List<Row> first, List<Row> second) {
    return negated
        ? second.get(output).minus(first.get(output))
        : first.get(output).minus(second.get(output));
  }
}
