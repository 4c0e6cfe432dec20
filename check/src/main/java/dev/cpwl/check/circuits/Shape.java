package dev.cpwl.check.circuits;

import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import java.util.List;

/** One output of a circuit, in one of the three shapes that can be held against an affine map. */
public sealed interface Shape permits OneCurve, LatticeForm, ReluSum {
  /** A bound on the output's distance from a map on a cell; infinity if the evidence gives none. */
  double distance(Cell cell, Affine map, DistanceProof proof);

  /**
   * The shape of an output.
   *
   * @throws Rejection if it has none of the three
   */
  static Shape of(Circuit whole, int output) {
    Circuits.requireWellFormed(whole);
    Circuit circuit = Circuits.only(whole, output);
    if (circuit.inputs() == 1
        && circuit.outputs().equals(List.of(Affine.ofVariable(1)))
        && circuit.gates().get(0) instanceof Curve curve
        && curve.argument().equals(Affine.ofVariable(0))) {
      return new OneCurve(curve.line());
    }
    return LatticeForm.of(circuit).<Shape>map(form -> form).orElseGet(() -> new ReluSum(circuit));
  }
}
