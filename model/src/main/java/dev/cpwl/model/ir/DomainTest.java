package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;

/**
 * The test of whether a point is in the domain: it is within all the half-spaces, and within all
 * those of some polyhedron at its leaf. A half-space is given by a form of the inputs that is at
 * most 0 in it. The half-spaces allow for cracks already.
 *
 * <p>Code must accept a point as within a half-space if it is the rounding of one that is. So a
 * bound on one input among {@code halfSpaces} is rounded to the nearest number, and any other
 * half-space allows for its own rounding.
 *
 * @param walk its origin is 0
 * @param halfSpaces tested first; for a convex domain with few half-spaces, they are the whole test
 * @param root each leaf lists polyhedra by their half-spaces. One with no half-space holds every
 *     point, and a leaf with no polyhedron holds none. Leaves share polyhedra, and polyhedra share
 *     half-spaces.
 */
public record DomainTest(Walk walk, List<Affine> halfSpaces, PlaneTree<List<List<Affine>>> root) {
  /** The tree for a test that its half-spaces decide alone. */
  public static final PlaneTree<List<List<Affine>>> EVERYWHERE =
      new PlaneTree.Leaf<>(List.of(List.of()));

  public DomainTest {
    halfSpaces = List.copyOf(halfSpaces);
  }
}
