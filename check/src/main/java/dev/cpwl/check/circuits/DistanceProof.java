package dev.cpwl.check.circuits;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Farkas;
import java.util.List;

/**
 * Evidence that one output of a circuit is near an affine map on a cell. Its kind suits the
 * output's {@link Shape}.
 */
public sealed interface DistanceProof
    permits DistanceProof.Knots, DistanceProof.Signs, LatticeProof {
  /** A polyline is compared at its knots, which takes no evidence. */
  record Knots() implements DistanceProof {}

  /**
   * The evidence for a {@link ReluSum}.
   *
   * @param active for each ReLU, whether it is taken to be its argument, or else 0
   * @param wrongSides for each, a bound on how far its argument gets to the other side of 0
   * @param above a bound on the affine form that is then left of the sum less the map
   * @param below a bound on the negative of that form
   */
  record Signs(List<Boolean> active, List<Farkas> wrongSides, Farkas above, Farkas below)
      implements DistanceProof {
    public Signs {
      active = List.copyOf(active);
      wrongSides = List.copyOf(wrongSides);
      require(active.size() == wrongSides.size(), "a ReLU has no certificate");
    }
  }
}
