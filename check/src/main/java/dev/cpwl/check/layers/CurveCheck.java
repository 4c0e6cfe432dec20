package dev.cpwl.check.layers;

import static dev.cpwl.check.layers.Signals.require;

import dev.cpwl.check.Ranges;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Polyline;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Writes one curve gate as a form of signals. Whatever segment is the pivot, a polyline is that
 * segment's affine map plus, for each point, the change of slope times a ReLU that faces away from
 * the pivot. A ReLU may be left out if the argument never passes its point.
 */
final class CurveCheck {
  private final Polyline line;
  private final Signals signals;
  private final Map<Affine, DerivationStep.Pair> pairs;

  CurveCheck(Polyline line, Signals signals, Map<Affine, DerivationStep.Pair> pairs) {
    this.line = line;
    this.signals = signals;
    this.pairs = pairs;
  }

  /** Adds the signal that equals the polyline of the step's operand. */
  void define(DerivationStep.CurveGate step) {
    Affine x = step.operand();
    Interval range = signals.range(x);
    for (int clamp : step.clamps()) {
      DerivationStep.Pair pair = pairs.get(Affine.ofVariable(clamp));
      require(pair != null, "a clamp is no pair");
      range = clamped(x, range, Objects.requireNonNull(pair));
      x = Affine.ofVariable(clamp);
    }
    signals.requireEqual(x, step.argument());
    Interval domain = range.meet(signals.range(step.argument()));
    signals.addSum(sum(step, domain), () -> Ranges.of(line, domain));
  }

  /** The range of x after a clamp, which must move it only where the polyline is level. */
  private Interval clamped(Affine x, Interval range, DerivationStep.Pair pair) {
    Affine bound = pair.base().equals(x) ? pair.other() : pair.base();
    require(bound.isConstant() && (pair.base().equals(x) || pair.other().equals(x)), "no clamp");
    Optional<BigFraction> end = Optional.of(bound.constant());
    Interval moved =
        pair.kind() == Kind.MAX ? new Interval(range.low(), end) : new Interval(end, range.high());
    for (int segment = first(moved); segment <= last(moved); segment++) {
      require(line.slope(segment).signum() == 0, "a curve is clamped where it is not level");
    }
    return Ranges.of(
        new Extremum(pair.kind(), List.of(Affine.ofVariable(0), bound)), signal -> range);
  }

  private Affine sum(DerivationStep.CurveGate step, Interval domain) {
    int pivot = step.pivot();
    require(0 <= pivot && pivot <= line.size(), "a curve has no such segment");
    require(
        step.kinks().keySet().stream().allMatch(point -> 0 <= point && point < line.size()),
        "a curve has no such point");
    Affine.Sum sum = Affine.sum().add(line.affineMap(pivot, step.argument()));
    int first = first(domain);
    int last = last(domain);
    BigFraction before = line.slope(0);
    for (int point = 0; point < line.size(); point++) {
      BigFraction after = line.slope(point + 1);
      ReluClaim claim = step.kinks().get(point);
      if (claim == null) {
        boolean unpassed = point < pivot ? point < first : point >= last;
        require(unpassed || after.equals(before), "a curve's kink is left out");
      } else {
        Affine past = step.argument().plus(line.xs().get(point).negate());
        sum.add(after.subtract(before), signals.relu(point < pivot ? past.negate() : past, claim));
      }
      before = after;
    }
    return sum.build();
  }

  /** The number of points at or below an interval's low end, which is its first segment. */
  private int first(Interval range) {
    return range.low().map(line::segmentAt).orElse(0);
  }

  /** The number of points below an interval's high end, which is its last segment. */
  private int last(Interval range) {
    int found =
        range.high().map(high -> Collections.binarySearch(line.xs(), high)).orElse(line.size());
    return found >= 0 ? found : -found - 1;
  }
}
