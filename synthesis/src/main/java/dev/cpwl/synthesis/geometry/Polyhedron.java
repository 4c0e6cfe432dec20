package dev.cpwl.synthesis.geometry;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.ir.Interval;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable intersection of open and closed half-spaces. It may be unbounded, thin, flat or
 * empty. Every answer is exact or a rigorous bound, unless its name says that it is an estimate.
 * Questions about the values of forms are about the closure.
 *
 * <p>While its vertices and rays are few they are listed, and answer everything by dot products.
 * Past that, each question is a linear program.
 */
public abstract sealed class Polyhedron permits VertexPolyhedron, HalfSpacePolyhedron {

  /** Up to this dimension, vertices cost less than linear programs even for a few cuts. */
  private static final int MAX_ALWAYS_LISTED_DIMENSION = 3;

  final int dimension;
  final List<HalfSpace> halfSpaces;
  private final boolean fullDimensional;
  private volatile @Nullable Box box;

  Polyhedron(int dimension, List<HalfSpace> halfSpaces, boolean fullDimensional) {
    this.dimension = dimension;
    this.halfSpaces = halfSpaces;
    this.fullDimensional = fullDimensional;
  }

  /** All of R^n. */
  public static Polyhedron space(int dimension) {
    return new VertexPolyhedron(DoubleDescription.space(dimension));
  }

  /** The points of one of the checker's cells, if it has any. */
  public static Optional<Polyhedron> of(Cell cell) {
    return space(cell.dimension()).cut(cell.halfSpaces());
  }

  public final int dimension() {
    return dimension;
  }

  /** Whether it has an interior. */
  public final boolean isFullDimensional() {
    return fullDimensional;
  }

  /** The part in some more half-spaces, if there is one. */
  public final Optional<Polyhedron> cut(List<HalfSpace> more) {
    return cut(more.stream().map(HalfSpace::withoutOffset).toList(), FlatParts.WANTED);
  }

  /** The same for half-spaces with no offset. A flat part may be left out, unless it is wanted. */
  abstract Optional<Polyhedron> cut(List<HalfSpace> more, FlatParts flats);

  public final Optional<Polyhedron> cut(HalfSpace halfSpace) {
    return cut(List.of(halfSpace));
  }

  /** The part in some more half-spaces, if that has an interior. */
  public final Optional<Polyhedron> fullDimensionalCut(List<HalfSpace> more) {
    return fullDimensional
        ? cut(more.stream().map(HalfSpace::withoutOffset).toList(), FlatParts.IGNORED)
            .filter(Polyhedron::isFullDimensional)
        : Optional.empty();
  }

  public final Optional<Polyhedron> fullDimensionalCutBy(List<Row> rows) {
    return fullDimensionalCut(rows.stream().map(HalfSpace::of).toList());
  }

  /** The same set held by its half-spaces, which is cheaper if only a few cuts are to follow. */
  public final Polyhedron unlisted() {
    return isEnumerated() && dimension > MAX_ALWAYS_LISTED_DIMENSION
        ? HalfSpacePolyhedron.copyOf(this)
        : this;
  }

  /** The part where some rows are all at most 0, if there is one. */
  public final Optional<Polyhedron> cutBy(List<Row> rows) {
    return cut(rows.stream().map(HalfSpace::of).toList());
  }

  /** The set with its boundary. */
  public final Polyhedron closure() {
    boolean closed = halfSpaces.stream().noneMatch(HalfSpace::strict);
    return closed ? this : space(dimension).cutBy(facets()).orElseThrow();
  }

  /** Half-spaces whose intersection this is. Some may be redundant. */
  public final List<HalfSpace> halfSpaces() {
    return halfSpaces;
  }

  /**
   * Rows that are all at most 0 just on the closure; only the facets, where vertices are listed.
   */
  public abstract List<Row> facets();

  /** A box that holds it. */
  public final Box box() {
    Box known = box;
    if (known == null) {
      known = findBox();
      box = known;
    }
    return known;
  }

  abstract Box findBox();

  /** A point of the relative interior. */
  public abstract Point inner();

  /** A point near the middle. */
  public abstract double[] estimateCentre();

  /**
   * A point near the middle of the face on one of its {@link #facets}, if there seems to be one.
   */
  public abstract Optional<double[]> estimateCentreOf(Row boundary);

  /** The largest value of a form. */
  public abstract Optimum maximize(Row objective);

  /** The least and largest values of a form. */
  public final Interval range(Row row) {
    return new Interval(largest(row.negate()).map(BigFraction::negate), largest(row));
  }

  private Optional<BigFraction> largest(Row row) {
    return maximize(row) instanceof Optimum.Attained largest
        ? Optional.of(largest.value())
        : Optional.empty();
  }

  /** Whether {@code a - b <= slack} everywhere, once the box has not shown it. */
  abstract boolean decideAtMost(Row a, Row b, Slack slack);

  /** Whether {@code a - b <= slack} everywhere. */
  public final boolean isAtMost(Row a, Row b, Slack slack) {
    return box().ceiling(a, b) <= slack.below() || decideAtMost(a, b, slack);
  }

  /** Whether doubles alone show a row to be below 0 everywhere. */
  public boolean isClearlyInside(Row boundary) {
    return box().ceiling(boundary, Row.zero(dimension)) < 0;
  }

  /** Whether a row is at least 0 everywhere, if that takes no exact linear program to see. */
  public boolean isClearlyBeyond(Row boundary) {
    return isBeyond(boundary);
  }

  /** Whether a row is at least 0 everywhere. */
  public final boolean isBeyond(Row boundary) {
    return isAtMost(Row.zero(dimension), boundary, Slack.NONE);
  }

  /** About how many numbers a cut of it works through, for limits that are the same everywhere. */
  public abstract long effort();

  /** Whether questions cost dot products rather than linear programs. */
  public final boolean isEnumerated() {
    return this instanceof VertexPolyhedron;
  }

  /** The vertices within 4 parts in 2^53, if they are listed and there is no ray. */
  public abstract Optional<double[][]> estimateVertices();

  public final boolean contains(Point point) {
    return point.isIn(halfSpaces);
  }

  /** A point of the set with as few digits as rounding the inner point can give, for messages. */
  public final Point plainPoint() {
    Point inner = inner();
    return inner
        .roundings()
        .filter(
            point ->
                halfSpaces.stream().allMatch(h -> point.signOf(h.row()) == inner.signOf(h.row())))
        .findFirst()
        .orElse(inner);
  }
}
