package dev.cpwl.parser.tables;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Polyline;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The checked numbers of a {@code grid}. Along an axis with one point it is level, so such axes are
 * left out. Checking takes linear time, but for sorting each axis.
 */
public final class GridData {
  private final List<Integer> kept;
  private final Function<List<Affine>, Gate> gate;

  private GridData(List<List<BigFraction>> rising, List<BigFraction> values) {
    kept =
        IntStream.range(0, rising.size())
            .filter(axis -> rising.get(axis).size() > 1)
            .boxed()
            .toList();
    if (kept.size() > 1) {
      GridTable table = new GridTable(kept.stream().map(rising::get).toList(), values);
      gate = arguments -> new Grid(arguments, table);
    } else {
      List<BigFraction> xs = rising.get(kept.isEmpty() ? 0 : kept.get(0));
      Polyline line = new Polyline(xs, values, BigFraction.ZERO, BigFraction.ZERO);
      gate = arguments -> new Curve(arguments.isEmpty() ? Affine.ZERO : arguments.get(0), line);
    }
  }

  /**
   * A grid from a row for each point if all the vectors are of one length, and otherwise {@link
   * #ofAxes}.
   *
   * @throws CpwlException if a point is missing or repeated, or the sizes fit neither form
   */
  public static GridData of(List<Axis> axes, Series values) {
    boolean rows = axes.stream().allMatch(axis -> axis.coordinates().size() == values.size());
    return rows ? ofRows(axes, values) : ofAxes(axes, values);
  }

  /**
   * A grid from its axes, and values with the last axis fastest.
   *
   * @throws CpwlException if an axis turns back or repeats a point, or the sizes do not fit
   */
  public static GridData ofAxes(List<Axis> axes, Series values) {
    requireSizes(axes, values);
    List<List<BigFraction>> rising = new ArrayList<>();
    List<BigFraction> ordered = values.numbers();
    int stride = values.size();
    for (Axis axis : axes) {
      List<BigFraction> points = new ArrayList<>(axis.coordinates().numbers());
      stride /= points.size();
      if (falls(axis)) {
        Collections.reverse(points);
        ordered = mirrored(ordered, stride, points.size());
      }
      rising.add(points);
    }
    return new GridData(rising, ordered);
  }

  /** The node for one form on each axis. */
  public Gate at(List<Affine> arguments) {
    return gate.apply(kept.stream().map(arguments::get).toList());
  }

  private static void requireSizes(List<Axis> axes, Series values) {
    List<Integer> sizes = axes.stream().map(axis -> axis.coordinates().size()).toList();
    if (!product(sizes).equals(BigInteger.valueOf(values.size()))) {
      throw new CpwlException(
          Diagnostic.error(
                  Code.GRID,
                  values.span(),
                  "the axes have "
                      + points(sizes)
                      + ", but there are "
                      + Numbers.formatCount(values.size())
                      + " values")
              .withRemedy(
                  "give a value for each point with the last axis fastest, or make all the vectors equally long, with a row for each point"));
    }
  }

  private static boolean falls(Axis axis) {
    Series points = axis.coordinates();
    int direction = points.size() > 1 ? Integer.signum(points.get(1).compareTo(points.get(0))) : 1;
    for (int i = 1; i < points.size(); i++) {
      int step = Integer.signum(points.get(i).compareTo(points.get(i - 1)));
      if (step == 0 || step != direction) {
        String fault =
            step == 0
                ? "repeats "
                : "turns back from " + Numbers.format(points.get(i - 1)) + " to ";
        throw new CpwlException(
            Diagnostic.error(
                    Code.GRID,
                    points.span(),
                    "the axis of " + axis.name() + " " + fault + Numbers.format(points.get(i)))
                .withNote("those are " + points.rows().of(i - 1, "and", i))
                .withRemedy("an axis only rises or only falls: check these two numbers"));
      }
    }
    return direction < 0;
  }

  private static List<BigFraction> mirrored(List<BigFraction> values, int stride, int size) {
    return IntStream.range(0, values.size())
        .mapToObj(point -> values.get(point + (size - 1 - 2 * (point / stride % size)) * stride))
        .toList();
  }

  private static GridData ofRows(List<Axis> axes, Series values) {
    int rows = values.size();
    List<List<BigFraction>> rising = new ArrayList<>();
    // Indices are capped at the number of rows: if one is that high, an earlier point is missing.
    long[] places = new long[rows];
    for (Axis axis : axes) {
      List<BigFraction> points = axis.coordinates().numbers().stream().distinct().sorted().toList();
      Map<BigFraction, Integer> ranks = new HashMap<>();
      points.forEach(point -> ranks.put(point, ranks.size()));
      Arrays.setAll(
          places,
          row ->
              Math.min(
                  rows,
                  places[row] * points.size()
                      + Objects.requireNonNull(ranks.get(axis.coordinates().get(row)))));
      rising.add(points);
    }
    int[] rowAt = new int[rows + 1];
    Arrays.fill(rowAt, -1);
    for (int row = 0; row < rows; row++) {
      int place = (int) places[row];
      if (place < rows && rowAt[place] >= 0) {
        throw repeated(axes, values, rowAt[place], row);
      }
      rowAt[place] = row;
    }
    if (!product(rising.stream().map(List::size).toList()).equals(BigInteger.valueOf(rows))) {
      int place = IntStream.range(0, rows).filter(each -> rowAt[each] < 0).findFirst().orElse(rows);
      throw missing(axes, values, rising, place);
    }
    return new GridData(rising, Arrays.stream(rowAt, 0, rows).mapToObj(values::get).toList());
  }

  private static CpwlException repeated(List<Axis> axes, Series values, int first, int second) {
    String point = Axis.describe(axes, axis -> axes.get(axis).coordinates().get(first));
    return new CpwlException(
        Diagnostic.error(
                Code.GRID,
                values.span(),
                "the grid point "
                    + point
                    + " is repeated, in "
                    + values.rows().of(first, "and", second))
            .withRemedy("keep one row for each point"));
  }

  private static CpwlException missing(
      List<Axis> axes, Series values, List<List<BigFraction>> rising, int place) {
    BigFraction[] point = new BigFraction[axes.size()];
    int rest = place;
    for (int axis = axes.size() - 1; axis >= 0; axis--) {
      point[axis] = rising.get(axis).get(rest % rising.get(axis).size());
      rest /= rising.get(axis).size();
    }
    List<Integer> sizes = rising.stream().map(List::size).toList();
    return new CpwlException(
        Diagnostic.error(
                Code.GRID,
                values.span(),
                "the grid point " + Axis.describe(axes, axis -> point[axis]) + " is missing")
            .withNote(
                "the coordinates make "
                    + points(sizes)
                    + ", and there are "
                    + Numbers.formatCount(values.size())
                    + " rows")
            .withRemedy("add a row for it, or use scattered(...) for points that form no grid"));
  }

  private static BigInteger product(List<Integer> sizes) {
    return sizes.stream().map(BigInteger::valueOf).reduce(BigInteger.ONE, BigInteger::multiply);
  }

  private static String points(List<Integer> sizes) {
    return sizes.stream().map(Numbers::formatCount).collect(Collectors.joining(" by ")) + " points";
  }
}
