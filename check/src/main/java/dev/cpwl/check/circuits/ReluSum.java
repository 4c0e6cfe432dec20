package dev.cpwl.check.circuits;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Errors;
import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An affine form plus a weighted sum of ReLUs of the inputs. On a cell, each ReLU is its argument
 * or 0, up to how far that argument gets to the other side of 0. What is left is affine.
 */
public final class ReluSum implements Shape {
  private final Affine affine;

  /** For the term w relu(h), the form w h. */
  private final List<Affine> whenActive = new ArrayList<>();

  private final List<Row> arguments = new ArrayList<>();

  ReluSum(Circuit circuit) {
    int inputs = circuit.inputs();
    Affine output = circuit.outputs().get(0);
    this.affine = output.headBelow(inputs);
    for (Gate gate : circuit.gates()) {
      List<Affine> operands = gate.operands();
      Affine argument = operands.get(operands.get(0).isConstant() ? operands.size() - 1 : 0);
      require(
          gate instanceof Extremum max
              && max.kind() == Extremum.Kind.MAX
              && Set.copyOf(operands).equals(Set.copyOf(List.of(argument, Affine.ZERO)))
              && argument.readsBelow(inputs),
          "a circuit has no shape that can be checked");
      BigFraction weight = output.weightOf(inputs + arguments.size());
      whenActive.add(argument.times(weight));
      arguments.add(Row.of(argument.times(weight.abs()), inputs));
    }
  }

  /** For each term w relu(h), the row |w| h. */
  public List<Row> arguments() {
    return Collections.unmodifiableList(arguments);
  }

  /** The sum less a map, with each ReLU taken to be its argument or else 0. */
  public Affine residual(List<Boolean> active, Affine map) {
    require(active.size() == arguments.size(), "a ReLU is taken to be neither active nor 0");
    Affine.Sum sum = Affine.sum().add(affine);
    IntStream.range(0, active.size()).filter(active::get).forEach(i -> sum.add(whenActive.get(i)));
    return sum.build().minus(map);
  }

  @Override
  public double distance(Cell cell, Affine map, DistanceProof proof) {
    if (!(proof instanceof DistanceProof.Signs signs)) {
      throw new Rejection("a sum of ReLUs has the evidence of another shape");
    }
    Row rest = cell.rowOf(residual(signs.active(), map));
    Row zero = cell.zero();
    double error =
        Math.max(
            0,
            Math.max(cell.bound(rest, zero, signs.above()), cell.bound(zero, rest, signs.below())));
    for (int i = 0; i < arguments.size(); i++) {
      Farkas certificate = signs.wrongSides().get(i);
      double wrong =
          signs.active().get(i)
              ? cell.bound(zero, arguments.get(i), certificate)
              : cell.bound(arguments.get(i), zero, certificate);
      error = Errors.add(error, Math.max(0, wrong));
    }
    return error;
  }
}
