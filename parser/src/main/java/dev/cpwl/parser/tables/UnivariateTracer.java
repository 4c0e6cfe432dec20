package dev.cpwl.parser.tables;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Polyline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Turns a graph of one input into a {@link Univariate}, node by node. Long sums, extrema and lists
 * of cases are joined in pairs, so n knots cost about n log² n. A condition becomes the function
 * that is 1 where it holds and 0 elsewhere.
 */
final class UnivariateTracer implements Node.Visitor<Univariate>, Condition.Visitor<Univariate> {
  private static final Affine TRUE = Affine.of(BigFraction.ONE);

  private final Graph graph;
  private final Runnable step;
  private final List<Univariate> signals =
      new ArrayList<>(List.of(Univariate.of(Affine.ofVariable(0))));
  private final Map<Integer, Univariate> choices = new HashMap<>();

  private UnivariateTracer(Graph graph, Runnable step) {
    this.graph = graph;
    this.step = step;
  }

  /** A graph's first output. {@code step} is run for each affine map that is worked out. */
  static Univariate of(Graph graph, Runnable step) {
    UnivariateTracer tracer = new UnivariateTracer(graph, step);
    graph.nodes().forEach(node -> tracer.signals.add(node.accept(tracer)));
    return tracer.form(graph.outputs().get(0));
  }

  private Univariate form(Affine form) {
    if (form.isVariable()) {
      return signals.get(form.variable(0));
    }
    if (form.variables().allMatch(signal -> signal == 0)) {
      return Univariate.of(form);
    }
    List<Univariate> terms = new ArrayList<>(List.of(Univariate.of(Affine.of(form.constant()))));
    for (int term = 0; term < form.size(); term++) {
      BigFraction weight = form.weight(term);
      terms.add(map(signals.get(form.variable(term)), (probe, affine) -> affine.times(weight)));
    }
    return inPairs(
        terms,
        (a, b) ->
            trace(probe -> a.mapAt(probe).flatMap(affine -> b.mapAt(probe).map(affine::plus))));
  }

  @Override
  public Univariate extremum(Extremum gate) {
    int loses = gate.kind() == Extremum.Kind.MAX ? -1 : 1;
    return inPairs(
        gate.operands().stream().map(this::form).toList(),
        (a, b) ->
            trace(
                probe ->
                    a.mapAt(probe)
                        .flatMap(
                            first ->
                                b.mapAt(probe)
                                    .map(
                                        second ->
                                            probe.sign(first.minus(second)) == loses
                                                ? second
                                                : first))));
  }

  @Override
  public Univariate curve(Curve gate) {
    Polyline line = gate.line();
    return map(
        form(gate.argument()),
        (probe, affine) -> line.affineMap(probe.place(line.xs(), affine) / 2, affine));
  }

  @Override
  public Univariate grid(Grid gate) {
    List<Univariate> arguments = gate.arguments().stream().map(this::form).toList();
    return trace(
        probe -> {
          List<Affine> maps =
              arguments.stream().flatMap(argument -> argument.mapAt(probe).stream()).toList();
          return maps.size() < arguments.size()
              ? Optional.empty()
              : Optional.of(new Grid(maps, gate.table()).affineMap(form -> probe.sign(form) <= 0));
        });
  }

  @Override
  public Univariate pick(Pick node) {
    Univariate choice =
        choices.computeIfAbsent(node.branching(), id -> choice(graph.branchings().get(id)));
    List<Univariate> values = node.values().stream().map(this::form).toList();
    return trace(
        probe ->
            choice
                .mapAt(probe)
                .filter(arm -> !arm.equals(Affine.ZERO))
                .flatMap(arm -> values.get(arm.constant().intValue() - 1).mapAt(probe)));
  }

  /** The number of the arm that is taken, from 1, or 0 where none is. */
  private Univariate choice(Branching branching) {
    List<Univariate> arms = new ArrayList<>();
    for (Condition condition : branching.conditions()) {
      BigFraction number = BigFraction.of(arms.size() + 1);
      arms.add(map(condition.accept(this), (probe, holds) -> holds.times(number)));
    }
    return firstOtherThan(Affine.ZERO, arms);
  }

  @Override
  public Univariate below(Condition.Below condition) {
    int bound = condition.strict() ? 0 : 1;
    return map(
        form(condition.form()), (probe, affine) -> probe.sign(affine) < bound ? TRUE : Affine.ZERO);
  }

  @Override
  public Univariate all(Condition.All condition) {
    return firstOtherThan(TRUE, condition.parts().stream().map(part -> part.accept(this)).toList());
  }

  @Override
  public Univariate any(Condition.Any condition) {
    return firstOtherThan(
        Affine.ZERO, condition.parts().stream().map(part -> part.accept(this)).toList());
  }

  private Univariate firstOtherThan(Affine passed, List<Univariate> parts) {
    return parts.isEmpty()
        ? Univariate.of(passed)
        : inPairs(
            parts,
            (a, b) ->
                trace(
                    probe ->
                        a.mapAt(probe)
                            .flatMap(
                                affine ->
                                    affine.equals(passed) ? b.mapAt(probe) : Optional.of(affine))));
  }

  private Univariate map(Univariate function, BiFunction<LineProbe, Affine, Affine> change) {
    return trace(probe -> function.mapAt(probe).map(affine -> change.apply(probe, affine)));
  }

  private Univariate trace(Function<LineProbe, Optional<Affine>> mapAt) {
    return Univariate.trace(
        probe -> {
          step.run();
          return mapAt.apply(probe);
        });
  }

  private static Univariate inPairs(List<Univariate> parts, BinaryOperator<Univariate> join) {
    int half = parts.size() / 2;
    return half == 0
        ? parts.get(0)
        : join.apply(
            inPairs(parts.subList(0, half), join),
            inPairs(parts.subList(half, parts.size()), join));
  }
}
