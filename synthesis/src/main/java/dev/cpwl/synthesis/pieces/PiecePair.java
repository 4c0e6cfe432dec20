package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.geometry.LinearProgram;
import dev.cpwl.synthesis.geometry.Optimum;
import dev.cpwl.synthesis.geometry.Point;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Rows;
import dev.cpwl.synthesis.pieces.JumpFinder.LooseFacet;
import dev.cpwl.synthesis.pieces.JumpFinder.Suspect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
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

  /** Where a facet of the first piece meets the second, all along it or else about its middle. */
  Optional<Suspect> atContact(int index, FloatFacet facet, boolean along) {
    if (secondIndex < firstIndex) {
      return Optional.empty();
    }
    ToDoubleFunction<double[]> estimate =
        along || (first.isEndless() && second.isEndless())
            ? facet::maximum
            : form -> FloatFacet.valueAt(form, facet.middle());
    return suspect(estimate, facet.middle(), false, () -> contactJump(rowOf(first, index)));
  }

  /** Across the hairline between a facet and one that it lies along. */
  Optional<Suspect> alongFacet(int index, FloatFacet facet, int other) {
    Row a = rowOf(first, index);
    Row b = rowOf(second, other);
    double[] far = metric.estimateUnit(b);
    // Over a step of 1 across the hairline, a form changes by at most its norm.
    double width = Math.max(0, facet.maximum(far)) + FloatFacet.roundingAt(far, facet.middle());
    return suspect(
            form -> facet.maximum(form) + width * metric.estimateNorm(form),
            facet.middle(),
            true,
            () -> slabJump(a, b))
        .filter(suspect -> Double.isFinite(width) && !Rows.isOpposite(a, b));
  }

  /** Across the space between two pieces, given the loose facets of each. */
  List<Suspect> acrossGap(List<LooseFacet> own, List<LooseFacet> others) {
    List<LooseFacet> ours = towards(second, own);
    List<LooseFacet> theirs = towards(first, others);
    List<Supplier<Optional<Suspect>>> places = new ArrayList<>();
    boolean open = false;
    for (LooseFacet a : ours) {
      for (LooseFacet b : theirs) {
        open |= a.open() || b.open();
        if (a.open()
            || b.open()
            || (FacetGraph.areTwins(a.row(), b.row()) && !Rows.isOpposite(a.row(), b.row()))) {
          places.add(() -> inSlab(a, b));
        }
      }
    }
    if (open) {
      places.add(this::atClosestPoints);
    }
    return places.isEmpty() || first.laws().equals(second.laws()) || sketch(limit()).seemsEmpty()
        ? List.of()
        : places.stream().flatMap(place -> place.get().stream()).toList();
  }

  /** The facets that have a piece's centre beyond them, as one at the closest point does. */
  private static List<LooseFacet> towards(Piece piece, List<LooseFacet> facets) {
    double[] centre = piece.shape().estimateCentre();
    return facets.stream().filter(facet -> FloatFacet.valueAt(facet.unit(), centre) > 0).toList();
  }

  private Optional<Suspect> inSlab(LooseFacet a, LooseFacet b) {
    double[] gap = FloatFacet.sum(a.unit(), 1, b.unit());
    double tip = metric.estimateNorm(gap);
    if (!(tip < 1) || Rows.isOpposite(a.row(), b.row())) {
      return Optional.empty();
    }
    double[] pastTip = FloatFacet.sum(gap, -2, gap);
    pastTip[n] += tip;
    FloatPolyhedron slab =
        new FloatPolyhedron(
            Stream.of(estimatePrism(first, a), estimatePrism(second, b), Stream.of(pastTip))
                .flatMap(rows -> rows)
                .toArray(double[][]::new),
            n);
    double[] centre = slab.centre();
    boolean narrow =
        !slab.seemsEmpty()
            && (FacetGraph.areTwins(a.row(), b.row())
                || FloatFacet.maximum(slab, gap)
                    <= limit() + FloatFacet.roundingAt(a.unit(), centre));
    return narrow
        ? suspect(
            form -> FloatFacet.maximum(slab, form), centre, true, () -> slabJump(a.row(), b.row()))
        : Optional.empty();
  }

  private Stream<double[]> estimatePrism(Piece piece, LooseFacet facet) {
    double[] unit = facet.unit();
    return piece.shape().walls().stream()
        .map(
            row -> {
              double[] form = row.approximate();
              return row.equals(facet.row())
                  ? FloatFacet.sum(form, -2, form)
                  : FloatFacet.sum(form, -metric.cosine(form, unit), unit);
            });
  }

  private Optional<Suspect> atClosestPoints() {
    FloatPolyhedron both = sketch(0);
    double[] meeting = both.centre();
    if (both.isSolid()
        || (both.seemsEmpty()
            && othersNear(Box.at(meeting)).anyMatch(third -> seemsToHold(third, meeting)))) {
      return Optional.empty();
    }
    // Pieces that seem to touch may be a hair apart, and so are closest where they seem to.
    FloatPolyhedron place = both.seemsEmpty() ? sketch(limit()) : both;
    return suspect(form -> FloatFacet.maximum(place, form), meeting, true, this::closestJump);
  }

  private static boolean seemsToHold(Piece piece, double[] point) {
    return piece.shape().walls().stream()
        .allMatch(row -> row.estimateAt(point) <= FloatFacet.roundingAt(row.approximate(), point));
  }

  /** The half-spaces of both pieces, each moved out by a distance. */
  private FloatPolyhedron sketch(double distance) {
    return new FloatPolyhedron(
        Stream.concat(first.shape().walls().stream(), second.shape().walls().stream())
            .map(
                row -> {
                  double[] form = row.approximate();
                  form[n] -= distance / 2 * metric.estimateNorm(form);
                  return form;
                })
            .toArray(double[][]::new),
        n);
  }

  /** A suspect, unless the maps' difference is estimated to be clearly within the tolerance. */
  private Optional<Suspect> suspect(
      ToDoubleFunction<double[]> maximum,
      double[] near,
      boolean inCrack,
      Supplier<Optional<Jump>> confirm) {
    double size = 0;
    double rounding = 0;
    for (int output = 0; output < first.rows().size(); output++) {
      double[] a = first.row(output).approximate();
      double[] b = second.row(output).approximate();
      size = Math.max(size, maximum.applyAsDouble(FloatFacet.sum(a, -1, b)));
      size = Math.max(size, maximum.applyAsDouble(FloatFacet.sum(b, -1, a)));
      rounding += FloatFacet.roundingAt(a, near) + FloatFacet.roundingAt(b, near);
    }
    return size + rounding < cases.tolerance() || first.laws().equals(second.laws())
        ? Optional.empty()
        : Optional.of(new Suspect(size, inCrack, confirm));
  }

  private Optional<Jump> contactJump(Row facet) {
    return second
        .closure()
        .solidCutBy(List.of(facet.negate()))
        .flatMap(beyond -> beyond.cutBy(first.shape().walls()))
        .flatMap(
            where ->
                jumpOn(
                    where,
                    torn ->
                        Optional.of(where).filter(any -> !isHidden(secondIndex, torn.inner()))));
  }

  private Optional<Jump> slabJump(Row a, Row b) {
    Affine gap = distanceFrom(a).plus(distanceFrom(b));
    BigFraction tip = metric.norm(gap);
    boolean twins = FacetGraph.areTwins(a, b);
    List<HalfSpace> narrow =
        List.of(
            atMost(distanceFrom(a), BigFraction.ONE, false),
            atMost(distanceFrom(b), BigFraction.ONE, false),
            atMost(gap.negate(), twins ? BigFraction.ZERO : tip.negate(), true));
    HalfSpace within = atMost(gap, BigFraction.of(limit()), limit() == 1);
    return cases
        .domain()
        .unlisted()
        .cutBy(Stream.concat(prism(first, a).stream(), prism(second, b).stream()).toList())
        .filter(slab -> twins || slab.cut(within.complement()).isEmpty())
        .flatMap(slab -> slab.cut(within))
        .flatMap(slab -> slab.cut(narrow))
        .flatMap(crack -> jumpOn(crack, torn -> uncoveredPartOf(torn)));
  }

  /** A part of a set that is a crack between these two pieces. Other pieces may plug the rest. */
  private Optional<Polyhedron> uncoveredPartOf(Polyhedron set) {
    if (isBetween(set.inner())) {
      return Optional.of(set);
    }
    List<Polyhedron> plugs = othersNear(set.box()).map(Piece::shape).toList();
    return Subtraction.of(set, plugs, false, budget).stream()
        .filter(part -> isBetween(part.inner()))
        .findFirst();
  }

  private Optional<Jump> closestJump() {
    return first.meet(second).isPresent()
        ? Optional.empty()
        : halfway()
            .filter(this::isBetween)
            .map(this::shapeOf)
            .flatMap(point -> jumpOn(point, Optional::of));
  }

  /**
   * The largest jump on a set.
   *
   * @param place from the part where an output differs by over the tolerance, gives the set on
   *     which to measure the jump, if it counts
   */
  private Optional<Jump> jumpOn(Polyhedron set, Function<Polyhedron, Optional<Polyhedron>> place) {
    BigFraction tolerance = cases.problem().tolerance();
    List<Jump> jumps = new ArrayList<>();
    for (int i = 0; i < first.rows().size(); i++) {
      int output = i;
      Row difference = first.row(output).minus(second.row(output));
      for (Row rise : List.of(difference, difference.negate())) {
        set.cut(new HalfSpace(rise.negate().plus(tolerance), true))
            .flatMap(place)
            .flatMap(where -> Jump.on(where, first, second, output, tolerance))
            .ifPresent(jumps::add);
      }
    }
    return jumps.stream().max(Jump.BY_SIZE);
  }

  /** Whether a point is outside both pieces, within the limit, and no third piece is nearer. */
  private boolean isBetween(Point point) {
    Optional<Nearest> one = Nearest.of(first, point, metric);
    Optional<Nearest> other = Nearest.of(second, point, metric);
    if (one.isEmpty()
        || other.isEmpty()
        || isHidden(firstIndex, one.get().along(BigFraction.ONE))
        || isHidden(secondIndex, other.get().along(BigFraction.ONE))) {
      return false;
    }
    BigFraction farther = Numbers.max(one.get().square(), other.get().square());
    return othersNear(metric.around(point.box()))
        .filter(third -> metric.mayReach(point, third.shape()))
        .flatMap(third -> Nearest.of(third, point, metric).stream())
        .noneMatch(third -> third.square().compareTo(farther) < 0);
  }

  /** Whether a third piece that comes before a given one holds a point. */
  private boolean isHidden(int piece, Point point) {
    return Arrays.stream(cases.graph().near(point.box()))
        .filter(other -> other < piece && other != firstIndex && other != secondIndex)
        .anyMatch(other -> cases.pieces().get(other).closure().contains(point));
  }

  private Stream<Piece> othersNear(Box box) {
    return Arrays.stream(cases.graph().near(box))
        .filter(other -> other != firstIndex && other != secondIndex)
        .mapToObj(cases.pieces()::get)
        .filter(piece -> piece.shape().isSolid());
  }

  /** The middle of the shortest step between the pieces, if that is within the limit. */
  private Optional<Point> halfway() {
    List<Affine> rows = new ArrayList<>();
    Affine length = Affine.ofVariable(2 * n);
    first.shape().walls().forEach(row -> rows.add(row.toAffine()));
    IntFunction<Affine> end =
        i -> Affine.ofVariable(i).plus(Affine.ofVariable(n + i).times(metric.widths().get(i)));
    second.shape().walls().forEach(row -> rows.add(row.toAffine().substitute(end)));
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
    return Nearest.of(second, Point.of(found.point().coordinates().subList(0, n)), metric)
        .flatMap(there -> Nearest.of(first, there.along(BigFraction.ONE), metric))
        .filter(back -> back.square().compareTo(BigFraction.of(limit() * limit())) < 0)
        .map(back -> back.along(BigFraction.of(1, 2)));
  }

  /** The rows around the points that lie straight in front of a facet. */
  private List<Row> prism(Piece piece, Row facet) {
    Affine normal = facet.toAffine();
    BigFraction square = metric.dot(normal, normal);
    return piece.shape().walls().stream()
        .map(Row::toAffine)
        .map(
            row ->
                row.equals(normal)
                    ? row.negate()
                    : row.minus(normal.times(metric.dot(row, normal).divide(square))))
        .map(row -> Row.of(row, n))
        .toList();
  }

  private int limit() {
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
                .mapToObj(i -> Interval.of(x.get(i), x.get(i)).wallsOf(Affine.ofVariable(i)))
                .flatMap(List::stream)
                .map(row -> Row.of(row, n))
                .toList())
        .orElseThrow();
  }

  private static Row rowOf(Piece piece, int facet) {
    return piece.shape().walls().get(facet);
  }
}
