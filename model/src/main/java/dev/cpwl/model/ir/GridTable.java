package dev.cpwl.model.ir;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A value for each point of a rectangular grid. It is immutable, and keeps its hash and range, so a
 * large table costs no more than a small one to share.
 */
public final class GridTable {
  /** The factors of {@link #multilinearGap} are rounded up to this many parts of 1. */
  private static final int PARTS = 1000;

  private final List<List<BigFraction>> axes;
  private final List<BigFraction> values;
  private final int[] strides;
  private final Interval range;
  private final int hash;

  /**
   * Checks the table's shape.
   *
   * @param axes one or more, each with two or more strictly rising points
   * @param values flat, with the last axis fastest
   */
  public GridTable(List<List<BigFraction>> axes, List<BigFraction> values) {
    this.axes = axes.stream().map(List::copyOf).toList();
    this.values = List.copyOf(values);
    strides = new int[axes.size()];
    int points = 1;
    for (int axis = axes.size() - 1; axis >= 0; axis--) {
      if (!rises(axes.get(axis))) {
        throw new IllegalArgumentException("axis " + axis + " needs two or more rising points");
      }
      strides[axis] = points;
      points = Math.multiplyExact(points, axes.get(axis).size());
    }
    if (axes.isEmpty() || points != values.size()) {
      throw new IllegalArgumentException(values.size() + " values for " + points + " points");
    }
    range =
        Interval.of(
            values.stream().reduce(Numbers::min).orElseThrow(),
            values.stream().reduce(Numbers::max).orElseThrow());
    hash = 31 * this.axes.hashCode() + this.values.hashCode();
  }

  private static boolean rises(List<BigFraction> axis) {
    return axis.size() >= 2
        && IntStream.range(1, axis.size())
            .allMatch(i -> axis.get(i - 1).compareTo(axis.get(i)) < 0);
  }

  public List<List<BigFraction>> axes() {
    return axes;
  }

  public List<BigFraction> values() {
    return values;
  }

  /** How far apart in {@link #values} two neighbours along an axis are. */
  public int stride(int axis) {
    return strides[axis];
  }

  /** The index along an axis of the grid point with a given index in {@link #values}. */
  public int index(int point, int axis) {
    return point / strides[axis] % axes.get(axis).size();
  }

  /** Whether a point is past the start of every axis from one up to, but not including, another. */
  public boolean hasPrevious(int point, int from, int to) {
    for (int axis = from; axis < to; axis++) {
      if (index(point, axis) == 0) {
        return false;
      }
    }
    return true;
  }

  /** The map from an axis's points to their indices, which is constant beyond its ends. */
  public Polyline ruler(int axis) {
    List<BigFraction> knots = axes.get(axis);
    List<BigFraction> indices = IntStream.range(0, knots.size()).mapToObj(BigFraction::of).toList();
    return new Polyline(knots, indices, BigFraction.ZERO, BigFraction.ZERO);
  }

  /** From the least value to the greatest, which is also the range of the interpolation. */
  public Interval range() {
    return range;
  }

  /** The greatest size of the interpolation's slope along an axis. It reads every value. */
  public BigFraction steepest(int axis) {
    List<BigFraction> knots = axes.get(axis);
    int stride = strides[axis];
    BigFraction steepest = BigFraction.ZERO;
    for (int i = 0; i + 1 < knots.size(); i++) {
      BigFraction rise = BigFraction.ZERO;
      for (int start = i * stride; start < values.size(); start += stride * knots.size()) {
        for (int point = start; point < start + stride; point++) {
          rise =
              Numbers.max(
                  rise, Numbers.subtract(values.get(point + stride), values.get(point)).abs());
        }
      }
      steepest = Numbers.max(steepest, rise.divide(knots.get(i + 1).subtract(knots.get(i))));
    }
    return steepest;
  }

  /**
   * A bound on the difference between simplex and multilinear interpolation; for two axes, the
   * greatest difference itself. It reads every cell.
   *
   * <p>In a cell, both are sums over the sets of axes, of the set's mixed difference times a
   * function of its fractions: their min for the one, and their product for the other.
   */
  public BigFraction multilinearGap() {
    BigFraction[] leads =
        IntStream.rangeClosed(0, axes.size()).mapToObj(GridTable::lead).toArray(BigFraction[]::new);
    return IntStream.range(0, values.size())
        .filter(this::startsCell)
        .mapToObj(point -> gap(mixedDifferences(point), leads))
        .reduce(BigFraction.ZERO, Numbers::max);
  }

  private boolean startsCell(int point) {
    return IntStream.range(0, axes.size())
        .allMatch(axis -> index(point, axis) + 1 < axes.get(axis).size());
  }

  /** A cell's mixed difference for each set of axes, with a bit for each axis. */
  private BigFraction[] mixedDifferences(int lowest) {
    int[] corners = new int[1 << axes.size()];
    BigFraction[] mixed = new BigFraction[corners.length];
    for (int set = 0; set < corners.length; set++) {
      corners[set] =
          set == 0
              ? lowest
              : corners[set & (set - 1)] + strides[Integer.numberOfTrailingZeros(set)];
      mixed[set] = values.get(corners[set]);
    }
    for (int bit = 1; bit < mixed.length; bit <<= 1) {
      for (int set = bit; set < mixed.length; set = (set + 1) | bit) {
        mixed[set] = Numbers.subtract(mixed[set], mixed[set ^ bit]);
      }
    }
    return mixed;
  }

  private static BigFraction gap(BigFraction[] mixed, BigFraction[] leads) {
    BigFraction above = BigFraction.ZERO;
    BigFraction below = BigFraction.ZERO;
    for (int set = 0; set < mixed.length; set++) {
      BigFraction most = Numbers.multiply(mixed[set], leads[Integer.bitCount(set)]);
      if (most.signum() > 0) {
        above = Numbers.add(above, most);
      } else {
        below = Numbers.subtract(below, most);
      }
    }
    return Numbers.max(above, below);
  }

  /**
   * A bound on how far the min of k fractions exceeds their product: t - t^k is greatest where k
   * t^(k - 1) = 1, and is then t (k - 1) / k.
   */
  private static BigFraction lead(int k) {
    if (k < 2) {
      return BigFraction.ZERO;
    }
    int parts = 1;
    while (BigFraction.of(parts, PARTS).pow(k - 1).multiply(k).compareTo(BigFraction.ONE) < 0) {
      parts++;
    }
    return BigFraction.of(parts * (k - 1), PARTS * k);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof GridTable that
            && hash == that.hash
            && axes.equals(that.axes)
            && values.equals(that.values));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return "table " + axes.stream().map(List::size).toList();
  }
}
