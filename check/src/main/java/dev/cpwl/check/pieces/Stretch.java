package dev.cpwl.check.pieces;

import static dev.cpwl.check.Errors.add;
import static dev.cpwl.check.Errors.multiply;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.HalfSpace;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How far pushing a cell's walls outwards takes it. If no wall moves by more than a share s of its
 * height over an inner point c, the result lies in the cell enlarged about c by 1 + s. So no point
 * of it is farther from the cell than s times the cell's reach from c, however sharp its corners.
 */
public final class Stretch {
  private Stretch() {}

  /**
   * How far each wall may move, so that this distance is at most 1 with each axis measured in its
   * width.
   */
  public static double[] room(AdvisedCell cell, double[] widths) {
    List<HalfSpace> walls = cell.walls();
    Optional<Box> centre = Box.inside(cell.estimateCentre(), walls, cell.zero());
    if (centre.isEmpty()) {
      return new double[walls.size()];
    }
    Box box = cell.tighten().box();
    double square = 0;
    for (int axis = 0; axis < widths.length; axis++) {
      double at = centre.get().low(axis);
      double reach = Math.nextUp(Math.max(box.high(axis) - at, at - box.low(axis)));
      double length = Math.nextUp(reach / widths[axis]);
      square = add(square, multiply(length, length));
    }
    double reach = Math.nextUp(Math.sqrt(square));
    return walls.stream()
        .mapToDouble(wall -> Math.nextDown(-centre.get().ceiling(wall.row(), cell.zero()) / reach))
        .map(room -> room > 0 ? room : 0)
        .toArray();
  }

  /** Whether no wall moves by more than its room. */
  public static boolean fits(double[] offsets, double[] room) {
    return IntStream.range(0, room.length).allMatch(j -> Math.abs(offsets[j]) <= room[j]);
  }
}
