package dev.cpwl.check.bounds;

import dev.cpwl.check.polyhedra.Box;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * What is known of every point of a branch: a box for the inputs, and for each operand an interval,
 * a run of segments, and a form in doubles from which the units that are affine have been removed.
 * Only a fresh {@link #copy} is ever changed.
 */
final class Enclosure {
  final double[] boxLow;
  final double[] boxHigh;
  final double[] low;
  final double[] high;
  final int[] firstSegment;
  final int[] lastSegment;
  final SparseForm[] forms;

  /** Whether some of the bounds contradict each other. */
  boolean empty;

  /** Knows nothing. */
  Enclosure(UnitGraph graph) {
    List<Operand> operands = graph.operands;
    boxLow = filled(graph.inputs, Double.NEGATIVE_INFINITY);
    boxHigh = filled(graph.inputs, Double.POSITIVE_INFINITY);
    low = filled(operands.size(), Double.NEGATIVE_INFINITY);
    high = filled(operands.size(), Double.POSITIVE_INFINITY);
    firstSegment = new int[operands.size()];
    lastSegment = operands.stream().mapToInt(own -> own.breakpoints.nearest.length).toArray();
    forms = operands.stream().map(own -> own.image).toArray(SparseForm[]::new);
  }

  private Enclosure(Enclosure from, boolean sharesOperands) {
    boxLow = from.boxLow.clone();
    boxHigh = from.boxHigh.clone();
    low = sharesOperands ? from.low : from.low.clone();
    high = sharesOperands ? from.high : from.high.clone();
    firstSegment = sharesOperands ? from.firstSegment : from.firstSegment.clone();
    lastSegment = sharesOperands ? from.lastSegment : from.lastSegment.clone();
    forms = sharesOperands ? from.forms : from.forms.clone();
    empty = from.empty;
  }

  private static double[] filled(int length, double value) {
    double[] array = new double[length];
    Arrays.fill(array, value);
    return array;
  }

  Enclosure copy() {
    return new Enclosure(this, false);
  }

  /** A copy of which only the box may be changed. */
  Enclosure copyBox() {
    return new Enclosure(this, true);
  }

  /** Narrows an input's interval. An end that is NaN says nothing. */
  void narrowInput(int axis, double least, double most) {
    boxLow[axis] = least > boxLow[axis] ? least : boxLow[axis];
    boxHigh[axis] = most < boxHigh[axis] ? most : boxHigh[axis];
    empty |= boxLow[axis] > boxHigh[axis];
  }

  /** Narrows an operand's interval, and its segments to match. An end that is NaN says nothing. */
  void narrow(Operand operand, double least, double most) {
    int id = operand.id;
    low[id] = least > low[id] ? least : low[id];
    high[id] = most < high[id] ? most : high[id];
    empty |= low[id] > high[id];
    double[] breakpoints = operand.breakpoints.nearest;
    while (!isSettled(operand) && low[id] > breakpoints[firstSegment[id]]) {
      firstSegment[id]++;
    }
    while (!isSettled(operand) && high[id] < breakpoints[lastSegment[id] - 1]) {
      lastSegment[id]--;
    }
  }

  /** Whether an operand stays in one segment. */
  boolean isSettled(Operand operand) {
    return firstSegment[operand.id] == lastSegment[operand.id];
  }

  /** The breakpoint in the middle of an operand's segments, if it has more than one. */
  Optional<Kink> middleKink(Operand operand) {
    int id = operand.id;
    return isSettled(operand)
        ? Optional.empty()
        : Optional.of(new Kink(id, (firstSegment[id] + lastSegment[id] - 1) >>> 1));
  }

  boolean isBounded() {
    return Box.of(boxLow, boxHigh).isBounded();
  }
}
