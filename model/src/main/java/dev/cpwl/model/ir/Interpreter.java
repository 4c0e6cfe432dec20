package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Evaluates a graph exactly at one point, straight from its definition. It is the reference that
 * networks and generated code are tested against, so it shares no reasoning with them.
 */
public final class Interpreter {
  private Interpreter() {}

  /** The outputs; empty where a value or a comparison needs a branching that has no arm there. */
  public static Optional<List<BigFraction>> evaluate(Graph graph, List<BigFraction> point) {
    List<Optional<BigFraction>> signals = signals(graph, point);
    List<BigFraction> outputs =
        graph.outputs().stream().flatMap(form -> valueOf(form, signals).stream()).toList();
    return outputs.size() == graph.outputs().size() ? Optional.of(outputs) : Optional.empty();
  }

  /** The value of each input and node; empty where it needs a branching that has no arm. */
  public static List<Optional<BigFraction>> signals(Graph graph, List<BigFraction> point) {
    List<Optional<BigFraction>> signals = new ArrayList<>();
    point.forEach(value -> signals.add(Optional.of(value)));
    Node.Visitor<Optional<BigFraction>> step = new Step(graph, signals);
    graph.nodes().forEach(node -> signals.add(node.accept(step)));
    return signals;
  }

  /** A form's value, given the {@link #signals}; empty if it reads one that has none. */
  public static Optional<BigFraction> valueOf(Affine form, List<Optional<BigFraction>> signals) {
    DotProduct sum = new DotProduct();
    for (int term = 0; term < form.size(); term++) {
      Optional<BigFraction> value = signals.get(form.variable(term));
      if (value.isEmpty()) {
        return value;
      }
      sum.add(form.weight(term), value.get());
    }
    sum.add(form.constant(), BigFraction.ONE);
    return Optional.of(sum.value());
  }

  private record Step(Graph graph, List<Optional<BigFraction>> signals)
      implements Node.Visitor<Optional<BigFraction>> {
    @Override
    public Optional<BigFraction> extremum(Extremum gate) {
      List<BigFraction> values =
          gate.operands().stream().flatMap(form -> valueOf(form, signals).stream()).toList();
      return values.size() == gate.operands().size()
          ? values.stream().reduce(gate.kind()::of)
          : Optional.empty();
    }

    @Override
    public Optional<BigFraction> curve(Curve gate) {
      return valueOf(gate.argument(), signals).map(gate.line()::evaluate);
    }

    @Override
    public Optional<BigFraction> grid(Grid gate) {
      return gate.arguments().stream().allMatch(form -> valueOf(form, signals).isPresent())
          ? Optional.of(gate.evaluate(form -> valueOf(form, signals).orElseThrow()))
          : Optional.empty();
    }

    @Override
    public Optional<BigFraction> pick(Pick node) {
      List<Branching.Arm> arms = graph.branchings().get(node.branching()).arms();
      List<Optional<BigFraction>> compared = new ArrayList<>();
      for (int arm = 0; arm < arms.size(); arm++) {
        boolean holds =
            arms.get(arm)
                .condition()
                .holds(
                    comparison -> {
                      Optional<BigFraction> value = valueOf(comparison.form(), signals);
                      compared.add(value);
                      return value.isPresent()
                          && value.get().signum() < (comparison.strict() ? 0 : 1);
                    });
        if (compared.contains(Optional.<BigFraction>empty())) {
          break;
        }
        if (holds) {
          return valueOf(node.values().get(arm), signals);
        }
        compared.clear();
      }
      return Optional.empty();
    }
  }
}
