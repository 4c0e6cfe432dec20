package dev.cpwl.check.circuits;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.LatticeBound;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** How far one output of a circuit is from a law. There is an argument for each of three shapes. */
public interface Distance {
  /** A bound on a cell, from 0 to the limit; or infinity. */
  double on(AdvisedCell cell, Affine law, double limit);

  /** The argument for a curve of the only input, a nest of maxes and mins, or a sum of those. */
  static Distance of(Circuit whole, int output) {
    Circuit circuit = only(whole, output);
    Affine first = Affine.ofVariable(0);
    if (circuit.inputs() == 1
        && circuit.outputs().equals(List.of(Affine.ofVariable(1)))
        && circuit.gates().get(0) instanceof Curve curve
        && curve.argument().equals(first)) {
      return new CurveDistance(curve.line());
    }
    Optional<LatticeBound> lattice = LatticeBound.of(circuit);
    return lattice.isPresent()
        ? (cell, law, limit) -> lattice.get().distance(cell, cell.formOf(law), limit)
        : new SumDistance(circuit);
  }

  /** One output, and the gates that it needs. */
  private static Circuit only(Circuit circuit, int output) {
    int inputs = circuit.inputs();
    List<Affine> result = List.of(circuit.outputs().get(output));
    int[] needed = Graph.of(circuit).needed(result, signal -> false);
    UnaryOperator<Affine> renumber =
        form ->
            form.isConstant() || form.variable(form.size() - 1) < inputs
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
