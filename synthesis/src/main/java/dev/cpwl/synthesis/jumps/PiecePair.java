package dev.cpwl.synthesis.jumps;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.domain.Metric;
import dev.cpwl.synthesis.domain.NearestPoint;
import dev.cpwl.synthesis.geometry.FlatParts;
import dev.cpwl.synthesis.geometry.LinearProgram;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.pieces.FacetGraph;
import dev.cpwl.synthesis.pieces.ListedCases;
import dev.cpwl.synthesis.pieces.Piece;
import dev.cpwl.synthesis.pieces.Subtraction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The places where two pieces must agree within the tolerance. Distances are in crack widths, and
 * the <em>limit</em> is 1 between the cases of a partial function and 2 across a gap.
 *
 * <ul>
 *   <li>Where a facet of the earlier piece meets the later one.
 *   <li>Between two facets that are within the limit all along the stretch where they are in front
 *       of each other. So a notch that opens wider is no crack. Nor is its tip, within 1 of where
 *       the hyperplanes meet, since there even a continuous function's maps may differ by any
 *       amount. Neither exception applies to one hyperplane that was written twice.
 *   <li>Halfway between their closest points, if those are distinct and within the limit.
 * </ul>
 *
 * <p>A point of a crack counts only if these are the two pieces nearest to it, so a thin piece
 * between them parts them. None counts where an earlier piece hides one of the two.
 */
final class PiecePair {
  private final ListedCases cases;
  private final Metric metric;
  private final boolean gaps;
  private final int firstIndex;
  private final int secondIndex;
  private final Piece first;
  private final Piece second;
  private final int n;
  private final Budget budget;

  PiecePair(ListedCases cases, Metric metric, boolean gaps, int first, int second, Budget budget) {
    this.cases = cases;
    this.metric = metric;
    this.gaps = gaps;
    this.firstIndex = first;
    this.secondIndex = second;
    this.first = cases.pieces().get(first);
    this.second = cases.pieces().get(second);
    this.n = cases.problem().dimension();
    this.budget = budget;
  }

  Piece first() {
    return first;
  }

  Piece second() {
    return second;
  }

  /** Whether the second piece is listed after the first, and so may be hidden by it. */
  boolean isInOrder() {
    return firstIndex < secondIndex;
  }

  /** The jump where the second piece shows through between a facet of the first and its twin. */
  Optional<Jump> hairlineJump(Row facet, Row twin) {
    return second
        .shape()
        .unlisted()
        .fullDimensionalCutBy(List.of(facet.negate(), twin.negate()))
        .flatMap(hairline -> contactJump(facet, second.over(hairline)));
  }

  /** The jump where a facet of the first piece meets the second. */
  Optional<Jump> contactJump(Row facet) {
    return contactJump(facet, second);
  }

  private Optional<Jump> contactJump(Row facet, Piece part) {
    return part.closure()
        .fullDimensionalCutBy(List.of(facet.negate()))
        .flatMap(beyond -> beyond.cutBy(first.shape().facets()))
        .flatMap(
            where ->
                jumpOn(
                    where,
                    part,
                    torn -> Optional.of(torn).filter(any -> !isHidden(secondIndex, torn.inner()))));
  }

  /** The jump in the slab between a facet of each piece. */
  Optional<Jump> slabJump(Row a, Row b) {
    if (metric.norm(a.toAffine()).multiply(metric.norm(b.toAffine())).signum() == 0) {
      return Optional.empty();
    }
    Affine gap = distanceFrom(a).plus(distanceFrom(b));
    BigFraction tip = metric.norm(gap);
    boolean twins = tip.doubleValue() <= FacetGraph.TWINS;
    List<HalfSpace> narrow =
        List.of(
            atMost(distanceFrom(a), BigFraction.ONE, false),
            atMost(distanceFrom(b), BigFraction.ONE, false),
            atMost(gap.negate(), twins ? BigFraction.ZERO : tip.negate(), true));
    Row offMiddle = Row.of(distanceFrom(a).minus(distanceFrom(b)), n);
    HalfSpace within = atMost(gap, BigFraction.of(limit()), limit() == 1);
    return cases
        .domain()
        .unlisted()
        .cutBy(Stream.concat(prism(first, a).stream(), prism(second, b).stream()).toList())
        .filter(slab -> twins || slab.cut(within.complement()).isEmpty())
        .flatMap(slab -> slab.cut(within))
        .flatMap(slab -> slab.cut(narrow))
        .flatMap(
            crack ->
                jumpOn(
                    crack,
                    second,
                    torn -> uncoveredPartOf(torn).or(() -> middleOf(torn, offMiddle))));
  }

  /**
   * The part of a crack that is as far from one piece as from the other, if it counts. Anywhere
   * else, a neighbour of the nearer piece may be nearer than the farther one.
   */
  private Optional<Polyhedron> middleOf(Polyhedron crack, Row offMiddle) {
    return crack
        .cutBy(List.of(offMiddle, offMiddle.negate()))
        .filter(middle -> isBetween(middle.inner()));
  }

  /** A part of a set that is a crack between these two pieces. Other pieces may plug the rest. */
  private Optional<Polyhedron> uncoveredPartOf(Polyhedron set) {
    if (isBetween(set.inner())) {
      return Optional.of(set);
    }
    List<Polyhedron> plugs = othersNear(set.box()).map(Piece::shape).toList();
    return Subtraction.of(set, plugs, FlatParts.IGNORED, budget).stream()
        .filter(part -> isBetween(part.inner()))
        .findFirst();
  }

  /** The jump halfway between the closest points. */
  Optional<Jump> closestJump() {
    return first.meet(second).isPresent()
        ? Optional.empty()
        : halfway()
            .filter(this::isBetween)
            .map(this::shapeOf)
            .flatMap(point -> jumpOn(point, second, Optional::of));
  }

  /**
   * The largest jump on a set between the first piece and the second, or a part of that.
   *
   * @param counting gives a part of a set whose inner point counts, if there is one
   */
  private Optional<Jump> jumpOn(
      Polyhedron set, Piece other, Function<Polyhedron, Optional<Polyhedron>> counting) {
    BigFraction tolerance = cases.problem().tolerance();
    List<Jump> jumps = new ArrayList<>();
    for (int i = 0; i < first.rows().size(); i++) {
      int output = i;
      Function<Polyhedron, Optional<Jump>> measure =
          where -> Jump.on(where, first, other, output, tolerance);
      Row difference = first.row(output).minus(second.row(output));
      for (Row rise : List.of(difference, difference.negate())) {
        set.cut(new HalfSpace(rise.negate().plus(tolerance), true))
            .flatMap(counting)
            .flatMap(
                torn ->
                    measure
                        .apply(torn)
                        .filter(jump -> !isOverruled(jump))
                        .or(() -> measure.apply(shapeOf(torn.inner()))))
            .ifPresent(jumps::add);
      }
    }
    return jumps.stream().max(Jump.BY_SIZE);
  }

  /** Whether a jump is largest inside a third piece, which gives neither of its two values. */
  private boolean isOverruled(Jump jump) {
    Point point = jump.point();
    Predicate<Piece> holds =
        third -> third.shape().facets().stream().allMatch(row -> point.signOf(row) < 0);
    return othersNear(point.box())
        .filter(holds)
        .map(third -> third.row(jump.output()))
        .anyMatch(
            third ->
                Stream.of(first, second)
                    .map(own -> point.valueOf(third.minus(own.row(jump.output()))).abs())
                    .allMatch(difference -> difference.compareTo(cases.problem().tolerance()) > 0));
  }

  /** Whether these are the two pieces nearest to a point, and neither is hidden there. */
  private boolean isBetween(Point point) {
    Optional<NearestPoint> one = NearestPoint.of(first.shape(), point, metric);
    Optional<NearestPoint> other = NearestPoint.of(second.shape(), point, metric);
    if (one.isEmpty()
        || other.isEmpty()
        || isHidden(firstIndex, one.get().along(BigFraction.ONE))
        || isHidden(secondIndex, other.get().along(BigFraction.ONE))) {
      return false;
    }
    BigFraction farther = Numbers.max(one.get().square(), other.get().square());
    return othersNear(metric.around(point.box()))
        .filter(third -> metric.mayReach(point, third.shape()))
        .flatMap(third -> NearestPoint.of(third.shape(), point, metric).stream())
        .noneMatch(third -> third.square().compareTo(farther) < 0);
  }

  /** Whether a third piece that comes before a given one holds a point. */
  private boolean isHidden(int piece, Point point) {
    return Arrays.stream(cases.graph().near(point.box()))
        .filter(other -> other < piece && other != firstIndex && other != secondIndex)
        .anyMatch(other -> cases.pieces().get(other).closure().contains(point));
  }

  /** The other full-dimensional pieces whose boxes meet a box. */
  Stream<Piece> othersNear(Box box) {
    return Arrays.stream(cases.graph().near(box))
        .filter(other -> other != firstIndex && other != secondIndex)
        .mapToObj(cases.pieces()::get)
        .filter(piece -> piece.shape().isFullDimensional());
  }

  /** The middle of the shortest step between the pieces, if that is within the limit. */
  private Optional<Point> halfway() {
    List<Affine> rows = new ArrayList<>();
    Affine length = Affine.ofVariable(2 * n);
    first.shape().facets().forEach(row -> rows.add(row.toAffine()));
    IntFunction<Affine> end =
        i -> Affine.ofVariable(i).plus(Affine.ofVariable(n + i).times(metric.widths().get(i)));
    second.shape().facets().forEach(row -> rows.add(row.toAffine().substitute(end)));
    for (int i = 0; i < n; i++) {
      rows.add(Affine.ofVariable(n + i).minus(length));
      rows.add(Affine.ofVariable(n + i).plus(length).negate());
    }
    Optimum shortest =
        LinearProgram.maximize(
                Row.of(length.negate(), 2 * n + 1),
                rows.stream().map(row -> Row.of(row, 2 * n + 1)).toList())
            .optimum();
    if (!(shortest instanceof Optimum.Attained found)) {
      return Optional.empty();
    }
    // That step is the shortest by its longest axis, so it is straightened by two projections.
    return NearestPoint.of(
            second.shape(), Point.of(found.point().coordinates().subList(0, n)), metric)
        .flatMap(there -> NearestPoint.of(first.shape(), there.along(BigFraction.ONE), metric))
        .filter(back -> back.square().compareTo(BigFraction.of(limit() * limit())) < 0)
        .map(back -> back.along(BigFraction.of(1, 2)));
  }

  /** The rows around the points that lie straight in front of a facet. */
  private List<Row> prism(Piece piece, Row facet) {
    Affine normal = facet.toAffine();
    BigFraction square = metric.dot(normal, normal);
    return piece.shape().facets().stream()
        .map(Row::toAffine)
        .map(
            row ->
                row.equals(normal)
                    ? row.negate()
                    : row.minus(normal.times(metric.dot(row, normal).divide(square))))
        .map(row -> Row.of(row, n))
        .toList();
  }

  int limit() {
    return gaps && !areArmsOfPartial() ? 2 : 1;
  }

  private boolean areArmsOfPartial() {
    List<Branching> branchings = cases.problem().graph().branchings();
    return first.choices().stream()
        .anyMatch(
            choice ->
                branchings.get(choice.branching()).isPartial()
                    && !second.choices().contains(choice));
  }

  private Affine distanceFrom(Row facet) {
    return facet.toAffine().times(metric.norm(facet.toAffine()).reciprocal());
  }

  private HalfSpace atMost(Affine form, BigFraction bound, boolean strict) {
    return new HalfSpace(Row.of(form.plus(bound.negate()), n), strict);
  }

  private Polyhedron shapeOf(Point point) {
    List<BigFraction> x = point.coordinates();
    return Polyhedron.space(n)
        .cutBy(
            IntStream.range(0, n)
                .mapToObj(i -> Interval.of(x.get(i), x.get(i)).halfSpacesOf(Affine.ofVariable(i)))
                .flatMap(List::stream)
                .map(row -> Row.of(row, n))
                .toList())
        .orElseThrow();
  }
}
