package dev.cpwl.check.bounds;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The question of which points meet a condition on a graph's signals, and perhaps of how high an
 * objective gets there. A comparison of a value that does not exist counts as true, and a point
 * where the objective has no value is left out.
 */
public final class Query {
  final Graph graph;
  final Condition condition;
  final UnitGraph units;
  final Optional<Operand> objective;

  /** The objective on the graph's signals. */
  private final Optional<Affine> goal;

  /** The condition on the units' signals. */
  private final Condition lowered;

  private final Map<Condition.Below, Constraint> constraints = new HashMap<>();

  /** A query with no objective. */
  public static Query of(Graph graph, Condition condition) {
    return new Query(graph, condition, Optional.empty());
  }

  public static Query of(Graph graph, Condition condition, Affine objective) {
    return new Query(graph, condition, Optional.of(objective));
  }

  private Query(Graph graph, Condition condition, Optional<Affine> goal) {
    this.graph = graph;
    this.condition = condition;
    this.goal = goal;
    Lowering lowering =
        new Lowering(graph, Stream.concat(condition.forms(), goal.stream()).toList());
    Condition.Below noFault = new Condition.Below(lowering.faultOf(goal.stream().toList()), false);
    Condition defined = register(lowering, noFault, new Condition.Below(Affine.ZERO, false));
    lowered = new Condition.All(List.of(lower(lowering, condition), defined));
    objective = goal.map(form -> lowering.operand(lowering.valueOf(form), Breakpoints.NONE));
    units = lowering.build();
  }

  private Condition lower(Lowering lowering, Condition part) {
    return part.accept(
        new Condition.Visitor<Condition>() {
          @Override
          public Condition below(Condition.Below test) {
            Condition holds = register(lowering, test.map(lowering::valueOf), test);
            Affine fault = lowering.faultOf(List.of(test.form()));
            return fault.equals(Affine.ZERO)
                ? holds
                : new Condition.Any(
                    List.of(
                        holds, register(lowering, new Condition.Below(fault, false).not(), test)));
          }

          @Override
          public Condition all(Condition.All all) {
            return new Condition.All(all.parts().stream().map(own -> own.accept(this)).toList());
          }

          @Override
          public Condition any(Condition.Any any) {
            return new Condition.Any(any.parts().stream().map(own -> own.accept(this)).toList());
          }
        });
  }

  /** Makes a comparison's constraint. One between constants is decided at once. */
  private Condition register(Lowering lowering, Condition.Below test, Condition.Below source) {
    Affine form = test.form();
    if (form.isConstant()) {
      return test.isMetBy(form.constant()) ? Condition.ALWAYS : Condition.ALWAYS.not();
    }
    // Both sides of a range then bound the same operand.
    int sign = form.weight(0).signum();
    Affine rising = sign > 0 ? form : form.negate();
    Operand operand = lowering.operand(rising.withConstant(BigFraction.ZERO), Breakpoints.NONE);
    constraints.put(
        test,
        new Constraint(
            operand, sign, rising.constant().negate(), test.strict(), Optional.of(source)));
    return test;
  }

  Constraint constraintOf(Condition.Below test) {
    return Objects.requireNonNull(constraints.get(test));
  }

  /** The constraint that the objective is above a level. */
  Constraint above(BigFraction level) {
    require(objective.isPresent(), "there is no objective");
    return new Constraint(
        objective.get(),
        -1,
        level,
        true,
        goal.map(form -> new Condition.Below(form.negate().plus(level), true)));
  }

  /** The branch that holds every point. */
  public Branch root() {
    return Branch.root(this, lowered);
  }
}
