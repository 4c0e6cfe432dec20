package dev.cpwl.check.layers;

import dev.cpwl.check.Ranges;
import dev.cpwl.check.Rejection;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A numbered list of functions of the inputs, with facts that are proved of each on a box. Two
 * forms of them are equal on the box if they become identical when signals are replaced by their
 * expansions. An expansion reads only lower signals, so that replacement ends.
 */
final class Signals {
  /**
   * What is known of a signal.
   *
   * @param expansion a form that it equals
   * @param argument a form whose ReLU it is
   */
  private record Facts(
      Optional<Affine> expansion, Optional<Affine> argument, Supplier<Interval> range) {}

  private final List<Facts> signals = new ArrayList<>();

  /** The ranges of the lowest signals: those up to the highest that was asked for. */
  private final List<Interval> ranges;

  Signals(List<Interval> box) {
    box.forEach(side -> signals.add(new Facts(Optional.empty(), Optional.empty(), () -> side)));
    this.ranges = new ArrayList<>(box);
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Rejection("the layers do not compute the circuit: " + otherwise);
    }
  }

  int size() {
    return signals.size();
  }

  /** Adds a signal that equals a form, and lies in a range. */
  void addSum(Affine form, Supplier<Interval> range) {
    signals.add(new Facts(Optional.of(known(form)), Optional.empty(), range));
  }

  /** Adds the ReLU of a form. */
  void addHinge(Affine argument, Optional<ReluClaim> twin) {
    Extremum relu = new Extremum(Kind.MAX, List.of(known(argument), Affine.ZERO));
    signals.add(
        new Facts(
            twin.map(claim -> relu(argument, claim)), Optional.of(argument), () -> range(relu)));
  }

  /** A form, which must read only signals that there are. */
  Affine known(Affine form) {
    require(
        form.isConstant() || (form.variable(0) >= 0 && form.variable(form.size() - 1) < size()),
        "a signal is undefined");
    return form;
  }

  Interval range(Affine form) {
    return Interval.of(form, this::range);
  }

  Interval range(Extremum gate) {
    return Ranges.of(gate, this::range);
  }

  private Interval range(int signal) {
    while (ranges.size() <= signal) {
      ranges.add(Ranges.shortened(signals.get(ranges.size()).range.get()));
    }
    return ranges.get(signal);
  }

  /** A form that equals the ReLU of an argument. */
  Affine relu(Affine argument, ReluClaim claim) {
    if (claim instanceof ReluClaim.Stable settled) {
      requireEqual(argument, settled.form());
      Interval range = range(settled.form());
      Optional<BigFraction> floor = (settled.on() ? range : range.negate()).low();
      require(floor.isPresent() && floor.get().signum() >= 0, "a ReLU may switch");
      return settled.on() ? settled.form() : Affine.ZERO;
    }
    ReluClaim.Scaled scaled = (ReluClaim.Scaled) claim;
    Affine multiple = known(Affine.ofVariable(scaled.hinge())).times(scaled.factor());
    Optional<Affine> hinge = signals.get(scaled.hinge()).argument;
    require(hinge.isPresent(), "a signal is no hinge");
    Affine same = hinge.orElseThrow().times(scaled.factor());
    requireEqual(argument, same);
    // relu(c f) is c relu(f) for c >= 0, and c f - c relu(f) for c < 0.
    return scaled.factor().signum() >= 0 ? multiple : same.minus(multiple);
  }

  /** Expands the highest signal of the difference until nothing is left. */
  void requireEqual(Affine a, Affine b) {
    if (known(a).equals(known(b))) {
      return;
    }
    NavigableMap<Integer, BigFraction> rest = new TreeMap<>();
    BigFraction constant = add(rest, BigFraction.ONE, a).add(add(rest, BigFraction.of(-1), b));
    while (!rest.isEmpty()) {
      Map.Entry<Integer, BigFraction> highest = rest.pollLastEntry();
      if (highest.getValue().signum() != 0) {
        Optional<Affine> expansion = signals.get(highest.getKey()).expansion;
        require(expansion.isPresent(), "two forms differ in a weight");
        constant = constant.add(add(rest, highest.getValue(), expansion.orElseThrow()));
      }
    }
    require(constant.signum() == 0, "two forms differ by a constant");
  }

  /** Adds the terms of a multiple of a form to a sum, and gives that multiple's constant. */
  private static BigFraction add(Map<Integer, BigFraction> sum, BigFraction factor, Affine form) {
    Affine multiple = form.times(factor);
    for (int term = 0; term < multiple.size(); term++) {
      sum.merge(multiple.variable(term), multiple.weight(term), Numbers::add);
    }
    return multiple.constant();
  }
}
