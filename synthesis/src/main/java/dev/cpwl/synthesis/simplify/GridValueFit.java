package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.GridTable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Seeks values on a coarser grid that are within an error of one table, keep to its range, and are
 * monotone along each axis that it is. This is the relaxation method for linear inequalities
 * (Agmon; Motzkin and Schoenberg): it starts from the table's own values, and at each point that is
 * too far off it moves the corners of that point's simplex, by somewhat more than the excess.
 */
final class GridValueFit {
  /** The most passes over the points. More gain under 2% of the values. */
  private static final int PASSES = 40;

  /** A point that is too far off is moved to this share of the error. */
  private static final double AIM = 0.9;

  /** The values are rounded to a power of ten of at most this share of the error. */
  private static final double FOR_ROUNDING = 0.05;

  private final GridTable table;
  private final DecimalStep step;
  private final double limit;
  private final int[] trends;

  /** The table's values, measured from its least. */
  private final double[] heights;

  GridValueFit(GridTable table, double allowed) {
    this.table = table;
    this.step = DecimalStep.atMost(allowed * FOR_ROUNDING);
    this.limit = allowed * 0.999 - step.size();
    this.heights = table.values().stream().mapToDouble(this::height).toArray();
    this.trends =
        IntStream.range(0, table.axes().size())
            .map(
                axis ->
                    Tables.trend(table.values(), table.stride(axis), i -> table.index(i, axis) > 0))
            .toArray();
  }

  private double height(BigFraction value) {
    return value.subtract(table.range().low().orElseThrow()).doubleValue();
  }

  /** The table's own heights on some of each axis's lines. */
  double[] heightsOn(int[][] lines) {
    return Arrays.stream(Tables.pointsOn(table, lines)).mapToDouble(i -> heights[i]).toArray();
  }

  /** The table's height at a place in its own grid. */
  double heightAt(KuhnGrid.Location place) {
    return place.interpolate(heights);
  }

  /** A difference of heights, as a share of the error that the fit may have. */
  double share(double difference) {
    return Math.abs(difference) / limit;
  }

  /** Moves the heights on a coarse grid towards the table's heights at some places in it. */
  void relax(double[] values, KuhnGrid coarse, List<KuhnGrid.Location> places, double[] targets) {
    boolean moved = true;
    for (int pass = 0; pass < PASSES && moved; pass++) {
      Budget.UNLIMITED.check();
      moved = false;
      for (int i = 0; i < targets.length; i++) {
        KuhnGrid.Location place = places.get(i);
        double error = place.interpolate(values) - targets[i];
        if (Math.abs(error) > limit) {
          move(values, place, Math.copySign(AIM * limit, error) - error);
          moved = true;
        }
      }
      constrain(values, coarse);
    }
  }

  /** The least move of the corners that changes the height at a place by an amount. */
  private static void move(double[] values, KuhnGrid.Location place, double change) {
    double norm = 0;
    for (double weight : place.weights) {
      norm += weight * weight;
    }
    for (int i = 0; i < place.corners.length; i++) {
      values[place.corners[i]] += change * place.weights[i] / norm;
    }
  }

  /** A running max along one axis keeps the values monotone along the others. */
  private void constrain(double[] values, KuhnGrid coarse) {
    double top = height(table.range().high().orElseThrow());
    Arrays.setAll(values, i -> Math.max(0, Math.min(values[i], top)));
    for (int axis = 0; axis < trends.length; axis++) {
      for (int k = 0; k < values.length && trends[axis] != 0; k++) {
        int i = trends[axis] > 0 ? k : values.length - 1 - k;
        if (coarse.line(i, axis) > 0) {
          int before = i - coarse.stride(axis);
          values[trends[axis] > 0 ? i : before] = Math.max(values[i], values[before]);
        }
      }
    }
  }

  /** The table with some heights on some lines. Rounding keeps their order. */
  GridTable rounded(double[] values, int[][] lines) {
    BigFraction least = table.range().low().orElseThrow();
    return new GridTable(
        Tables.subgrid(table, lines).axes(),
        Arrays.stream(values)
            .mapToObj(value -> step.roundWithin(least.add(BigFraction.from(value)), table.range()))
            .toList());
  }
}
