package dev.cpwl.check.bounds;

import dev.cpwl.model.Affine;
import java.util.List;
import java.util.Optional;

/** A node of a {@link UnitGraph}. It is affine on a branch that leaves it no kink. */
sealed interface Unit permits CurveUnit, GridUnit, SelectUnit {
  List<Operand> operands();

  /** A kink that the branch may cross; empty just if the unit is affine there. */
  Optional<Kink> kink(Enclosure known);

  /** Its value as a form of earlier signals, on a branch that leaves it no kink. */
  Affine affineMap(Enclosure known);

  /** A number that {@code sign * value} does not exceed on the branch; or NaN. */
  double ceiling(Enclosure known, int sign);

  /** Linear bounds in doubles, given the pass that has just bounded its operands. */
  Relaxation relax(Propagation pass);

  /** Forms that are at most 0 all over the branch, given the form that stands for its value. */
  default List<Affine> supports(Enclosure known, Affine value) {
    return List.of();
  }

  /** Its value in doubles at a point of the branch, with no guarantee. */
  double estimateAt(Enclosure known, double[] signals);
}
