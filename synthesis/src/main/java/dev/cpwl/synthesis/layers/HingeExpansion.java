package dev.cpwl.synthesis.layers;

import dev.cpwl.check.Ranges;
import dev.cpwl.check.layers.ReluClaim;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Polyline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The hinge expansion of a polyline on an interval: the affine map of one segment plus a ReLU for
 * each kink.
 *
 * <p>A kink at x_i where the slope grows by c_i adds c_i relu(x - x_i) if it is right of that
 * segment, the <em>pivot</em>, and c_i relu(x_i - x) if it is left. Any pivot is exact. In doubles
 * the active terms cancel, and leave an error in proportion to the sum of their sizes, so the pivot
 * is chosen to keep that sum small. A level pivot is preferred, because it has no slope to carry,
 * unless it lies beyond a kink so far out that its term would absorb the typical values.
 */
final class HingeExpansion {
  /** How many times less accurate a level pivot may be than the best one. */
  private static final double LEVEL_ALLOWANCE = 16;

  /** The same for the first segment: curves on one grid share neurons if they face one way. */
  private static final double FIRST_ALLOWANCE = 8;

  /** How many times larger the terms may be one span beyond a level end than within the span. */
  private static final double OUTSIDE_ALLOWANCE = 256;

  private final Polyline line;
  private final DoubleInterval range;

  /** The points inside the interval at which the slope changes. */
  private final List<Integer> points = new ArrayList<>();

  /** The slope before each kink, and after the last. */
  private final List<BigFraction> slopes = new ArrayList<>();

  private final int firstSegment;
  private final int pivot;
  private final double typical;

  /** Each kink's place and the size of its change of slope, rounded. */
  private final double[] places;

  private final double[] bends;

  /** Plans a polyline, given which terms would absorb which value of it. */
  HingeExpansion(
      Polyline line, Interval domain, BoundedForm argument, BiPredicate<Double, Double> absorbs) {
    this.line = line;
    this.firstSegment = domain.low().map(line::segmentAt).orElse(0);
    slopes.add(line.slope(firstSegment));
    for (int point = firstSegment; point < line.size(); point++) {
      Budget.UNLIMITED.check();
      BigFraction x = line.xs().get(point);
      if (domain.high().filter(high -> high.compareTo(x) <= 0).isPresent()) {
        break;
      }
      BigFraction slope = line.slope(point + 1);
      if (!slope.equals(slopes.get(slopes.size() - 1))) {
        points.add(point);
        slopes.add(slope);
      }
    }
    this.places = IntStream.range(0, count()).mapToDouble(kink -> at(kink).doubleValue()).toArray();
    double[] rises = slopes.stream().mapToDouble(BigFraction::doubleValue).toArray();
    this.bends =
        IntStream.range(0, count())
            .mapToDouble(kink -> Math.abs(rises[kink + 1] - rises[kink]))
            .toArray();
    this.typical = estimateAt(argument.typical());
    this.pivot = choosePivot(argument, absorbs);
    this.range = DoubleInterval.of(Ranges.of(line, domain));
  }

  int count() {
    return points.size();
  }

  /** Bounds on the polyline's values. */
  DoubleInterval range() {
    return range;
  }

  /** The value where the argument typically is. */
  double typical() {
    return typical;
  }

  /**
   * The outermost kink on one side, if the polyline is level beyond it and the terms would cancel
   * badly out there, as they do for points spaced by ratio. The argument is then better clamped to
   * that kink, by the kink's own neuron, one layer earlier.
   *
   * @param side MAX for the left end, to which a max clamps; MIN for the right
   */
  Optional<BigFraction> clamp(Extremum.Kind side, DoubleInterval argument) {
    boolean left = side == Extremum.Kind.MAX;
    if (count() < 2 || !isLevel(left ? 0 : count())) {
      return Optional.empty();
    }
    double first = places[0];
    double last = places[count() - 1];
    double outside =
        left
            ? Math.max(argument.low(), 2 * first - last)
            : Math.min(argument.high(), 2 * last - first);
    return terms(outside) > OUTSIDE_ALLOWANCE * (terms(first) + terms(last))
        ? Optional.of(at(left ? 0 : count() - 1))
        : Optional.empty();
  }

  /** The pivot, as a segment of the polyline. */
  int segment() {
    return pivot == 0 ? firstSegment : points.get(pivot - 1) + 1;
  }

  /**
   * Adds a neuron for each kink, and gives their weighted sum.
   *
   * @param claims gets each neuron by the polyline's point
   */
  Affine hinges(ReluGraph graph, BoundedForm x, Map<Integer, ReluClaim> claims) {
    Affine.Sum sum = Affine.sum();
    BoundedForm negated = x.negate();
    // The pivot's neighbour comes first: x is carried as a difference with the first hinge.
    for (int kink = pivot; kink < count(); kink++) {
      sum.add(bend(kink), hinge(graph, kink, x.plus(at(kink).negate()), claims));
    }
    for (int kink = pivot - 1; kink >= 0; kink--) {
      sum.add(bend(kink), hinge(graph, kink, negated.plus(at(kink)), claims));
    }
    return sum.build();
  }

  private Affine hinge(
      ReluGraph graph, int kink, BoundedForm past, Map<Integer, ReluClaim> claims) {
    Affine neuron = graph.relu(past);
    claims.put(points.get(kink), ReluGraph.claim(neuron));
    return neuron;
  }

  private double estimateAt(double x) {
    return Double.isFinite(x) ? line.evaluate(BigFraction.from(x)).doubleValue() : x;
  }

  /** The pivots whose terms do not absorb the value where the argument typically is. */
  private IntStream safePivots(BoundedForm argument, BiPredicate<Double, Double> absorbs) {
    if (!argument.range().isVast()) {
      return IntStream.rangeClosed(0, count());
    }
    double x = argument.typical();
    int from = (int) Arrays.stream(places).filter(place -> place <= x).count();
    int to = from;
    for (double sum = 0; from > 0; from--) {
      sum += bends[from - 1] * (x - places[from - 1]);
      if (absorbs.test(sum, typical)) {
        break;
      }
    }
    for (double sum = 0; to < count(); to++) {
      sum += bends[to] * (places[to] - x);
      if (absorbs.test(sum, typical)) {
        break;
      }
    }
    return IntStream.rangeClosed(from, to);
  }

  private BigFraction at(int kink) {
    return line.xs().get(points.get(kink));
  }

  private BigFraction bend(int kink) {
    return slopes.get(kink + 1).subtract(slopes.get(kink));
  }

  private int choosePivot(BoundedForm argument, BiPredicate<Double, Double> absorbs) {
    int count = count();
    // The sizes of the terms that are on at the first kink, and at the last, for each pivot.
    double[] left = new double[count + 1];
    double[] right = new double[count + 1];
    for (int kink = 0; kink < count; kink++) {
      left[kink + 1] = left[kink] + bends[kink] * (places[kink] - places[0]);
    }
    for (int kink = count - 1; kink >= 0; kink--) {
      right[kink] = right[kink + 1] + bends[kink] * (places[count - 1] - places[kink]);
    }
    ToDoubleFunction<Integer> cost =
        segment ->
            Math.max(left[segment], right[segment])
                * (isLevel(segment) ? 1 : LEVEL_ALLOWANCE)
                * (segment == 0 ? 1 : FIRST_ALLOWANCE);
    return safePivots(argument, absorbs)
        .boxed()
        .min(Comparator.comparingDouble(cost).thenComparing(segment -> !isLevel(segment)))
        .orElseThrow();
  }

  private boolean isLevel(int segment) {
    return slopes.get(segment).signum() == 0;
  }

  /** The sum of the sizes of the terms that are on at x. */
  private double terms(double x) {
    return IntStream.range(0, count())
        .mapToDouble(
            kink -> bends[kink] * Math.max(0, kink < pivot ? places[kink] - x : x - places[kink]))
        .sum();
  }
}
