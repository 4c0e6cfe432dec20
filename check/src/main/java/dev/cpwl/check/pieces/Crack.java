package dev.cpwl.check.pieces;

import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A cell that is to have a piece's laws, and evidence that it is near that piece: an affine step
 * that takes each of its points into the piece, and the range of that step along each axis.
 */
public record Crack(int piece, List<HalfSpace> walls, List<Affine> step, List<Interval> ranges) {
  public Crack {
    walls = List.copyOf(walls);
    step = List.copyOf(step);
    ranges = List.copyOf(ranges);
  }

  /**
   * Walls within which a step is at most 1 long, with each axis measured in its width. A square is
   * below its chord between the ends of a range, so the last wall is the sum of the chords, less 1.
   */
  public static List<Affine> shortWithin(
      List<Affine> step, List<Interval> ranges, List<BigFraction> widths) {
    List<Affine> walls = new ArrayList<>();
    Affine.Sum chords = Affine.sum().add(BigFraction.ONE.negate());
    for (int axis = 0; axis < widths.size(); axis++) {
      Affine move = step.get(axis);
      if (widths.get(axis).signum() == 0) {
        walls.addAll(List.of(move, move.negate()));
      } else {
        BigFraction low = ranges.get(axis).low().orElseThrow();
        BigFraction high = ranges.get(axis).high().orElseThrow();
        walls.addAll(ranges.get(axis).wallsOf(move));
        chords.add(
            widths.get(axis).pow(-2), move.times(low.add(high)).plus(low.multiply(high).negate()));
      }
    }
    walls.add(chords.build());
    return walls;
  }

  /** Where a step takes each point. */
  public static List<Affine> landing(List<Affine> step) {
    return IntStream.range(0, step.size())
        .mapToObj(i -> step.get(i).plus(Affine.ofVariable(i)))
        .toList();
  }

  /** Whether each point of a cell is within 1 of another, with each axis measured in its width. */
  public boolean isNear(AdvisedCell cell, AdvisedCell target, List<BigFraction> widths) {
    List<Affine> landing = landing(step);
    return ranges.stream().allMatch(Interval::isBounded)
        && shortWithin(step, ranges, widths).stream().allMatch(wall -> holds(wall, cell))
        && target.walls().stream()
            .allMatch(wall -> holds(wall.toAffine().substitute(landing::get), cell));
  }

  private static boolean holds(Affine form, AdvisedCell cell) {
    return cell.implies(HalfSpace.of(cell.formOf(form)));
  }
}
