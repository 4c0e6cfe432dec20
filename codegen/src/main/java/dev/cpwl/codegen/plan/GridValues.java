package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Precision;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A grid's value at each combination of its axes' anchors, rounded. Grids over the same knots have
 * the same {@link RoundedAxis} objects. Either all of a grid's axes are halved, or none is.
 */
public final class GridValues {
  private final GridTable table;
  private final GridTable anchored;
  private final List<RoundedAxis> axes;
  private final Precision precision;
  private final double[] values;
  private final DoubleSummaryStatistics range;

  GridValues(GridTable table, List<RoundedAxis> axes, Precision precision) {
    this.table = table;
    this.axes = List.copyOf(axes);
    this.precision = precision;
    anchored = hasInnerAnchor() ? atAnchors(table, axes) : table;
    values = rounded(anchored);
    range = Arrays.stream(values).summaryStatistics();
    if (greatest() - least() > precision.max()) {
      Interval exact = table.range();
      throw new Precision.Overflow(exact.high().orElseThrow().subtract(exact.low().orElseThrow()));
    }
  }

  private double[] rounded(GridTable exact) {
    return exact.values().stream().mapToDouble(precision::round).toArray();
  }

  private static GridTable atAnchors(GridTable table, List<RoundedAxis> axes) {
    List<List<BigFraction>> anchors = axes.stream().map(RoundedAxis::anchors).toList();
    List<BigFraction> values = new ArrayList<>();
    addValues(table, anchors, new ArrayList<>(), values);
    return new GridTable(anchors, values);
  }

  /** Adds the value at each combination of anchors that starts with some coordinates. */
  private static void addValues(
      GridTable table, List<List<BigFraction>> anchors, List<Affine> point, List<BigFraction> to) {
    if (point.size() == anchors.size()) {
      Budget.UNLIMITED.check();
      to.add(new Grid(point, table).evaluate(Affine::constant));
      return;
    }
    for (BigFraction anchor : anchors.get(point.size())) {
      point.add(Affine.of(anchor));
      addValues(table, anchors, point, to);
      point.remove(point.size() - 1);
    }
  }

  public List<RoundedAxis> axes() {
    return axes;
  }

  public boolean isHalved() {
    return axes.get(0).isHalved();
  }

  /** Whether an anchor of some axis lies within a cell. */
  public boolean hasInnerAnchor() {
    return axes.stream().anyMatch(RoundedAxis::hasInnerAnchor);
  }

  /** About how many times an ordinary grid's arithmetic and code this one takes. */
  public int effort() {
    return hasInnerAnchor() ? 3 : isHalved() ? 2 : 1;
  }

  public int size() {
    return values.length;
  }

  /** The value at a point; the last axis is fastest. */
  public double value(int point) {
    return values[point];
  }

  /** How far apart two neighbours along an axis are. */
  public int stride(int axis) {
    return anchored.stride(axis);
  }

  double least() {
    return range.getMin();
  }

  double greatest() {
    return range.getMax();
  }

  /** A bound on the exact slope along an axis. */
  double steepest(int axis) {
    double[] rises = new double[table.axes().get(axis).size() - 1];
    double[] corners = hasInnerAnchor() ? rounded(table) : values;
    for (int point = 0; point < corners.length; point++) {
      int cell = table.index(point, axis);
      if (cell < rises.length) {
        rises[cell] =
            Math.max(rises[cell], Math.abs(corners[point + table.stride(axis)] - corners[point]));
      }
    }
    double doubt = 4 * precision.error(Math.max(-least(), greatest()));
    return IntStream.range(0, rises.length)
        .mapToDouble(cell -> (rises[cell] + doubt) / axes.get(axis).width(cell))
        .max()
        .orElseThrow();
  }
}
