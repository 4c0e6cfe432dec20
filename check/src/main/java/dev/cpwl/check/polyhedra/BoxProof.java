package dev.cpwl.check.polyhedra;

import static dev.cpwl.check.Rejection.require;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Evidence for a box round a cell. A bound in doubles needs a box to start from, so the bounds are
 * taken on the cell's part in a trial box. If that part has a point and stays strictly inside the
 * trial box, then by convexity the cell has no other part.
 *
 * @param trial not read if the cell has a bounded box already
 * @param inner a point of the cell in the trial box; likewise
 * @param lows for each axis, multipliers that bound its coordinate from below
 * @param highs the same from above
 */
public record BoxProof(
    Box trial, List<Double> inner, List<Farkas.Rounded> lows, List<Farkas.Rounded> highs) {
  public BoxProof {
    inner = List.copyOf(inner);
    lows = List.copyOf(lows);
    highs = List.copyOf(highs);
    int axes = trial.dimension();
    require(
        inner.size() == axes && lows.size() == axes && highs.size() == axes,
        "the evidence for a box leaves out an axis");
  }

  /** The box that this shows for some half-spaces, or else the one that is known. */
  Box narrow(Box known, List<HalfSpace> halfSpaces) {
    int n = known.dimension();
    require(trial.dimension() == n, "a box has another dimension than its cell");
    boolean bounded = known.isBounded();
    if (!bounded && !startsInside(halfSpaces)) {
      return known;
    }
    Box start = bounded ? known : trial;
    Row zero = Row.zero(n);
    double[] low = new double[n];
    double[] high = new double[n];
    for (int axis = 0; axis < n; axis++) {
      Row coordinate = Row.axis(axis, n);
      double least = -start.ceiling(zero, coordinate, halfSpaces, lows.get(axis));
      double most = start.ceiling(coordinate, zero, halfSpaces, highs.get(axis));
      if (!bounded && !(trial.low(axis) < least && most < trial.high(axis))) {
        return known;
      }
      low[axis] = least > known.low(axis) ? least : known.low(axis);
      high[axis] = most < known.high(axis) ? most : known.high(axis);
    }
    return new Box(low, high);
  }

  private boolean startsInside(List<HalfSpace> halfSpaces) {
    double[] point = inner.stream().mapToDouble(x -> x).toArray();
    return IntStream.range(0, point.length)
            .allMatch(i -> trial.low(i) <= point[i] && point[i] <= trial.high(i))
        && Box.at(point).isInside(halfSpaces);
  }
}
