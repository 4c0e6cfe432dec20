package dev.cpwl.parser.tables;

import dev.cpwl.model.Budget;
import dev.cpwl.parser.tables.Delaunay.Cell;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Removes the slivers from a Delaunay triangulation. Sites that lie in a hyperplane only up to
 * rounding span a simplex of almost no volume, across which the interpolant all but jumps. No site
 * is moved, and the result is a weighted Delaunay triangulation, computed exactly.
 *
 * <ul>
 *   <li>A sliver on the boundary has a huge circumsphere. So the corners of an enclosing simplex
 *       are added, with a weight that leaves them outside the sphere of every simplex that is no
 *       sliver. The boundary then runs from site to site, and the simplices that join it to those
 *       corners cover what is left of the hull.
 *   <li>A sliver whose corners are nearly on a circle, as a face of a rotated cube is, has an
 *       ordinary sphere. Small random weights on its corners make that huge, so that it holds
 *       another site or an enclosing corner. This is the sliver exudation of Cheng, Dey,
 *       Edelsbrunner, Facello and Teng.
 * </ul>
 *
 * <p>A change is kept only if it leaves fewer slivers, so the search ends. Those that the data
 * force, as two sites that nearly coincide do, remain.
 */
final class SliverRemoval {
  /**
   * A sliver has this many times less volume than both its bounding box and some simplex at one of
   * its corners. Neither ratio depends on the inputs' units.
   */
  private static final BigInteger THINNESS = BigInteger.valueOf(10_000);

  /**
   * Once there is a sliver, simplices that are this thin may go from the boundary too. Coarse
   * rounding makes them of every thinness, and the sphere of one that stayed would shelter the
   * rest.
   */
  private static final BigInteger BOUNDARY_THINNESS = BigInteger.valueOf(200);

  /** A box's side counts as at least the sites' extent over this, or it could be a sliver too. */
  private static final BigInteger SHORTEST_SIDE = BigInteger.valueOf(1_000);

  /** A weight is up to 2^-this of the squared distance to the nearest site, so it hides none. */
  private static final int WEIGHT_SHIFT = 5;

  private static final int RANDOM_BITS = 20;
  private static final int MAX_FAILED_DRAWS = 3;

  /** Simplices that fill a convex set. Their corners are sites, or enclose all the sites. */
  record Mesh(Sites vertices, List<Cell> cells) {}

  /** A mesh, and the slivers and the total volume of those cells whose corners are all sites. */
  private record Candidate(Mesh mesh, Set<Cell> slivers, BigInteger volume) {}

  private final Sites sites;
  private final List<Integer> all;
  private final Random random = new Random(0);
  private final BigInteger[] extents;

  private SliverRemoval(Sites sites) {
    this.sites = sites;
    all = IntStream.range(0, sites.count()).boxed().toList();
    extents = new BigInteger[sites.dimension()];
    Arrays.setAll(extents, axis -> extent(all, axis));
  }

  /** A mesh that covers the hull of some sites: their Delaunay cells, if none is a sliver. */
  static Mesh of(Sites sites, List<Cell> delaunay) {
    SliverRemoval removal = new SliverRemoval(sites);
    Candidate plain = removal.judge(new Mesh(sites, delaunay), THINNESS);
    if (plain.slivers.isEmpty()) {
      return plain.mesh;
    }
    Candidate best = removal.improve(plain);
    // Where the sites' own simplices fill the hull, the enclosure is not needed.
    return best.volume.equals(plain.volume)
        ? new Mesh(sites, best.mesh.cells.stream().filter(removal::joinsSites).toList())
        : best.mesh;
  }

  private Candidate improve(Candidate plain) {
    Sites enclosed = sites.and(enclosingCorners());
    BigInteger[] weights = new BigInteger[enclosed.count()];
    Arrays.fill(weights, BigInteger.ZERO);
    Arrays.fill(weights, sites.count(), weights.length, enclosingWeight(enclosed, plain));
    BigInteger[] nearest = nearestSquareDistances(plain.mesh.cells);
    Candidate last = triangulate(enclosed.weighted(weights));
    Candidate best = last.slivers.size() < plain.slivers.size() ? last : plain;
    for (int failed = 0; !best.slivers.isEmpty() && failed < MAX_FAILED_DRAWS; ) {
      for (int site :
          last.slivers.stream().flatMap(cell -> cell.sites().stream()).sorted().toList()) {
        weights[site] =
            nearest[site]
                .multiply(new BigInteger(RANDOM_BITS, random))
                .shiftRight(RANDOM_BITS + WEIGHT_SHIFT);
      }
      last = triangulate(enclosed.weighted(weights));
      if (last.slivers.size() < best.slivers.size()) {
        best = last;
      } else {
        failed++;
      }
    }
    return best;
  }

  /** A simplex round the sites' bounding box, with about the box's own size to spare. */
  private List<BigInteger[]> enclosingCorners() {
    int n = sites.dimension();
    BigInteger[][] corners = new BigInteger[n + 1][n];
    for (int axis = 0; axis < n; axis++) {
      BigInteger low = least(all, axis).subtract(extents[axis]);
      BigInteger high = low.add(extents[axis].multiply(BigInteger.valueOf(3L * n)));
      for (int corner = 0; corner <= n; corner++) {
        corners[corner][axis] = corner == axis ? high : low;
      }
    }
    return List.of(corners);
  }

  /** A weight that is well below the enclosing corners' power to each sphere that must stay. */
  private BigInteger enclosingWeight(Sites enclosed, Candidate plain) {
    BigInteger least = enclosed.squareDistance(sites.count(), sites.count() + 1).negate();
    Set<Cell> thin = judge(plain.mesh, BOUNDARY_THINNESS).slivers;
    for (Cell cell : plain.mesh.cells) {
      Budget.UNLIMITED.check();
      if (!thin.contains(cell)) {
        for (int corner = sites.count(); corner < enclosed.count(); corner++) {
          least = least.min(enclosed.power(cell.sites(), corner).shiftLeft(1));
        }
      }
    }
    return least;
  }

  /** Each site's nearest neighbour shares a Delaunay cell with it. */
  private BigInteger[] nearestSquareDistances(List<Cell> delaunay) {
    BigInteger[] nearest = new BigInteger[sites.count()];
    for (Cell cell : delaunay) {
      Budget.UNLIMITED.check();
      for (int site : cell.sites()) {
        for (int other : cell.sites()) {
          if (other != site) {
            BigInteger distance = sites.squareDistance(site, other);
            nearest[site] = nearest[site] == null ? distance : nearest[site].min(distance);
          }
        }
      }
    }
    return nearest;
  }

  private Candidate triangulate(Sites vertices) {
    return judge(new Mesh(vertices, Delaunay.of(vertices)), THINNESS);
  }

  private Candidate judge(Mesh mesh, BigInteger thinness) {
    List<Cell> cells = mesh.cells.stream().filter(this::joinsSites).toList();
    BigInteger[] volumes = new BigInteger[cells.size()];
    BigInteger[] largest = new BigInteger[sites.count()];
    Arrays.fill(largest, BigInteger.ZERO);
    for (int i = 0; i < volumes.length; i++) {
      Budget.UNLIMITED.check();
      volumes[i] = sites.signedVolume(cells.get(i).sites()).abs();
      for (int site : cells.get(i).sites()) {
        largest[site] = largest[site].max(volumes[i]);
      }
    }
    Set<Cell> slivers = new HashSet<>();
    for (int i = 0; i < volumes.length; i++) {
      List<Integer> corners = cells.get(i).sites();
      BigInteger scaled = volumes[i].multiply(thinness);
      if (corners.stream().anyMatch(site -> scaled.compareTo(largest[site]) < 0)
          && scaled.compareTo(boxVolume(corners)) < 0) {
        slivers.add(cells.get(i));
      }
    }
    return new Candidate(
        mesh, slivers, Arrays.stream(volumes).reduce(BigInteger.ZERO, BigInteger::add));
  }

  private boolean joinsSites(Cell cell) {
    return cell.sites().get(sites.dimension()) < sites.count();
  }

  private BigInteger boxVolume(List<Integer> corners) {
    return IntStream.range(0, extents.length)
        .mapToObj(axis -> extent(corners, axis).max(extents[axis].divide(SHORTEST_SIDE)))
        .reduce(BigInteger.ONE, BigInteger::multiply);
  }

  private BigInteger extent(List<Integer> some, int axis) {
    BigInteger least = least(some, axis);
    return some.stream()
        .map(site -> sites.coordinate(site, axis))
        .reduce(least, BigInteger::max)
        .subtract(least);
  }

  private BigInteger least(List<Integer> some, int axis) {
    return some.stream()
        .map(site -> sites.coordinate(site, axis))
        .reduce(BigInteger::min)
        .orElseThrow();
  }
}
