package dev.cpwl.check.circuits;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Farkas;
import java.util.List;

/**
 * Evidence that a {@link LatticeForm} is near an affine map on a cell.
 *
 * @param above bounds on how far some nodes rise above the map
 * @param below bounds on how far some nodes sink below it
 */
public record LatticeProof(List<Fact> above, List<Fact> below) implements DistanceProof {
  public LatticeProof {
    above = List.copyOf(above);
    below = List.copyOf(below);
  }

  /** A bound on one node. */
  public sealed interface Fact {
    int node();
  }

  /** A member passes the map by no more than a certificate's bound on their difference. */
  public record MemberBound(int node, Farkas certificate) implements Fact {}

  /**
   * The members of a min cannot all be more than a bound above the map at once, or those of a max
   * that far below it.
   *
   * @param contradiction on {@link LatticeForm#beyond the part of the cell where they are}
   */
  public record Joint(int node, double bound, Farkas contradiction) implements Fact {
    public Joint {
      require(bound >= 0 && bound <= Double.MAX_VALUE, "a bound is negative or not finite");
    }
  }
}
