package dev.cpwl.codegen.plan;

import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Form;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Precision;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Rounds an exact circuit to a plan. Each distinct form is computed once, when first needed. */
final class CircuitRounding implements Gate.Visitor<Integer> {
  private final PlanBuilder plan;
  private final CodeOptions options;
  private final Origin origin;
  private final Optional<Pins> pins;
  private final CurveRounding curves;
  private final List<Integer> signals = new ArrayList<>();
  private final Map<Affine, Integer> forms = new HashMap<>();
  private final Map<List<?>, RoundedAxis> axes = new HashMap<>();
  private final Map<GridTable, GridValues> grids = new HashMap<>();

  private CircuitRounding(Circuit circuit, List<Interval> box, CodeOptions options) {
    this.options = options;
    plan = new PlanBuilder(options.precision(), circuit.inputs());
    origin = Origin.near(circuit, box, options.precision());
    pins = options.form() == Form.RELU ? Optional.empty() : Optional.of(new Pins(circuit));
    curves = new CurveRounding(plan, options);
  }

  /**
   * The plan of a circuit whose inputs lie in a box. A step that computes a named form gets its
   * name.
   */
  static Plan of(
      Circuit circuit, List<Interval> box, CodeOptions options, Map<Affine, String> names) {
    CircuitRounding rounding = new CircuitRounding(circuit, box, options);
    IntStream.range(0, circuit.inputs()).forEach(rounding.signals::add);
    for (Gate gate : circuit.gates()) {
      Budget.UNLIMITED.check();
      rounding.signals.add(gate.accept(rounding));
    }
    List<Integer> outputs = circuit.outputs().stream().map(rounding::valueOf).toList();
    names.forEach(rounding::name);
    return rounding.plan.build(outputs);
  }

  private void name(Affine form, String name) {
    Integer value = form.isVariable() ? signals.get(form.variable(0)) : forms.get(form);
    if (value != null && !form.isConstant()) {
      plan.name(value, name);
    }
  }

  /** A network as a circuit with a gate for every hidden neuron. */
  static Circuit neuronByNeuron(Network network) {
    List<Gate> gates = new ArrayList<>();
    List<Affine> layer = List.of();
    for (List<Affine> next : network.layers()) {
      int firstSender = layer.isEmpty() && gates.isEmpty() ? 0 : network.inputs() + gates.size();
      layer.forEach(n -> gates.add(new Extremum(Extremum.Kind.MAX, List.of(n, Affine.ZERO))));
      layer = next.stream().map(neuron -> renumber(neuron, firstSender)).toList();
    }
    return new Circuit(network.inputs(), gates, layer);
  }

  private static Affine renumber(Affine neuron, int firstSender) {
    Affine.Sum sum = Affine.sum().add(neuron.constant());
    for (int term = 0; term < neuron.size(); term++) {
      sum.add(neuron.weight(term), firstSender + neuron.variable(term));
    }
    return sum.build();
  }

  @Override
  public Integer extremum(Extremum gate) {
    List<Affine> operands = gate.operands();
    if (gate.kind() == Extremum.Kind.MAX
        && operands.size() == 2
        && operands.get(0).size() == operands.get(1).size()
        && operands.get(0).equals(operands.get(1).negate())) {
      return plan.add(new Step.Abs(valueOf(operands.get(0))));
    }
    List<Affine> rivals = operands.stream().filter(form -> !neverWins(form, gate.kind())).toList();
    return plan.extreme(
        gate.kind(), (rivals.isEmpty() ? operands : rivals).stream().map(this::valueOf).toList());
  }

  /**
   * Whether an operand is a constant beyond the precision's range, on the side where it is never
   * chosen.
   */
  private boolean neverWins(Affine form, Extremum.Kind kind) {
    return form.isConstant()
        && form.constant().signum() == (kind == Extremum.Kind.MAX ? -1 : 1)
        && !isNumber(form.constant());
  }

  private boolean isNumber(BigFraction value) {
    return Math.abs(value.doubleValue()) <= plan.precision().max();
  }

  @Override
  public Integer grid(Grid gate) {
    GridValues grid = grids.computeIfAbsent(gate.table(), this::round);
    List<Integer> operands = gate.arguments().stream().map(this::valueOf).toList();
    return plan.add(new Step.Interpolation(operands, grid));
  }

  private GridValues round(GridTable table) {
    boolean halved =
        table.axes().stream().anyMatch(knots -> RoundedAxis.needsHalving(knots, plan.precision()));
    Function<List<BigFraction>, RoundedAxis> axis =
        knots ->
            axes.computeIfAbsent(
                List.of(knots, halved),
                key -> new RoundedAxis(knots, halved, plan.precision(), options.optimize()));
    return new GridValues(table, table.axes().stream().map(axis).toList(), plan.precision());
  }

  @Override
  public Integer curve(Curve gate) {
    Affine argument = gate.argument();
    Polyline line = gate.line();
    BigFraction middle = line.xs().get(line.size() / 2);
    if (argument.isVariable() || !isFarFromZero(line)) {
      return curves.lower(valueOf(argument), line);
    }
    // Rounding a large argument would blur the points, so both are measured from the middle one.
    List<BigFraction> xs = line.xs().stream().map(x -> x.subtract(middle)).toList();
    return curves.lower(
        valueOf(argument.plus(middle.negate())),
        new Polyline(xs, line.ys(), line.leftSlope(), line.rightSlope()));
  }

  private boolean isFarFromZero(Polyline line) {
    double first = line.xs().get(0).doubleValue();
    double span = line.xs().get(line.size() - 1).doubleValue() - first;
    return span > 0 && Math.abs(first) > plan.precision().harmlessLoss() * span;
  }

  private int valueOf(Affine form) {
    return forms.computeIfAbsent(form, this::lower);
  }

  private int lower(Affine form) {
    return pins.flatMap(found -> found.of(form))
        .flatMap(this::pinned)
        .orElseGet(() -> unpinned(form));
  }

  private Optional<Integer> pinned(Pins.Split split) {
    Affine form = split.line();
    PinnedLine all = new PinnedLine(form.weight(0), form.constant(), List.copyOf(split.pins()));
    List<PinnedLine.Pin> reached =
        all.pins().stream().filter(p -> isNumber(p.height()) && isNumber(all.crossing(p))).toList();
    if (reached.isEmpty()) {
      return Optional.empty();
    }
    PinnedLine line = new PinnedLine(all.slope(), all.intercept(), reached);
    int x = signals.get(form.variable(0));
    int value = line.lower(plan, x).orElseGet(() -> curves.search(x, line.asPolyline()));
    if (split.base().isConstant()) {
      return Optional.of(value);
    }
    Step.Term base = new Step.Term(1, split.base().variable(0));
    return Optional.of(plan.sum(List.of(new Step.Term(1, value), base), BigFraction.ZERO));
  }

  private int unpinned(Affine form) {
    if (form.size() == 1 && isFar(form.weight(0), form.constant(), plan.precision())) {
      // w x + c = w (x - a) + (c + w a), where a is next to the zero -c / w.
      BigFraction zero = form.constant().divide(form.weight(0)).negate();
      if (isNumber(zero)) {
        BigFraction anchor = BigFraction.from(plan.precision().round(zero));
        return measured(form, signal -> anchor);
      }
    }
    return measured(form, origin.helps(form) ? origin::of : signal -> BigFraction.ZERO);
  }

  /** Whether {@code slope * x + intercept} would cancel badly near its zero. */
  static boolean isFar(BigFraction slope, BigFraction intercept, Precision precision) {
    double size = Math.abs(intercept.doubleValue());
    return !slope.abs().equals(BigFraction.ONE)
        && Math.max(size, size / Math.abs(slope.doubleValue())) >= precision.harmlessLoss();
  }

  /** The value of a form, with each signal measured from an anchor. */
  private int measured(Affine form, IntFunction<BigFraction> anchors) {
    List<Step.Term> terms = new ArrayList<>();
    BigFraction constant = form.constant();
    for (int term = 0; term < form.size(); term++) {
      int value = signals.get(form.variable(term));
      BigFraction anchor = anchors.apply(form.variable(term));
      if (anchor.signum() != 0) {
        value = plan.offset(value, anchor);
        constant = constant.add(anchor.multiply(form.weight(term)));
      }
      terms.add(plan.term(form.weight(term), value));
    }
    return plan.sum(terms, constant);
  }
}
