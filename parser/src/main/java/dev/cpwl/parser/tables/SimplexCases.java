package dev.cpwl.parser.tables;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Span;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The simplices of a {@code scattered} as cases, and the affine map on each.
 *
 * <p>Let E have the edges from a simplex's first corner as its columns. The rows of |det E| E^-1
 * are whole, and are the gradients of the other corners' barycentric coordinates, times |det E|. A
 * facet is where one of those is 0, and a map is their sum weighted by the corners' values.
 */
final class SimplexCases {
  private final Sites sites;
  private final List<Delaunay.Cell> cells;
  private final List<Branching.Arm> arms = new ArrayList<>();
  private final Set<Affine> hull = new LinkedHashSet<>();
  private final Span span;

  /** Triangulates some sites. Forms read axis i as variable i, and messages point to a span. */
  SimplexCases(Sites given, Span span) {
    List<Delaunay.Cell> delaunay = Delaunay.of(given);
    SliverRemoval.Mesh mesh = SliverRemoval.of(given, delaunay);
    sites = mesh.vertices();
    cells = mesh.cells();
    this.span = span;
    for (Delaunay.Cell cell : cells) {
      arms.add(new Branching.Arm(Condition.inside(facets(cell.sites())), span));
    }
    for (Delaunay.Cell cell : delaunay) {
      for (int site : cell.facingOut()) {
        hull.add(facets(cell.sites()).get(cell.sites().indexOf(site)));
      }
    }
  }

  /** The facet opposite each corner of a simplex. */
  private List<Affine> facets(List<Integer> corners) {
    Budget.UNLIMITED.check();
    BigInteger[][] gradients = frame(corners).gradients;
    return IntStream.range(0, corners.size())
        .mapToObj(corner -> facet(gradients[corner], corners.get(corner == 0 ? 1 : 0)))
        .toList();
  }

  /** The facets of the sites' convex hull. */
  List<Affine> hull() {
    return List.copyOf(hull);
  }

  /**
   * The graph that is linear on each simplex, with a value for each site. A corner that encloses
   * the sites takes the middle of their range, so the graph stays in that range.
   */
  Graph interpolate(List<BigFraction> values) {
    BigFraction low = values.stream().reduce(Numbers::min).orElseThrow();
    BigFraction high = values.stream().reduce(Numbers::max).orElseThrow();
    List<BigFraction> all = new ArrayList<>(values);
    all.addAll(Collections.nCopies(sites.count() - values.size(), low.add(high).divide(2)));
    WholeNumbers heights = WholeNumbers.of(all, span);
    List<Affine> maps = cells.stream().map(cell -> mapOn(cell.sites(), heights)).toList();
    Branching cases = new Branching(Branching.Kind.CASES, arms, span, Optional.of(span));
    return new Graph(
        sites.dimension(),
        List.of(new Pick(0, maps, new Interval(Optional.of(low), Optional.of(high)))),
        List.of(cases),
        List.of(Affine.ofVariable(sites.dimension())));
  }

  /** The form that is 0 at a site and falls along a gradient, with the least whole numbers. */
  private Affine facet(BigInteger[] gradient, int site) {
    BigInteger common = Arrays.stream(gradient).reduce(BigInteger::gcd).orElseThrow();
    BigInteger[] normal =
        Arrays.stream(gradient).map(each -> each.divide(common)).toArray(BigInteger[]::new);
    BigInteger offset = dot(normal, site);
    BigInteger shared = offset.gcd(sites.scale());
    BigInteger factor = sites.scale().divide(shared).negate();
    return Affine.of(
        Arrays.stream(normal).map(each -> BigFraction.of(each.multiply(factor))).toList(),
        BigFraction.of(offset.divide(shared)));
  }

  private Affine mapOn(List<Integer> corners, WholeNumbers heights) {
    Budget.UNLIMITED.check();
    Frame frame = frame(corners);
    BigInteger[] slope = new BigInteger[sites.dimension()];
    Arrays.fill(slope, BigInteger.ZERO);
    for (int corner = 0; corner < corners.size(); corner++) {
      BigInteger height = heights.numerators().get(corners.get(corner));
      BigInteger[] gradient = frame.gradients[corner];
      Arrays.setAll(slope, axis -> slope[axis].add(height.multiply(gradient[axis])));
    }
    BigInteger denominator = frame.volume.multiply(heights.denominator());
    BigInteger atFirst = frame.volume.multiply(heights.numerators().get(corners.get(0)));
    return Affine.of(
        Arrays.stream(slope)
            .map(each -> BigFraction.of(each.multiply(sites.scale()), denominator))
            .toList(),
        BigFraction.of(atFirst.subtract(dot(slope, corners.get(0))), denominator));
  }

  private BigInteger dot(BigInteger[] vector, int site) {
    BigInteger sum = BigInteger.ZERO;
    for (int axis = 0; axis < vector.length; axis++) {
      sum = sum.add(vector[axis].multiply(sites.coordinate(site, axis)));
    }
    return sum;
  }

  private Frame frame(List<Integer> corners) {
    int n = sites.dimension();
    BigInteger[][] rows = new BigInteger[n][];
    for (int row = 0; row < n; row++) {
      rows[row] = sites.edge(corners.get(0), corners.get(row + 1), 2 * n);
      Arrays.fill(rows[row], n, 2 * n, BigInteger.ZERO);
      rows[row][n + row] = BigInteger.ONE;
    }
    BigInteger determinant = Determinants.solve(rows);
    BigInteger[][] gradients = new BigInteger[n + 1][n];
    for (int axis = 0; axis < n; axis++) {
      gradients[0][axis] = BigInteger.ZERO;
      for (int corner = 1; corner <= n; corner++) {
        BigInteger entry = rows[axis][n + corner - 1];
        gradients[corner][axis] = determinant.signum() > 0 ? entry : entry.negate();
        gradients[0][axis] = gradients[0][axis].subtract(gradients[corner][axis]);
      }
    }
    return new Frame(determinant.abs(), gradients);
  }

  /** |det E|, and that times the gradient of each corner's barycentric coordinate. */
  private static final class Frame {
    final BigInteger volume;
    final BigInteger[][] gradients;

    Frame(BigInteger volume, BigInteger[][] gradients) {
      this.volume = volume;
      this.gradients = gradients;
    }
  }
}
