package dev.cpwl.parser.tables;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Span;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The distinct points of a {@code scattered}, numbered in lexicographic order, with exact tests of
 * their positions. All coordinates are multiplied by one number, which makes them whole and leaves
 * spheres spheres. {@link SliverRemoval} may add more points after them, and give each a weight.
 */
final class Sites {
  private final List<Axis> axes;
  private final int dimension;
  private final WholeNumbers coordinates;

  /** The first row that gives each site. */
  private final int[] rowOf;

  private final int[] siteOf;
  private final List<BigInteger[]> added;

  /** How far below the paraboloid |x|² each point is lifted. */
  private final List<BigInteger> weights;

  /** The axes have a row each for the same points. */
  Sites(List<Axis> axes) {
    this.axes = axes;
    dimension = axes.size();
    coordinates =
        WholeNumbers.of(
            axes.stream().flatMap(axis -> axis.coordinates().numbers().stream()).toList(), span());
    siteOf = new int[axes.get(0).coordinates().size()];
    List<Integer> firstRows = new ArrayList<>();
    for (int row : IntStream.range(0, siteOf.length).boxed().sorted(this::compareRows).toList()) {
      if (firstRows.isEmpty() || compareRows(row, firstRows.get(firstRows.size() - 1)) != 0) {
        firstRows.add(row);
      }
      siteOf[row] = firstRows.size() - 1;
    }
    rowOf = firstRows.stream().mapToInt(row -> row).toArray();
    added = List.of();
    weights = Collections.nCopies(rowOf.length, BigInteger.ZERO);
  }

  private Sites(Sites given, List<BigInteger[]> added, List<BigInteger> weights) {
    axes = given.axes;
    dimension = given.dimension;
    coordinates = given.coordinates;
    rowOf = given.rowOf;
    siteOf = given.siteOf;
    this.added = added;
    this.weights = weights;
  }

  /** The table's sites and then some points, with no weights. */
  Sites and(List<BigInteger[]> more) {
    return new Sites(this, more, Collections.nCopies(rowOf.length + more.size(), BigInteger.ZERO));
  }

  /** The same points, with a weight for each. */
  Sites weighted(BigInteger[] each) {
    return new Sites(this, added, List.of(each));
  }

  private int compareRows(int a, int b) {
    int order = 0;
    for (int axis = 0; axis < dimension && order == 0; axis++) {
      order = ofRow(a, axis).compareTo(ofRow(b, axis));
    }
    return order;
  }

  private BigInteger ofRow(int row, int axis) {
    return coordinates.numerators().get(axis * siteOf.length + row);
  }

  int dimension() {
    return dimension;
  }

  int count() {
    return rowOf.length + added.size();
  }

  Span span() {
    return axes.get(0).coordinates().span();
  }

  /** What the coordinates were multiplied by. */
  BigInteger scale() {
    return coordinates.denominator();
  }

  BigInteger coordinate(int site, int axis) {
    return site < rowOf.length ? ofRow(rowOf[site], axis) : added.get(site - rowOf.length)[axis];
  }

  /** Each site's value, from each row's. A site that is given twice must have one value. */
  List<BigFraction> valuesOf(Series values) {
    for (int row = 0; row < siteOf.length; row++) {
      int first = rowOf[siteOf[row]];
      if (!values.get(row).equals(values.get(first))) {
        throw new CpwlException(
            Diagnostic.error(
                    Code.SCATTERED,
                    values.span(),
                    "the site "
                        + Axis.describe(axes, axis -> axes.get(axis).coordinates().get(first))
                        + " has two values, "
                        + Numbers.format(values.get(first))
                        + " and "
                        + Numbers.format(values.get(row))
                        + ", in "
                        + values.rows().of(first, "and", row))
                .withRemedy("keep one of the rows, or replace both by their mean"));
      }
    }
    return Arrays.stream(rowOf).mapToObj(values::get).toList();
  }

  /** The corners of a simplex that is not flat. It is an error if there is none. */
  int[] spanningSimplex() {
    List<Integer> corners = new ArrayList<>(List.of(0));
    List<Affine> basis = new ArrayList<>();
    for (int site = 1; site < count() && basis.size() < dimension; site++) {
      Budget.UNLIMITED.check();
      Affine rest =
          Affine.of(
              Arrays.stream(edge(0, site, dimension)).map(BigFraction::of).toList(),
              BigFraction.ZERO);
      for (Affine known : basis) {
        rest = rest.minus(known.times(rest.weightOf(known.variable(0)).divide(known.weight(0))));
      }
      if (!rest.isConstant()) {
        basis.add(rest);
        corners.add(site);
      }
    }
    if (basis.size() < dimension) {
      throw flat(basis.size());
    }
    return corners.stream().mapToInt(site -> site).toArray();
  }

  private CpwlException flat(int rank) {
    String where =
        switch (rank) {
          case 0 -> "at one point";
          case 1 -> "on one line";
          case 2 -> "in one plane";
          default -> "in a flat of " + rank + " dimensions";
        };
    String rows = axes.get(0).coordinates().rows().of(0, "to", siteOf.length - 1);
    return new CpwlException(
        Diagnostic.error(
                Code.SCATTERED,
                span(),
                "the sites span no " + (dimension == 2 ? "area" : "volume") + ": all lie " + where)
            .withNote("they are " + rows)
            .withRemedy("add a site that does not, or use a table with fewer inputs"));
  }

  /** The vector from one site to another, in an array of some length. */
  BigInteger[] edge(int from, int to, int length) {
    BigInteger[] edge = new BigInteger[length];
    for (int axis = 0; axis < dimension; axis++) {
      edge[axis] = coordinate(to, axis).subtract(coordinate(from, axis));
    }
    return edge;
  }

  BigInteger squareDistance(int from, int to) {
    return squareLength(edge(from, to, dimension));
  }

  private BigInteger squareLength(BigInteger[] vector) {
    BigInteger sum = BigInteger.ZERO;
    for (int axis = 0; axis < dimension; axis++) {
      sum = sum.add(vector[axis].multiply(vector[axis]));
    }
    return sum;
  }

  /** The determinant of a simplex's edges, which is n! times its volume. */
  BigInteger signedVolume(List<Integer> corners) {
    BigInteger[][] edges = new BigInteger[dimension][];
    Arrays.setAll(edges, row -> edge(corners.get(0), corners.get(row + 1), dimension));
    return Determinants.solve(edges);
  }

  /**
   * The power of a site to a simplex's sphere, less its fraction: the squared distance from the
   * centre minus the squared radius.
   */
  BigInteger power(List<Integer> corners, int site) {
    int[] simplex = corners.stream().mapToInt(corner -> corner).toArray();
    BigInteger ratio = Determinants.solve(lifted(simplex, site)).divide(signedVolume(corners));
    return dimension % 2 == 0 ? ratio.negate() : ratio;
  }

  /** The vectors from a lifted site to a simplex's lifted corners, up to a shear. */
  private BigInteger[][] lifted(int[] corners, int site) {
    BigInteger[][] lifted = new BigInteger[dimension + 1][];
    for (int corner = 0; corner <= dimension; corner++) {
      BigInteger[] row = edge(site, corners[corner], dimension + 1);
      row[dimension] =
          squareLength(row).add(weights.get(site).subtract(weights.get(corners[corner])));
      lifted[corner] = row;
    }
    return lifted;
  }

  /** The sign of a simplex's volume once a site has taken the place of one corner. */
  int orientation(int[] corners, int corner, int site) {
    int[] moved = corners.clone();
    moved[corner] = site;
    BigInteger[][] edges = new BigInteger[dimension][];
    Arrays.setAll(edges, row -> edge(moved[0], moved[row + 1], dimension));
    return Determinants.sign(edges);
  }

  /**
   * Whether a site is inside the sphere of a simplex of positive orientation: whether, lifted to
   * the height |x|² less its weight, it is below the plane of the lifted corners.
   *
   * <p>A tie is broken as if each site were lowered a little, and by far more than any earlier
   * site. The last site whose height matters then decides.
   */
  boolean inSphere(int[] corners, int site) {
    int sign = Determinants.sign(lifted(corners, site));
    if (sign != 0) {
      return (sign > 0) == (dimension % 2 == 0);
    }
    int last = site;
    boolean inside = true;
    for (int corner = 0; corner <= dimension; corner++) {
      int weight = corners[corner] > last ? orientation(corners, corner, site) : 0;
      if (weight != 0) {
        last = corners[corner];
        inside = weight < 0;
      }
    }
    return inside;
  }
}
