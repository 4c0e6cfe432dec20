package dev.cpwl.check.bounds;

import static dev.cpwl.check.Rejection.index;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Polyline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Writes a graph's nodes as units. A max or min becomes a tournament of ReLUs, and a {@code
 * piecewise} becomes a select for each comparison.
 *
 * <p>Every unit has a value everywhere. A signal that may have none gets a second form beside it,
 * its <em>fault</em>, which is 0 where it has a value and at least 1 elsewhere.
 */
final class Lowering {
  private static final Affine ONE = Affine.of(BigFraction.ONE);

  private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;

  private final Graph graph;
  private final Segments relu = Segments.relu();
  private final Affine[] values;
  private final Affine[] faults;
  private final List<Unit> units = new ArrayList<>();
  private final List<Operand> operands = new ArrayList<>();
  private final Map<Unit, Affine> knownUnits = new HashMap<>();
  private final Map<OperandKey, Operand> knownOperands = new HashMap<>();
  private final Map<Long, Affine> reluArguments = new HashMap<>();
  private final IdentityHashMap<Polyline, Segments> polylines = new IdentityHashMap<>();
  private final Map<Polyline, Segments> rulers = new HashMap<>();

  private record OperandKey(Affine form, Breakpoints breakpoints) {}

  /** Lowers the nodes that some forms need. */
  Lowering(Graph graph, List<Affine> forms) {
    this.graph = graph;
    forms.forEach(form -> form.variables().forEach(read -> index(read, graph.signals(), "signal")));
    values = new Affine[graph.signals()];
    faults = new Affine[graph.signals()];
    Arrays.setAll(values, Affine::ofVariable);
    Arrays.fill(faults, Affine.ZERO);
    for (int signal : graph.needed(forms, given -> false)) {
      Budget.UNLIMITED.check();
      Node node = graph.node(signal);
      values[signal] = node.accept(new NodeValue());
      faults[signal] =
          node instanceof Pick pick ? faultOf(pick) : faultOf(graph.formsOf(node).toList());
    }
  }

  UnitGraph build() {
    return new UnitGraph(graph.inputs(), units, operands);
  }

  /** A form of the graph's signals as one of the units'. */
  Affine valueOf(Affine form) {
    return form.substitute(signal -> values[signal]);
  }

  /** A form of the units that is positive just where one of some forms has no value. */
  Affine faultOf(List<Affine> forms) {
    if (graph.branchings().isEmpty()) {
      return Affine.ZERO;
    }
    List<Affine> read =
        forms.stream().flatMapToInt(Affine::variables).mapToObj(signal -> faults[signal]).toList();
    Affine.Sum sum = Affine.sum();
    read.stream()
        .flatMapToInt(Affine::variables)
        .distinct()
        .forEach(signal -> sum.add(BigFraction.ONE, signal));
    return read.contains(ONE) ? ONE : sum.build();
  }

  Operand operand(Affine form, Breakpoints breakpoints) {
    return knownOperands.computeIfAbsent(
        new OperandKey(form, breakpoints),
        unseen -> {
          operands.add(new Operand(operands.size(), form, breakpoints));
          return operands.get(operands.size() - 1);
        });
  }

  private Affine add(Unit unit) {
    return knownUnits.computeIfAbsent(
        unit,
        unseen -> {
          units.add(unit);
          return Affine.ofVariable(graph.inputs() + units.size() - 1);
        });
  }

  private Affine curve(Affine argument, Segments segments) {
    return argument.isConstant()
        ? Affine.of(segments.polyline.evaluate(argument.constant()))
        : add(new CurveUnit(operand(argument, segments.breakpoints), segments));
  }

  /** max(a, b) = b + relu(a - b), and min(a, b) = b - relu(b - a), where b may be a constant. */
  private Affine extremum(Extremum.Kind kind, List<Affine> forms) {
    if (forms.size() == 1) {
      return forms.get(0);
    }
    Affine left = extremum(kind, forms.subList(0, forms.size() / 2));
    Affine right = extremum(kind, forms.subList(forms.size() / 2, forms.size()));
    Affine a = left.isConstant() ? right : left;
    Affine b = left.isConstant() ? left : right;
    return kind == Extremum.Kind.MAX ? b.plus(relu(a.minus(b))) : b.minus(relu(b.minus(a)));
  }

  /**
   * A ReLU, in terms of an earlier one if its argument is a multiple of that one's. Two networks
   * then share what they have in common, even if one was rescaled. For c below 0, relu(c f) = c f -
   * c relu(f).
   */
  private Affine relu(Affine argument) {
    if (argument.isConstant()) {
      return curve(argument, relu);
    }
    Affine earlier = reluArguments.putIfAbsent(directionHash(argument), argument);
    if (earlier != null) {
      BigFraction factor = argument.weight(0).divide(earlier.weight(0));
      if (earlier.times(factor).equals(argument)) {
        Affine scaled = curve(earlier, relu).times(factor);
        return factor.signum() > 0 ? scaled : argument.minus(scaled);
      }
    }
    return curve(argument, relu);
  }

  /** A number that a form nearly always shares with its multiples, and seldom with another form. */
  private static long directionHash(Affine form) {
    double first = form.weight(0).doubleValue();
    double last = form.weight(form.size() - 1).doubleValue();
    long hash = Float.hashCode((float) (form.constant().doubleValue() / first) + 0f);
    hash = HASH_FACTOR * hash + Float.hashCode((float) (last / first));
    for (int term = 0; term < form.size(); term++) {
      int sign = form.weight(term).signum() * form.weight(0).signum();
      hash = HASH_FACTOR * hash + sign * (form.variable(term) + 1L);
    }
    return hash;
  }

  private Affine select(Affine test, boolean strict, Affine ifTrue, Affine ifFalse) {
    if (test.isConstant() || ifTrue.equals(ifFalse)) {
      return test.constant().signum() < (strict ? 0 : 1) ? ifTrue : ifFalse;
    }
    return add(
        new SelectUnit(
            operand(test, strict ? Breakpoints.BELOW_ZERO : Breakpoints.AT_MOST_ZERO),
            operand(ifTrue, Breakpoints.NONE),
            operand(ifFalse, Breakpoints.NONE)));
  }

  /** Chooses between two forms by one comparison. */
  private interface Choice {
    Affine of(Condition.Below test, Affine ifTrue, Affine ifFalse);
  }

  /** Chooses by a whole condition, whose comparisons are made in order until it is decided. */
  private static Affine choose(Condition condition, Affine ifTrue, Affine ifFalse, Choice choice) {
    if (condition instanceof Condition.Below test) {
      return choice.of(test, ifTrue, ifFalse);
    }
    boolean all = condition instanceof Condition.All;
    List<Condition> parts =
        all ? ((Condition.All) condition).parts() : ((Condition.Any) condition).parts();
    Affine rest = all ? ifTrue : ifFalse;
    for (int part = parts.size() - 1; part >= 0; part--) {
      rest = choose(parts.get(part), all ? rest : ifTrue, all ? ifFalse : rest, choice);
    }
    return rest;
  }

  /** What the first arm that holds gives, or else a last resort. */
  private Affine firstMatch(Pick pick, UnaryOperator<Affine> gives, Affine resort, Choice choice) {
    List<Condition> conditions = graph.branchings().get(pick.branching()).conditions();
    Affine rest = resort;
    for (int arm = conditions.size() - 1; arm >= 0; arm--) {
      Budget.UNLIMITED.check();
      rest = choose(conditions.get(arm), gives.apply(pick.values().get(arm)), rest, choice);
    }
    return rest;
  }

  private Affine compare(Condition.Below test, Affine ifTrue, Affine ifFalse) {
    return select(valueOf(test.form()), test.strict(), ifTrue, ifFalse);
  }

  private Affine faultOf(Pick pick) {
    return firstMatch(
        pick,
        value -> faultOf(List.of(value)),
        ONE,
        (test, ifTrue, ifFalse) ->
            select(faultOf(List.of(test.form())), false, compare(test, ifTrue, ifFalse), ONE));
  }

  private final class NodeValue implements Node.Visitor<Affine> {
    @Override
    public Affine extremum(Extremum gate) {
      return Lowering.this.extremum(gate.kind(), gate.map(Lowering.this::valueOf).operands());
    }

    @Override
    public Affine curve(Curve gate) {
      return Lowering.this.curve(
          valueOf(gate.argument()), polylines.computeIfAbsent(gate.line(), Segments::new));
    }

    @Override
    public Affine grid(Grid gate) {
      List<Operand> arguments = new ArrayList<>();
      List<Operand> coordinates = new ArrayList<>();
      List<List<Operand>> differences = new ArrayList<>();
      for (int j = 0; j < gate.arguments().size(); j++) {
        Segments ruler = rulers.computeIfAbsent(gate.table().ruler(j), Segments::new);
        arguments.add(operand(valueOf(gate.arguments().get(j)), ruler.breakpoints));
        Affine coordinate = add(new CurveUnit(arguments.get(j), ruler));
        differences.add(new ArrayList<>());
        for (int i = 0; i < j; i++) {
          Affine difference = coordinates.get(i).form.minus(coordinate);
          differences.get(j).add(operand(difference, GridUnit.diagonals(gate.table(), i, j)));
        }
        coordinates.add(operand(coordinate, Breakpoints.NONE));
      }
      return add(new GridUnit(gate.table(), arguments, coordinates, differences));
    }

    /** Where no arm holds any value will do, and the last arm's spares its comparisons. */
    @Override
    public Affine pick(Pick node) {
      List<Affine> arms = node.values();
      Affine last = arms.isEmpty() ? Affine.ZERO : valueOf(arms.get(arms.size() - 1));
      return firstMatch(node, Lowering.this::valueOf, last, Lowering.this::compare);
    }
  }
}
