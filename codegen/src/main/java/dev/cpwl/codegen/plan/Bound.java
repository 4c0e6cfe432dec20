package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Lattice;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.ValueTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A last max or min of an output.
 *
 * @param limit a constant or one input
 */
public record Bound(Extremum.Kind kind, Affine limit) {
  /** The clamps, maxes, mins and table's range that an output ends with, the innermost first. */
  static List<Bound> ending(Graph graph, Affine output) {
    List<Bound> bounds = new ArrayList<>();
    List<Affine> rest = List.of(output);
    while (rest.size() == 1
        && rest.get(0).isVariable()
        && !Pins.isPlain(rest.get(0), graph.inputs())) {
      Node node = graph.node(rest.get(0).variable(0));
      rest = List.of();
      if (node instanceof Extremum gate) {
        Predicate<Affine> plain = form -> Pins.isPlain(form, graph.inputs());
        rest = gate.operands().stream().filter(plain.negate()).toList();
        // Where a gate reads nothing else, its inputs are what is being bounded.
        gate.operands().stream()
            .filter(rest.isEmpty() ? Affine::isConstant : plain)
            .forEach(limit -> bounds.add(new Bound(gate.kind(), limit)));
      } else if (node instanceof Curve curve) {
        bounds.addAll(within(range(curve.line())));
      } else if (node instanceof Pick pick && Set.copyOf(pick.values()).size() == 1) {
        // Such cases only say where the function is defined.
        rest = pick.values().subList(0, 1);
      } else if (node instanceof Pick pick) {
        bounds.addAll(within(pick.range()));
      }
    }
    Collections.reverse(bounds);
    return bounds;
  }

  private static Interval range(Polyline line) {
    int left = line.leftSlope().signum();
    int right = line.rightSlope().signum();
    return new Interval(
        line.ys().stream().reduce(Numbers::min).filter(low -> left <= 0 && right >= 0),
        line.ys().stream().reduce(Numbers::max).filter(high -> left >= 0 && right <= 0));
  }

  static List<Bound> within(Interval range) {
    return Stream.concat(
            range.high().stream().map(high -> new Bound(Extremum.Kind.MIN, Affine.of(high))),
            range.low().stream().map(low -> new Bound(Extremum.Kind.MAX, Affine.of(low))))
        .toList();
  }

  static List<Bound> of(ValueTree.Clamp clamp) {
    return Stream.concat(
            clamp.ceilings().stream().map(ceiling -> new Bound(Extremum.Kind.MIN, ceiling)),
            clamp.floors().stream().map(floor -> new Bound(Extremum.Kind.MAX, floor)))
        .toList();
  }

  /** A plan whose outputs end with some bounds, apart from those that can change nothing. */
  static Plan impose(Plan plan, List<List<Bound>> bounds) {
    if (bounds.stream().allMatch(List::isEmpty)) {
      return plan;
    }
    List<RoundingBound.Enclosure> known =
        RoundingBound.outputs(plan, Collections.nCopies(plan.inputs(), Interval.ALL));
    PlanBuilder builder = new PlanBuilder(plan);
    List<Integer> outputs = new ArrayList<>(plan.outputs());
    for (int output = 0; output < outputs.size(); output++) {
      double low = known.get(output).low();
      double high = known.get(output).high();
      for (Bound bound : bounds.get(output)) {
        if (!bound.isIdle(low, high, plan.precision())) {
          Affine limit = bound.limit;
          int value = limit.isConstant() ? builder.constant(limit.constant()) : limit.variable(0);
          outputs.set(output, builder.extreme(bound.kind, List.of(outputs.get(output), value)));
          // The output may now be the limit, so a later bound has that to hold too.
          double level = limit.isConstant() ? plan.precision().round(limit.constant()) : Double.NaN;
          low = Math.min(low, level);
          high = Math.max(high, level);
        }
      }
    }
    return builder.build(outputs);
  }

  /** Whether it leaves all the finite numbers in a range as they are. An unknown end is NaN. */
  boolean isIdle(double low, double high, Precision precision) {
    if (!limit.isConstant()) {
      return false;
    }
    double rough = limit.constant().doubleValue();
    if (Math.abs(rough) > precision.max()) {
      return (rough > 0) == (kind == Extremum.Kind.MIN);
    }
    double rounded = precision.round(limit.constant());
    return kind == Extremum.Kind.MAX ? low >= rounded : high <= rounded;
  }

  /** The lattice that this makes of another. */
  Lattice around(Lattice inner) {
    List<Affine> more = List.of(limit);
    ValueTree.Clamp clamp =
        kind == Extremum.Kind.MAX
            ? new ValueTree.Clamp(more, List.of())
            : new ValueTree.Clamp(List.of(), more);
    return clamp.around(inner);
  }
}
