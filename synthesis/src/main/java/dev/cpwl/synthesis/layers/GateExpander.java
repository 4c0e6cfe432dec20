package dev.cpwl.synthesis.layers;

import dev.cpwl.check.Ranges;
import dev.cpwl.check.layers.DerivationStep;
import dev.cpwl.check.layers.ReluClaim;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Extremum.Kind;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Grid;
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
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Rewrites a circuit's gates as neurons: a tree of {@link PairExpander}, or a curve's {@link
 * HingeExpansion}.
 */
final class GateExpander implements Gate.Visitor<BoundedForm> {
  /** A value is read through a link if that spares about this many connections. */
  private static final int FAN_OUT = 1 << 16;

  private final Circuit circuit;
  private final ReluGraph graph;
  private final List<Interval> box;
  private final Strategy strategy;
  private final Absorption absorption;
  private final PairExpander pairs;
  private final double[] typicalPoint;
  private final List<BoundedForm> gates = new ArrayList<>();
  private final Map<Affine, BoundedForm> operands = new HashMap<>();

  /** Prepares to expand one circuit into an empty graph. */
  GateExpander(Circuit circuit, ReluGraph graph, List<Interval> box, Strategy strategy) {
    this.circuit = circuit;
    this.graph = graph;
    this.box = box;
    this.strategy = strategy;
    this.typicalPoint =
        box.stream()
            .map(DoubleInterval::of)
            .mapToDouble(side -> Math.max(side.low(), Math.min(0, side.high())))
            .toArray();
    this.absorption = new Absorption(circuit, typicalPoint);
    this.pairs = new PairExpander(graph, box, strategy, absorption);
  }

  /** Adds the circuit's neurons to the graph, and gives its outputs. */
  List<Affine> expand(Budget budget) {
    int[] readers = new int[circuit.inputs() + circuit.gates().size()];
    circuit.gates().stream()
        .flatMap(gate -> gate.operands().stream())
        .flatMapToInt(Affine::variables)
        .forEach(signal -> readers[signal]++);
    for (Gate gate : circuit.gates()) {
      budget.check();
      int uses = readers[circuit.inputs() + gates.size()];
      int ready =
          gate.operands().stream().mapToInt(operand -> read(operand).depth()).max().orElseThrow();
      BoundedForm value = gate.accept(this);
      // A gate that never switches is affine. Along a chain of those the exact weights would grow
      // without bound, so a long form becomes a link.
      boolean grown =
          uses > 0
              && value.depth() <= ready
              && PairExpander.isLong(value.form())
              && !gate.operands().stream().allMatch(form -> form.readsBelow(circuit.inputs()));
      gates.add(grown ? linked(value) : readBy(uses - 1, value));
    }
    return circuit.outputs().stream().map(output -> pairs.tidy(read(output).form())).toList();
  }

  @Override
  public BoundedForm extremum(Extremum gate) {
    List<BoundedForm> all = gate.operands().stream().map(this::read).toList();
    List<BoundedForm> leaves = new ArrayList<>();
    List<BoundedForm> chains = new ArrayList<>();
    all.forEach(value -> (value.depth() == 0 ? leaves : chains).add(value));
    // A constant goes last, where it is the base of the result and leaves nothing to carry.
    leaves.sort(Comparator.comparing(value -> value.form().isConstant()));
    int[] depths = chains.stream().mapToInt(BoundedForm::depth).toArray();
    int started =
        strategy
            .deadline(gates.size())
            .map(deadline -> new Chains(depths, leaves.size()).fewest(deadline))
            .orElse(leaves.size());
    chains.addAll(leaves.subList(0, started));
    BoundedForm tree = join(gate.kind(), chains, leaves.subList(started, leaves.size()));
    return tree.named(
        graph.name(
            new DerivationStep.ExtremumGate(
                all.stream().map(BoundedForm::name).toList(), tree.name())));
  }

  /**
   * Adds each leaf to the chain that is ready first. Then, as in Huffman's code, the two values
   * that are ready first are paired until one is left, which gives the shallowest tree.
   */
  private BoundedForm join(Kind kind, List<BoundedForm> chains, List<BoundedForm> leaves) {
    List<BoundedForm> all = new ArrayList<>(chains);
    PriorityQueue<Integer> ready =
        new PriorityQueue<>(
            Comparator.<Integer>comparingInt(i -> all.get(i).depth()).thenComparingInt(i -> i));
    IntStream.range(0, all.size()).forEach(ready::add);
    for (int leaf = 0; leaf < leaves.size() || ready.size() > 1; leaf++) {
      BoundedForm first = all.get(ready.remove());
      BoundedForm second = leaf < leaves.size() ? leaves.get(leaf) : all.get(ready.remove());
      all.add(pairs.of(kind, first, second, gates.size()));
      ready.add(all.size() - 1);
    }
    return all.get(ready.remove());
  }

  @Override
  public BoundedForm curve(Curve gate) {
    BoundedForm operand = read(gate.argument());
    Affine x = pairs.tidy(operand.form());
    int depth = graph.depth(x);
    Affine name = operand.name();
    Interval domain = operand.range().interval();
    if (depth == 0) {
      Affine plain = graph.expand(x);
      domain = Ranges.shortened(Interval.of(plain, box::get));
      name = graph.name(new DerivationStep.Sum(List.of(name, plain)));
    }
    BoundedForm argument = new BoundedForm(x, name, operand.range(), depth, operand.typical());
    return curve(gate.line(), name, List.of(), argument, domain);
  }

  /**
   * A polyline of an operand, given the {@code argument} that some clamps have made of that
   * operand.
   */
  private BoundedForm curve(
      Polyline line, Affine operand, List<Integer> clamps, BoundedForm argument, Interval domain) {
    if (argument.form().isConstant()) {
      BigFraction at = argument.form().constant();
      DerivationStep step =
          new DerivationStep.CurveGate(
              operand, clamps, argument.form(), line.segmentAt(at), Map.of());
      return BoundedForm.constant(line.evaluate(at)).named(graph.name(step));
    }
    HingeExpansion kinks =
        new HingeExpansion(
            line, domain, argument, (term, y) -> absorption.absorbs(term, gates.size(), y));
    boolean mayDeepen = !strategy.has(Option.SHALLOW);
    for (Kind side : Kind.values()) {
      Optional<BigFraction> end = kinks.clamp(side, argument.range());
      if (end.isPresent() && mayDeepen) {
        BoundedForm held = pairs.of(side, argument, BoundedForm.constant(end.get()), gates.size());
        List<Integer> more = new ArrayList<>(clamps);
        more.add(held.name().variable(0));
        Interval rest =
            side == Kind.MAX ? new Interval(end, domain.high()) : new Interval(domain.low(), end);
        return curve(line, operand, more, held, rest);
      }
    }
    BoundedForm x = readBy(kinks.count(), argument);
    Map<Integer, ReluClaim> claims = new HashMap<>();
    Affine hinges = kinks.hinges(graph, x, claims);
    Affine map = line.affineMap(kinks.segment(), x.form());
    int depth = graph.depth(hinges);
    Affine form = hinges.plus(depth == 0 ? map : pairs.past(pairs.plain(map), depth));
    Affine name =
        graph.name(
            new DerivationStep.CurveGate(operand, clamps, x.name(), kinks.segment(), claims));
    return new BoundedForm(form, name, kinks.range(), graph.depth(form), kinks.typical());
  }

  @Override
  public BoundedForm grid(Grid gate) {
    throw new IllegalArgumentException("a grid must be expanded before it is laid out");
  }

  /** A value, as a link if it has many terms and many readers. */
  private BoundedForm readBy(int readers, BoundedForm x) {
    int terms = x.form().size();
    return terms <= PairExpander.LOOSE_LEAVES || (terms - 1L) * readers <= FAN_OUT ? x : linked(x);
  }

  private BoundedForm linked(BoundedForm x) {
    if (strategy.has(Option.SHALLOW)) {
      return x;
    }
    Affine link = graph.link(x, x.depth() + 1);
    return new BoundedForm(link, x.name(), x.range(), graph.depth(link), x.typical());
  }

  /** The value of a form of the circuit's signals. */
  private BoundedForm read(Affine operand) {
    int inputs = graph.inputs();
    if (operand.size() == 1
        && operand.variable(0) >= inputs
        && operand.equals(Affine.ofVariable(operand.variable(0)))) {
      return gates.get(operand.variable(0) - inputs);
    }
    return operands.computeIfAbsent(operand, this::translate);
  }

  private BoundedForm translate(Affine operand) {
    int inputs = graph.inputs();
    Affine leaf = graph.leaf(ReluGraph.select(operand, signal -> signal < inputs));
    Affine rest = ReluGraph.select(operand, signal -> signal >= inputs).plus(operand.constant());
    IntFunction<BoundedForm> gate = signal -> gates.get(signal - inputs);
    Affine form = rest.substitute(signal -> gate.apply(signal).form()).plus(leaf);
    return new BoundedForm(
        form,
        rest.substitute(signal -> gate.apply(signal).name()).plus(leaf),
        DoubleInterval.of(rest, signal -> gate.apply(signal).range()).plus(graph.range(leaf)),
        graph.depth(form),
        typical(operand));
  }

  private double typical(Affine operand) {
    double sum = operand.constant().doubleValue();
    for (int term = 0; term < operand.size(); term++) {
      int signal = operand.variable(term);
      double value =
          signal < graph.inputs()
              ? typicalPoint[signal]
              : gates.get(signal - graph.inputs()).typical();
      sum += value == 0 ? 0 : value * operand.weight(term).doubleValue();
    }
    return sum;
  }
}
