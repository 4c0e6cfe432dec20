package dev.cpwl.synthesis.verification;

import dev.cpwl.check.bounds.Branch;
import dev.cpwl.check.bounds.Cut;
import dev.cpwl.check.bounds.LinearBound;
import dev.cpwl.check.bounds.LinearRelaxation;
import dev.cpwl.check.bounds.Tightening;
import dev.cpwl.check.polyhedra.Box;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Tightens the box and the units' operands by a linear program each, over the constraints that are
 * affine in the inputs on a branch. A pass sees only the box, so without this a slanted half-space
 * of the premise or a split at a kink would help no other unit. In many inputs it costs more than
 * it gains, since a few half-spaces hardly narrow a box there.
 */
final class BoundTightening {
  /** Keeps an equation's two half-spaces from being empty by their rounding. */
  private static final double SLACK = 0x1p-36;

  private BoundTightening() {}

  /** Relaxes a branch, and if it has such constraints, again with the tighter bounds. */
  static LinearRelaxation relax(Branch branch) {
    LinearRelaxation first = branch.relax();
    return tighten(first).map(Branch::relax).orElse(first);
  }

  private static Optional<Branch> tighten(LinearRelaxation relaxation) {
    Box box = relaxation.branch().box();
    if (relaxation.units() == 0 || box.dimension() > CutProgram.MAX_KERNEL_INPUTS) {
      return Optional.empty();
    }
    List<Cut> cuts =
        IntStream.range(0, relaxation.constraints())
            .filter(relaxation::isAffine)
            .mapToObj(relaxation::cut)
            .toList();
    if (cuts.isEmpty()
        || cuts.stream().anyMatch(cut -> !Double.isFinite(CutProgram.rangeOf(cut.bound(), box)))) {
      return Optional.empty();
    }
    double[] slacks = new double[cuts.size()];
    Arrays.fill(slacks, SLACK);
    CutProgram program = new CutProgram(box, cuts, new double[cuts.size()], slacks);
    List<Tightening> found = new ArrayList<>();
    for (int sign = -1; sign <= 1; sign += 2) {
      for (int target = 0; target < box.dimension() + relaxation.units(); target++) {
        LinearBound bound = relaxation.boundOn(target, sign);
        if (Double.isFinite(bound.least()) && program.minimize(bound)) {
          found.add(
              new Tightening(target, sign, Arrays.stream(program.multipliers()).boxed().toList()));
        }
      }
    }
    return Optional.of(relaxation.tightened(cuts, found));
  }
}
