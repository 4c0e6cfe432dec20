package dev.cpwl.synthesis.simplify;

import dev.cpwl.check.Ranges;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.synthesis.simplify.MinimumLinkPath.Knot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Replaces a polyline by one with the fewest points in a corridor round it, and rounds those points
 * to short decimals. The result has the same first and last x and the same rays, keeps to the
 * polyline's range, and is monotone if the polyline is.
 */
final class CurveReduction {
  /** The share of the error that is kept for rounding. It costs half that share of the points. */
  private static final double FOR_ROUNDING = 0.02;

  /** The halvings in the search for the narrowest corridor that needs no more points. */
  private static final int HALVINGS = 8;

  /** The most digits of an x, beyond those that tell it from its neighbours. */
  private static final int EXTRA_DIGITS = 12;

  private final Polyline line;
  private final Interval range;
  private final int trend;

  /** The points, measured from the first, since doubles would lose the digits of timestamps. */
  private final double[] xs;

  private final double[] ys;

  private CurveReduction(Polyline line) {
    this.line = line;
    this.range = Ranges.of(line, Interval.ALL);
    this.trend = Tables.trend(line.ys(), 1, i -> i > 0);
    this.xs = line.xs().stream().mapToDouble(this::fromFirstX).toArray();
    this.ys = line.ys().stream().mapToDouble(this::fromFirstY).toArray();
  }

  /** The result may be the same polyline. With no error, it loses just its collinear points. */
  static Polyline of(Polyline line, double allowed) {
    Optional<Polyline> found =
        line.size() > 2 && allowed > 0
            ? new CurveReduction(line).within(allowed)
            : Optional.empty();
    return found.filter(fewer -> fewer.size() < line.size()).orElseGet(() -> kinksOf(line));
  }

  private static Polyline kinksOf(Polyline line) {
    int[] kept =
        IntStream.range(0, line.size())
            .filter(i -> i == 0 || i == line.size() - 1 || !line.slope(i).equals(line.slope(i + 1)))
            .toArray();
    return new Polyline(
        Arrays.stream(kept).mapToObj(line.xs()::get).toList(),
        Arrays.stream(kept).mapToObj(line.ys()::get).toList(),
        line.leftSlope(),
        line.rightSlope());
  }

  private Optional<Polyline> within(double allowed) {
    double narrow = 0;
    double wide = allowed * (1 - FOR_ROUNDING);
    List<Knot> path = path(wide);
    for (int halving = 0; halving < HALVINGS; halving++) {
      double width = (narrow + wide) / 2;
      List<Knot> other = path(width);
      if (other.size() <= path.size()) {
        path = other;
        wide = width;
      } else {
        narrow = width;
      }
    }
    boolean finite = path.stream().allMatch(knot -> Double.isFinite(knot.x() + knot.y()));
    double room = allowed * FOR_ROUNDING;
    return finite && path.size() < line.size()
        ? rounded(new ArrayList<>(path), wide + 0.99 * room, DecimalStep.atMost(room / 3))
        : Optional.empty();
  }

  private List<Knot> path(double width) {
    double least = range.low().map(this::fromFirstY).orElse(Double.NEGATIVE_INFINITY);
    double most = range.high().map(this::fromFirstY).orElse(Double.POSITIVE_INFINITY);
    return MinimumLinkPath.through(
        xs,
        Arrays.stream(ys).map(y -> Math.max(y - width, least)).toArray(),
        Arrays.stream(ys).map(y -> Math.min(y + width, most)).toArray(),
        trend);
  }

  /**
   * Moves each knot in turn to the place with the shortest x at which both its segments fit. The
   * later one keeps room for the rounding of the next knot.
   */
  private Optional<Polyline> rounded(List<Knot> path, double limit, DecimalStep yStep) {
    List<BigFraction> newXs = new ArrayList<>();
    List<BigFraction> newYs = new ArrayList<>();
    for (int i = 0; i < path.size(); i++) {
      Budget.UNLIMITED.check();
      for (BigFraction x : (Iterable<BigFraction>) placesFor(path, i)::iterator) {
        double near = fromFirstX(x);
        BigFraction y = yStep.roundWithin(toY(heightAt(path, i, near)), range);
        if (i > 0 && trend * y.compareTo(newYs.get(i - 1)) < 0) {
          y = newYs.get(i - 1);
        }
        Knot knot = new Knot(near, fromFirstY(y));
        if ((i == 0 || fits(path.get(i - 1), knot, limit))
            && (i == path.size() - 1 || fits(knot, path.get(i + 1), limit - yStep.size()))) {
          path.set(i, knot);
          newXs.add(x);
          newYs.add(y);
          break;
        }
      }
      if (newXs.size() <= i) {
        return Optional.empty();
      }
    }
    return Optional.of(new Polyline(newXs, newYs, line.leftSlope(), line.rightSlope()));
  }

  /** Ever longer decimals near a knot's x. The ends stay where they are. */
  private Stream<BigFraction> placesFor(List<Knot> path, int i) {
    if (i == 0 || i == path.size() - 1) {
      return Stream.of(line.xs().get(i == 0 ? 0 : line.size() - 1));
    }
    double before = path.get(i - 1).x();
    double after = path.get(i + 1).x();
    BigFraction x = line.xs().get(0).add(BigFraction.from(path.get(i).x()));
    double gap = Math.min(path.get(i).x() - before, after - path.get(i).x());
    return Stream.iterate(DecimalStep.atMost(gap), DecimalStep::finer)
        .limit(EXTRA_DIGITS)
        .map(step -> step.round(x));
  }

  /** The path's height at an x beside a knot. */
  private static double heightAt(List<Knot> path, int i, double x) {
    Knot knot = path.get(i);
    return x == knot.x()
        ? knot.y()
        : knot.y() + (x - knot.x()) * knot.slopeTo(path.get(x < knot.x() ? i - 1 : i + 1));
  }

  /** Whether a segment is within a limit of the polyline. */
  private boolean fits(Knot from, Knot to, double limit) {
    double slope = from.slopeTo(to);
    boolean fits = Math.abs(errorAt(from)) <= limit && Math.abs(errorAt(to)) <= limit;
    for (int i = pointAfter(from.x()); fits && xs[i] < to.x(); i++) {
      fits = Math.abs(from.y() + slope * (xs[i] - from.x()) - ys[i]) <= limit;
    }
    return fits;
  }

  private double errorAt(Knot knot) {
    int i = pointAfter(knot.x());
    double share = (knot.x() - xs[i - 1]) / (xs[i] - xs[i - 1]);
    return knot.y() - (ys[i - 1] + share * (ys[i] - ys[i - 1]));
  }

  /** The first point past an x, or else the last. */
  private int pointAfter(double x) {
    int found = Arrays.binarySearch(xs, x);
    return Math.min(found >= 0 ? found + 1 : -found - 1, xs.length - 1);
  }

  private double fromFirstX(BigFraction x) {
    return x.subtract(line.xs().get(0)).doubleValue();
  }

  private double fromFirstY(BigFraction y) {
    return y.subtract(line.ys().get(0)).doubleValue();
  }

  private BigFraction toY(double fromFirst) {
    return line.ys().get(0).add(BigFraction.from(fromFirst));
  }
}
