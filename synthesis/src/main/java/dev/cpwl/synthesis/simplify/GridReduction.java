package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Drops whole lines from tables that share a grid, and fits new values on the lines that are left.
 *
 * <p>Each axis in turn takes the longest steps that keep the error at the old grid's points under a
 * threshold, which rises from turn to turn so that the axes share it. The threshold may end above
 * the allowed error, since a {@link GridValueFit} can halve the error of interpolation. Where the
 * fit fails, lines are put back. The diagonals differ from the old ones, so the fit is also held
 * against the points where the edges of either triangulation cross the facets of the other. In up
 * to three axes those are all the vertices of their overlay.
 */
final class GridReduction {
  /** The last thresholds that are tried, in allowed errors. Noisy data do best with the least. */
  private static final double[] THRESHOLDS = {1.8, 1.4, 1};

  /** How many turns each axis has. */
  private static final int TURNS = 2;

  /** An error below this share of a table's range is lost in the doubles. */
  private static final double NOISE = 1e-12;

  private final List<GridTable> tables;
  private final List<GridValueFit> fits;
  private final KuhnGrid fine;
  private final int[][] allLines;

  private GridReduction(List<GridTable> tables, double[] allowed) {
    this.tables = tables;
    this.fits =
        IntStream.range(0, allowed.length)
            .mapToObj(i -> new GridValueFit(tables.get(i), allowed[i]))
            .toList();
    this.fine = KuhnGrid.of(tables.get(0));
    this.allLines =
        tables.get(0).axes().stream()
            .map(axis -> IntStream.range(0, axis.size()).toArray())
            .toArray(int[][]::new);
  }

  /** The tables on the fewest lines that are found, given the error that each may have. */
  static List<GridTable> of(List<GridTable> tables, double[] allowed) {
    for (int i = 0; i < allowed.length; i++) {
      Interval range = tables.get(i).range();
      if (allowed[i] <= NOISE * (range.highAsDouble() - range.lowAsDouble())) {
        return tables;
      }
    }
    GridReduction reduction = new GridReduction(tables, allowed);
    List<GridTable> best = tables;
    for (double threshold : THRESHOLDS) {
      best =
          reduction.fitted(reduction.selected(threshold), best.get(0).values().size()).orElse(best);
    }
    return best;
  }

  private int[][] selected(double threshold) {
    int[][] lines = allLines.clone();
    int turns = TURNS * lines.length;
    for (int turn = 0; turn < turns + lines.length - 1; turn++) {
      int axis = turn % lines.length;
      int[] thinned = thinned(lines, axis, threshold * Math.min(turn + 1, turns) / turns);
      lines[axis] = thinned.length <= lines[axis].length ? thinned : lines[axis];
    }
    return lines;
  }

  /** Few lines for one axis, given those of the others. Each step is doubled, then bisected. */
  private int[] thinned(int[][] lines, int axis, double threshold) {
    int last = allLines[axis].length - 1;
    IntStream.Builder kept = IntStream.builder().add(0);
    for (int from = 0; from < last; ) {
      int good = from + 1;
      int bad = last + 1;
      while (good + 1 < bad) {
        int to = bad > last ? Math.min(last, 2 * good - from) : (good + bad) / 2;
        if (slabFits(lines, axis, from, to, threshold)) {
          good = to;
        } else {
          bad = to;
        }
      }
      kept.add(good);
      from = good;
    }
    return kept.build().toArray();
  }

  /** Whether the old points between two lines are near enough, with no line between those. */
  private boolean slabFits(int[][] lines, int axis, int from, int to, double threshold) {
    Budget.UNLIMITED.check();
    int[][] ends = lines.clone();
    ends[axis] = new int[] {from, to};
    int[][] inner = allLines.clone();
    inner[axis] = IntStream.range(from + 1, to).toArray();
    KuhnGrid slab = fine.on(ends);
    int[] points = Tables.pointsOn(tables.get(0), inner);
    for (GridValueFit fit : fits) {
      double[] values = fit.heightsOn(ends);
      double[] targets = fit.heightsOn(inner);
      for (int i = 0; i < points.length; i++) {
        if (fit.share(slab.locate(fine.point(points[i])).interpolate(values) - targets[i])
            > threshold) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * The tables on some lines and on those that must be put back, if they have fewer than so many
   * values.
   */
  private Optional<List<GridTable>> fitted(int[][] chosen, int toBeat) {
    for (int[][] lines = chosen; fine.on(lines).size() < toBeat; ) {
      KuhnGrid coarse = fine.on(lines);
      List<double[]> points = new ArrayList<>();
      IntStream.range(0, fine.size()).forEach(point -> points.add(fine.point(point)));
      coarse.crossings(fine, points::add);
      if (lines.length > 2) {
        fine.crossings(coarse, points::add);
      }
      List<KuhnGrid.Location> places = points.stream().map(coarse::locate).toList();
      double[] errors = new double[points.size()];
      List<GridTable> result = new ArrayList<>();
      for (GridValueFit fit : fits) {
        double[] targets = points.stream().mapToDouble(x -> fit.heightAt(fine.locate(x))).toArray();
        double[] values = fit.heightsOn(lines);
        fit.relax(values, coarse, places, targets);
        Arrays.setAll(
            errors,
            i -> Math.max(errors[i], fit.share(places.get(i).interpolate(values) - targets[i])));
        result.add(fit.rounded(values, lines));
      }
      List<double[]> missed =
          IntStream.range(0, errors.length)
              .filter(i -> errors[i] > 1)
              .boxed()
              .sorted(Comparator.comparingDouble(i -> -errors[i]))
              .map(points::get)
              .toList();
      if (missed.isEmpty()) {
        return Optional.of(result);
      }
      lines = refined(lines, missed);
      if (fine.on(lines).size() == coarse.size()) {
        break;
      }
    }
    return Optional.empty();
  }

  /**
   * Puts back a line near each point that was missed, the worst first, unless its cell is split
   * already. Of the old lines nearest to the point, it takes the one farthest from a kept line.
   */
  private int[][] refined(int[][] lines, List<double[]> missed) {
    KuhnGrid coarse = fine.on(lines);
    List<Map<Integer, Integer>> added =
        Stream.<Map<Integer, Integer>>generate(HashMap::new).limit(lines.length).toList();
    for (double[] x : missed) {
      int bestAxis = -1;
      int bestLine = 0;
      double farthest = -1;
      boolean split = false;
      for (int axis = 0; axis < lines.length; axis++) {
        int cell = coarse.cell(axis, x[axis]);
        int low = lines[axis][cell];
        int high = lines[axis][cell + 1];
        int old = fine.cell(axis, x[axis]);
        double place = old + fine.fraction(axis, old, x[axis]);
        double distance = Math.min(place - low, high - place);
        split |= added.get(axis).containsKey(cell);
        if (high - low > 1 && distance > farthest) {
          farthest = distance;
          bestAxis = axis;
          bestLine = (int) Math.max(low + 1, Math.min(Math.round(place), high - 1));
        }
      }
      if (!split && bestAxis >= 0) {
        added.get(bestAxis).put(coarse.cell(bestAxis, x[bestAxis]), bestLine);
      }
    }
    int[][] more = new int[lines.length][];
    Arrays.setAll(
        more,
        axis ->
            IntStream.concat(
                    Arrays.stream(lines[axis]),
                    added.get(axis).values().stream().mapToInt(line -> line))
                .sorted()
                .toArray());
    return more;
  }
}
