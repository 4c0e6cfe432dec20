package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;
import java.util.stream.Stream;

/**
 * A function as a search for a leaf that holds a small max of mins for each output. The result is
 * that value held within the output's clamp.
 */
public record ValueTree(Walk walk, PlaneTree<List<Lattice>> root, List<Clamp> clamps) {
  public ValueTree {
    clamps = List.copyOf(clamps);
  }

  /**
   * What all leaves share for one output. Code takes the min of the leaf's value and the ceilings,
   * and then the max of that and the floors. Each of those is a constant or one input.
   */
  public record Clamp(List<Affine> floors, List<Affine> ceilings) {
    public Clamp {
      floors = List.copyOf(floors);
      ceilings = List.copyOf(ceilings);
    }

    /** The whole of what is computed at a leaf. */
    public Lattice around(Lattice leaf) {
      Stream<List<Affine>> terms =
          leaf.terms().stream()
              .map(term -> Stream.concat(term.stream(), ceilings.stream()).toList());
      return new Lattice(Stream.concat(terms, floors.stream().map(List::of)).toList());
    }
  }

  /**
   * How far a tree's exact value may be from the function.
   *
   * @param error at the leaf whose cell holds the point; at most the tolerance
   * @param drift what is added to that where rounding leads to another leaf. It belongs in the
   *     rounding bound, and is infinite where the domain is unbounded.
   * @param crackBound at a point in a crack, from the value at the nearest point of a case; 0 if
   *     there are no cracks
   */
  public record Accuracy(double error, double drift, double crackBound) {
    public static final Accuracy EXACT = new Accuracy(0, 0, 0);

    /** The larger of each bound. */
    public Accuracy max(Accuracy other) {
      return new Accuracy(
          Math.max(error, other.error),
          Math.max(drift, other.drift),
          Math.max(crackBound, other.crackBound));
    }
  }
}
