package dev.cpwl.check.bounds;

import java.util.List;

/**
 * A graph of {@link Unit}s. Signal {@code inputs + i} is unit i, which reads only lower signals.
 */
final class UnitGraph {
  final int inputs;
  final List<Unit> units;
  final List<Operand> operands;

  UnitGraph(int inputs, List<Unit> units, List<Operand> operands) {
    this.inputs = inputs;
    this.units = List.copyOf(units);
    this.operands = List.copyOf(operands);
  }

  int signals() {
    return inputs + units.size();
  }

  Unit unit(int signal) {
    return units.get(signal - inputs);
  }
}
