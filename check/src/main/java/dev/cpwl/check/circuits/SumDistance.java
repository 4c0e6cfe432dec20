package dev.cpwl.check.circuits;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Errors;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A sum of ReLUs of the inputs. On a cell, each is off or on but for how far its argument gets to
 * the wrong side of 0. That leaves an affine form to hold against the law.
 */
final class SumDistance implements Distance {
  /** The term {@code weight relu(h)}: {@code weight h}, and that times the weight's sign. */
  private record Term(Affine whenOn, Row size) {}

  private final Affine affine;
  private final List<Term> terms = new ArrayList<>();

  SumDistance(Circuit circuit) {
    int inputs = circuit.inputs();
    Affine output = circuit.outputs().get(0);
    this.affine =
        output.substitute(signal -> signal < inputs ? Affine.ofVariable(signal) : Affine.ZERO);
    for (Gate gate : circuit.gates()) {
      List<Affine> operands = gate.operands();
      Affine argument = operands.get(operands.get(0).isConstant() ? operands.size() - 1 : 0);
      require(
          gate instanceof Extremum max
              && max.kind() == Extremum.Kind.MAX
              && Set.copyOf(operands).equals(Set.copyOf(List.of(argument, Affine.ZERO)))
              && argument.variables().allMatch(signal -> signal < inputs),
          "a circuit has no shape that can be checked");
      BigFraction weight = output.weightOf(inputs + terms.size());
      terms.add(new Term(argument.times(weight), Row.of(argument.times(weight.abs()), inputs)));
    }
  }

  @Override
  public double on(AdvisedCell cell, Affine law, double limit) {
    double[] centre = cell.estimateCentre();
    Affine.Sum sum = Affine.sum().add(affine);
    double error = 0;
    for (int i = 0; i < terms.size() && error <= limit; i++) {
      Row size = terms.get(i).size;
      boolean on = size.estimateAt(centre) > 0;
      double wrong = overlap(size, on, cell, limit);
      if (wrong > limit) {
        on = !on;
        wrong = overlap(size, on, cell, limit);
      }
      error = Errors.add(error, wrong);
      sum.add(on ? terms.get(i).whenOn : Affine.ZERO);
    }
    Row rest = cell.formOf(sum.build().minus(law));
    error =
        Errors.add(
            error, Math.max(overlap(rest, true, cell, limit), overlap(rest, false, cell, limit)));
    return error <= limit ? error : Double.POSITIVE_INFINITY;
  }

  /** How far a form that should be positive, or negative, gets to the other side. */
  private static double overlap(Row form, boolean positive, AdvisedCell cell, double limit) {
    return Math.max(
        0,
        positive ? cell.ceiling(cell.zero(), form, limit) : cell.ceiling(form, cell.zero(), limit));
  }
}
