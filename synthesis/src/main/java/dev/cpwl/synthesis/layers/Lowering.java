package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.synthesis.layers.Strategy.Option;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Rewrites a circuit's gates as neurons, one for each pair: max(a, b) = a + relu(b - a), and min(a,
 * b) = a - relu(a - b).
 *
 * <p>The operand a, the <em>base</em>, must get past the neuron's layer. That is free if it is a
 * constant, and nearly so if it is affine, because the inputs are carried once for all readers. So
 * a chain min(so far, next) with {@code next} as its base costs one neuron a member.
 */
final class Lowering implements Gate.Visitor<Lowering.Value> {
  /** A base's affine part is linked with the rest once it has more leaves than this. */
  private static final int LOOSE_LEAVES = 4;

  /** The same, once a weight has more bits than this: they grow with each gate passed. */
  private static final int LOOSE_BITS = 512;

  /** A curve reads its argument through a link if that spares about this many connections. */
  private static final int FAN_OUT = 1 << 16;

  /** A form of the graph's signals, with bounds that may be tighter than its terms show. */
  record Value(Affine form, Range range, int depth) {}

  private final ReluGraph graph;
  private final List<Interval> box;
  private final Strategy strategy;
  private final boolean thorough;
  private final List<Value> gates = new ArrayList<>();
  private final Map<Affine, Value> operands = new HashMap<>();

  /**
   * Prepares to lower one circuit into an empty graph.
   *
   * @param thorough whether to multiply out the difference of two leaves, which shows more neurons
   *     to be duplicates or never to switch, at the price of exact arithmetic
   */
  Lowering(ReluGraph graph, List<Interval> box, Strategy strategy, boolean thorough) {
    this.graph = graph;
    this.box = box;
    this.strategy = strategy;
    this.thorough = thorough;
  }

  /** Adds the circuit's neurons to the graph, and gives its outputs. */
  List<Affine> lower(Circuit circuit) {
    circuit.gates().forEach(gate -> gates.add(gate.accept(this)));
    return circuit.outputs().stream().map(output -> tidy(read(output).form)).toList();
  }

  @Override
  public Value extremum(Extremum gate) {
    Kind kind = gate.kind();
    List<Value> leaves = new ArrayList<>();
    List<Value> inner = new ArrayList<>();
    for (Affine operand : gate.operands()) {
      Value value = read(operand);
      (value.depth == 0 ? leaves : inner).add(value);
    }
    // A constant goes last, where it is the base of the result and leaves nothing to carry.
    leaves.sort(Comparator.comparing(value -> value.form.isConstant()));
    int leftOver = leaves.size() % strategy.leafChain();
    int whole = leaves.size() - (leftOver <= strategy.tail() ? leftOver : 0);
    inner.addAll(chains(kind, leaves.subList(0, whole), strategy.leafChain()));
    inner.sort(Comparator.comparingInt(Value::depth));
    List<Value> last = new ArrayList<>(leaves.subList(whole, leaves.size()));
    if (!inner.isEmpty()) {
      last.add(0, pairByDepth(kind, chains(kind, inner, strategy.innerChain())));
    }
    return chain(kind, last);
  }

  @Override
  public Value curve(Curve gate) {
    Value argument = read(gate.argument());
    Affine x = tidy(argument.form);
    return curve(
        gate.line(), new Value(x, argument.range, graph.depth(x)), bounds(x, argument.range));
  }

  private Value curve(Polyline line, Value argument, Interval domain) {
    if (argument.form.isConstant()) {
      return constant(line.evaluate(argument.form.constant()));
    }
    Kinks kinks = new Kinks(line, domain);
    for (Kind side : Kind.values()) {
      Optional<BigFraction> end = kinks.clamp(side, argument.range);
      if (end.isPresent()) {
        Interval rest =
            side == Kind.MAX ? new Interval(end, domain.high()) : new Interval(domain.low(), end);
        return curve(line, pair(side, argument, constant(end.get())), rest);
      }
    }
    Affine x = argument.form;
    if ((long) (x.size() - 1) * kinks.count() > FAN_OUT && x.size() > LOOSE_LEAVES) {
      x = graph.link(x, argument.range, argument.depth + 1);
    }
    Affine hinges = kinks.hinges(graph, x, argument.range);
    Affine law = kinks.law(x);
    int depth = graph.depth(hinges);
    Affine form = hinges.plus(depth == 0 ? law : past(law, graph.range(law), depth));
    return new Value(form, kinks.range(), graph.depth(form));
  }

  private List<Value> chains(Kind kind, List<Value> values, int length) {
    List<Value> results = new ArrayList<>();
    for (int from = 0; from < values.size(); from += length) {
      results.add(chain(kind, values.subList(from, Math.min(from + length, values.size()))));
    }
    return results;
  }

  private Value chain(Kind kind, List<Value> values) {
    Value result = values.get(0);
    for (Value next : values.subList(1, values.size())) {
      result = pair(kind, result, next);
    }
    return result;
  }

  /** The shallowest tree: as in Huffman's code, the two values that are ready first are paired. */
  private Value pairByDepth(Kind kind, List<Value> values) {
    List<Value> all = new ArrayList<>(values);
    PriorityQueue<Integer> ready =
        new PriorityQueue<>(
            Comparator.<Integer>comparingInt(i -> all.get(i).depth).thenComparingInt(i -> i));
    IntStream.range(0, all.size()).forEach(ready::add);
    while (ready.size() > 1) {
      all.add(pair(kind, all.get(ready.remove()), all.get(ready.remove())));
      ready.add(all.size() - 1);
    }
    return all.get(ready.remove());
  }

  private Value pair(Kind kind, Value a, Value b) {
    boolean max = kind == Kind.MAX;
    Value base = burden(a) < burden(b) ? a : b;
    Value other = burden(a) < burden(b) ? b : a;
    Value upper = max ? other : base;
    Value lower = max ? base : other;
    Affine gap =
        tidy(upper.form.plus(lower.form.withConstant(BigFraction.ZERO).negate()))
            .withConstant(upper.form.constant().subtract(lower.form.constant()));
    if (gap.isConstant()) {
      return gap.constant().signum() > 0 ? other : base;
    }
    Range gapRange = upper.range.plus(lower.range.negate());
    if (thorough) {
      gapRange = gapRange.meet(Range.of(bounds(gap, graph.range(gap))));
    }
    if (gapRange.high() <= 0) {
      return base;
    }
    if (gapRange.low() >= 0 && strategy.has(Option.LINEARIZE)) {
      return other;
    }
    if (!base.form.isConstant() && graph.hasOpposite(gap)) {
      base = other;
      gap = gap.negate();
      gapRange = gapRange.negate();
    }
    Affine neuron = graph.relu(gap, gapRange);
    int depth = graph.depth(neuron);
    Affine form = past(base.form, base.range, depth).plus(max ? neuron : neuron.negate());
    return new Value(form, max ? rangeOfMax(a, b) : rangeOfMin(a, b), graph.depth(form));
  }

  private static Range rangeOfMax(Value a, Value b) {
    Range range = a.range.max(b.range);
    return opposite(a, b) ? range.relu() : range;
  }

  private static Range rangeOfMin(Value a, Value b) {
    Range negated = a.range.negate().max(b.range.negate());
    return (opposite(a, b) ? negated.relu() : negated).negate();
  }

  private static boolean opposite(Value a, Value b) {
    return a.form.size() == b.form.size()
        && !a.form.isConstant()
        && a.form.variable(0) == b.form.variable(0)
        && a.form.equals(b.form.negate());
  }

  /** Orders operands by what it would cost to carry them as the base. */
  private int burden(Value value) {
    int inner = 0;
    for (int term = 0; term < value.form.size(); term++) {
      inner += graph.signal(value.form.variable(term)).depth() > 0 ? 1 : 0;
    }
    return value.form.isConstant() ? -1 : inner;
  }

  /** A short form that equals a base, and can be read after the layer at some depth. */
  private Affine past(Affine base, Range range, int depth) {
    if (base.isConstant()) {
      return base;
    }
    Affine leaves = graph.leafPart(base);
    if (strategy.has(Option.WHOLE) || leaves.size() > LOOSE_LEAVES || isLong(base)) {
      return graph.link(base, range, Math.max(depth, graph.depth(base) + 1));
    }
    if (base.size() - leaves.size() <= 1) {
      return base;
    }
    Affine inner = graph.innerPart(base);
    return graph
        .link(inner, graph.range(inner), Math.max(depth, graph.depth(base) + 1))
        .plus(leaves)
        .plus(base.constant());
  }

  private static boolean isLong(Affine form) {
    for (int term = 0; term < form.size(); term++) {
      BigFraction weight = form.weight(term);
      if (weight.getNumerator().bitLength() + weight.getDenominator().bitLength() > LOOSE_BITS) {
        return true;
      }
    }
    return false;
  }

  /** Bounds on a form: exact if it reads only the inputs, and otherwise those given. */
  private Interval bounds(Affine form, Range known) {
    return graph.depth(form) == 0 ? Interval.of(graph.expand(form), box::get) : known.interval();
  }

  /** The same form, with its leaves made one if there is time for that. */
  private Affine tidy(Affine form) {
    if (!thorough) {
      return form;
    }
    Affine leaves = graph.leafPart(form);
    return leaves.size() <= 1
        ? form
        : graph.innerPart(form).plus(graph.leaf(graph.expand(leaves))).plus(form.constant());
  }

  private static Value constant(BigFraction value) {
    return new Value(Affine.of(value), Range.of(value), 0);
  }

  /** The value of a form of the circuit's signals. */
  private Value read(Affine operand) {
    int inputs = graph.inputs();
    if (operand.size() == 1
        && operand.variable(0) >= inputs
        && operand.equals(Affine.ofVariable(operand.variable(0)))) {
      return gates.get(operand.variable(0) - inputs);
    }
    return operands.computeIfAbsent(operand, this::translate);
  }

  private Value translate(Affine operand) {
    int inputs = graph.inputs();
    Affine leaf = graph.leaf(ReluGraph.select(operand, signal -> signal < inputs));
    Affine rest = ReluGraph.select(operand, signal -> signal >= inputs).plus(operand.constant());
    Affine form = rest.substitute(signal -> gates.get(signal - inputs).form).plus(leaf);
    Range range = Range.of(rest, signal -> gates.get(signal - inputs).range);
    return new Value(form, range.plus(graph.range(leaf)), graph.depth(form));
  }
}
