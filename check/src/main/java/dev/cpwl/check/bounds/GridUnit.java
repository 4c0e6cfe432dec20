package dev.cpwl.check.bounds;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A {@link Grid}, in the coordinates that count its points along each axis. Its cell follows from
 * the arguments' segments, and its simplex in that cell from the differences of the coordinates.
 * Across several simplices it lies between two parallel planes that enclose their vertices.
 */
final class GridUnit implements Unit {

  private final GridTable table;
  private final double[] values;
  private final List<Operand> arguments;
  private final List<Operand> coordinates;

  /** Entry [j][i] is coordinate i less coordinate j, for i below j. */
  private final List<List<Operand>> differences;

  /** Takes an argument with its axis' points as breakpoints, and its coordinate, for each axis. */
  GridUnit(
      GridTable table,
      List<Operand> arguments,
      List<Operand> coordinates,
      List<List<Operand>> differences) {
    this.table = table;
    this.values = table.values().stream().mapToDouble(SparseForm::image).toArray();
    this.arguments = arguments;
    this.coordinates = coordinates;
    this.differences = differences;
  }

  /** The breakpoints of coordinate i less coordinate j: each difference of two cells' indices. */
  static Breakpoints diagonals(GridTable table, int i, int j) {
    return new Breakpoints(
        IntStream.rangeClosed(-lastCell(table, j), lastCell(table, i))
            .mapToObj(BigFraction::of)
            .toList(),
        false);
  }

  private static int lastCell(GridTable table, int axis) {
    return table.axes().get(axis).size() - 2;
  }

  @Override
  public List<Operand> operands() {
    return Stream.concat(Stream.of(arguments, coordinates), differences.stream())
        .flatMap(List::stream)
        .toList();
  }

  /** The cell along each axis, given each operand's segment. */
  private int[] cells(int[] segments) {
    int[] cells = new int[arguments.size()];
    Arrays.setAll(
        cells, i -> Math.max(0, Math.min(segments[arguments.get(i).id] - 1, lastCell(table, i))));
    return cells;
  }

  @Override
  public Optional<Kink> kink(Enclosure known) {
    int[] from = cells(known.firstSegment);
    int[] to = cells(known.lastSegment);
    int widest = 0;
    for (int axis = 1; axis < from.length; axis++) {
      widest = to[axis] - from[axis] > to[widest] - from[widest] ? axis : widest;
    }
    if (to[widest] > from[widest]) {
      return Optional.of(new Kink(arguments.get(widest).id, (from[widest] + to[widest] + 1) / 2));
    }
    for (int j = 0; j < from.length; j++) {
      for (int i = 0; i < j; i++) {
        Kink kink = diagonal(from, i, j);
        if (!isAhead(known, kink) && known.lastSegment[kink.operand()] > kink.breakpoint()) {
          return Optional.of(kink);
        }
      }
    }
    return Optional.empty();
  }

  /** Where a point is as far into its cell along axis i as along axis j. */
  private Kink diagonal(int[] cells, int i, int j) {
    return new Kink(differences.get(j).get(i).id, cells[i] - cells[j] + lastCell(table, j));
  }

  private static boolean isAhead(Enclosure known, Kink diagonal) {
    return known.firstSegment[diagonal.operand()] > diagonal.breakpoint();
  }

  /** The affine map of the one simplex, as a form of the coordinates. */
  private Affine simplexMap(Enclosure known) {
    int[] cells = cells(known.firstSegment);
    int[] behind = new int[cells.length];
    for (int j = 0; j < cells.length; j++) {
      for (int i = 0; i < j; i++) {
        behind[isAhead(known, diagonal(cells, i, j)) ? j : i]++;
      }
    }
    int corner = pointAt(cells);
    Affine.Sum map = Affine.sum().add(table.values().get(corner));
    for (int axis : axesBy(axis -> behind[axis])) {
      int next = corner + table.stride(axis);
      BigFraction rise = table.values().get(next).subtract(table.values().get(corner));
      map.add(rise, axis).add(rise.multiply(-cells[axis]));
      corner = next;
    }
    return map.build();
  }

  private List<Integer> axesBy(IntToDoubleFunction key) {
    return IntStream.range(0, arguments.size())
        .boxed()
        .sorted(Comparator.comparingDouble(key::applyAsDouble))
        .toList();
  }

  private int pointAt(int[] indices) {
    return IntStream.range(0, indices.length).map(i -> indices[i] * table.stride(i)).sum();
  }

  @Override
  public Affine affineMap(Enclosure known) {
    return simplexMap(known).substitute(axis -> coordinates.get(axis).form);
  }

  @Override
  public Relaxation relax(Propagation pass) {
    double[] slopes = new double[arguments.size()];
    if (kink(pass.known).isEmpty()) {
      Affine map = simplexMap(pass.known);
      Arrays.setAll(slopes, axis -> SparseForm.image(map.weightOf(axis)));
      return Relaxation.affine(
          pass.combine(coordinates, slopes, SparseForm.image(map.constant())),
          Relaxation.Line.IDENTITY);
    }
    int[] from = cells(pass.known.firstSegment);
    int[] to = highestCorner(pass.known);
    int lowest = pointAt(from);
    int highest = pointAt(to);
    for (int axis = 0; axis < slopes.length; axis++) {
      int length = to[axis] - from[axis];
      int step = length * table.stride(axis);
      double rises =
          values[lowest + step] - values[lowest] + values[highest] - values[highest - step];
      slopes[axis] = rises / (2 * length);
    }
    return Relaxation.between(
        pass.combine(coordinates, slopes, 0),
        List.of(new Relaxation.Line(1, -rise(from, to, slopes, -1))),
        List.of(new Relaxation.Line(1, rise(from, to, slopes, 1))));
  }

  @Override
  public double ceiling(Enclosure known, int sign) {
    return rise(
        cells(known.firstSegment), highestCorner(known), new double[arguments.size()], sign);
  }

  private int[] highestCorner(Enclosure known) {
    return Arrays.stream(cells(known.lastSegment)).map(cell -> cell + 1).toArray();
  }

  /** An upper bound on {@code sign * (value - plane)} at the grid's points between two corners. */
  private double rise(int[] from, int[] to, double[] slopes, int sign) {
    double most = Double.NEGATIVE_INFINITY;
    int[] at = from.clone();
    for (int carry = 0; carry >= 0; ) {
      int point = 0;
      double plane = 0;
      double size = 0;
      for (int axis = 0; axis < at.length; axis++) {
        point += at[axis] * table.stride(axis);
        plane += slopes[axis] * at[axis];
        size += Math.abs(slopes[axis]) * at[axis];
      }
      double rounding = (size + Math.abs(values[point])) * (at.length + 4) * 0x1p-52;
      most = Math.max(most, sign * (values[point] - plane) + (rounding + Propagation.TINY));
      for (carry = at.length - 1; carry >= 0 && at[carry]++ == to[carry]; carry--) {
        at[carry] = from[carry];
      }
    }
    return most;
  }

  @Override
  public double estimateAt(Enclosure known, double[] signals) {
    int[] cells = new int[arguments.size()];
    double[] fractions = new double[cells.length];
    for (int axis = 0; axis < cells.length; axis++) {
      double coordinate = known.forms[coordinates.get(axis).id].estimateAt(signals);
      cells[axis] = Math.max(0, Math.min((int) coordinate, lastCell(table, axis)));
      fractions[axis] = coordinate - cells[axis];
    }
    int corner = pointAt(cells);
    double value = values[corner];
    for (int axis : axesBy(axis -> -fractions[axis])) {
      value += fractions[axis] * (values[corner + table.stride(axis)] - values[corner]);
      corner += table.stride(axis);
    }
    return value;
  }
}
