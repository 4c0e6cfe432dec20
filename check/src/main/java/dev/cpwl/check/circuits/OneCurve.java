package dev.cpwl.check.circuits;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Subject;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Polyline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** On an interval, a polyline is farthest from a line at an end or at one of its own points. */
public record OneCurve(Polyline line) implements Shape {
  @Override
  public double distance(Cell cell, Affine map, DistanceProof proof) {
    require(proof instanceof DistanceProof.Knots, "a curve has the evidence of another shape");
    require(
        cell.dimension() == 1 && map.variables().allMatch(input -> input == 0),
        "a curve is compared in another dimension than 1");
    Interval range =
        Subject.plainBox(cell.halfSpaces().stream().map(HalfSpace::toAffine).toList(), 1).get(0);
    BigFraction slope = map.weightOf(0);
    if ((range.low().isEmpty() && !slope.equals(line.leftSlope()))
        || (range.high().isEmpty() && !slope.equals(line.rightSlope()))) {
      return Double.POSITIVE_INFINITY;
    }
    int first = range.low().map(line::segmentAt).orElse(0);
    int last = range.high().map(line::segmentAt).orElse(line.size());
    List<BigFraction> places = new ArrayList<>(line.xs().subList(Math.min(first, last), last));
    range.low().ifPresent(places::add);
    range.high().ifPresent(places::add);
    double worst = 0;
    for (BigFraction x : places) {
      int point = Collections.binarySearch(line.xs(), x);
      BigFraction y = point >= 0 ? line.ys().get(point) : line.evaluate(x);
      worst = Math.max(worst, Numbers.roundUp(y.subtract(map.evaluate(input -> x)).abs()));
    }
    return worst;
  }
}
