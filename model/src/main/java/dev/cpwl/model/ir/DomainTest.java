package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;

/**
 * The test of whether a point is in the domain: it is within all the walls, and within all those of
 * some polyhedron at its leaf. A wall is a form of the inputs that is at most 0 on its inner side.
 * The walls allow for cracks already.
 *
 * <p>Code must let a point pass a wall if it is the rounding of one that does. So a bound on one
 * input among {@code walls} is rounded to the nearest number, and any other wall allows for its own
 * rounding.
 *
 * @param walk its origin is 0
 * @param halfSpaces tested first; for a convex domain with few walls, they are the whole test
 * @param root each leaf lists polyhedra by their walls. One with no wall holds every point, and a
 *     leaf with no polyhedron holds none. Leaves share polyhedra, and polyhedra share walls.
 */
public record DomainTest(Walk walk, List<Affine> halfSpaces, PlaneTree<List<List<Affine>>> root) {
  /** The search of a test that needs none. */
  public static final PlaneTree<List<List<Affine>>> EVERYWHERE =
      new PlaneTree.Leaf<>(List.of(List.of()));

  public DomainTest {
    halfSpaces = List.copyOf(halfSpaces);
  }
}
