package dev.cpwl.check.assertions;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Separates whether a graph's outputs have values from what those values are.
 *
 * <p>The <em>probe</em> of a form is a sum of picks that is at most 0 where the form has a value,
 * and has none elsewhere. It has the conditions on the way to that value and nothing else, so a
 * case or a call counts only where it is reached. A boundary that strict comparisons leave out has
 * a value if the cases that border it agree there.
 */
final class Definedness {
  private final Graph source;

  /** The source's nodes and branchings with their boundaries filled, and then the probes' own. */
  private final List<Node> nodes;

  private final List<Branching> branchings;

  /** For each signal of the source, the picks of its probe, counted from the first of all those. */
  private final List<BitSet> probes;

  Definedness(Graph source) {
    this.source = source;
    nodes = new ArrayList<>(source.nodes());
    branchings = new ArrayList<>(source.branchings().stream().map(Definedness::filled).toList());
    probes = new ArrayList<>(Collections.nCopies(source.inputs(), new BitSet()));
    for (int signal = source.inputs(); signal < source.signals(); signal++) {
      Node node = source.node(signal);
      BitSet probe = picksOf(source.formsOf(node));
      if (node instanceof Pick pick && !(probe.isEmpty() && isTotal(casesOf(pick)))) {
        probe = new BitSet();
        probe.set(nodes.size() - source.nodes().size());
        addProbe(pick, signal);
      }
      probes.add(probe);
    }
  }

  /** The graph with one more output, which is the probe of all the others. */
  Graph probed() {
    List<Affine> outputs = new ArrayList<>(source.outputs());
    outputs.add(probe(source.outputs().stream()));
    return new Graph(source.inputs(), nodes, branchings, outputs);
  }

  /** A graph that is defined everywhere, and has the same outputs wherever they have values. */
  Graph total() {
    List<Branching> total = new ArrayList<>();
    for (Branching cases : branchings) {
      List<Branching.Arm> arms = new ArrayList<>(cases.arms());
      arms.add(new Branching.Arm(Condition.ALWAYS, arms.remove(arms.size() - 1).span()));
      total.add(withArms(cases, arms.stream()));
    }
    return new Graph(source.inputs(), nodes, total, source.outputs());
  }

  private void addProbe(Pick pick, int signal) {
    Branching cases = casesOf(pick);
    List<Branching.Arm> arms = new ArrayList<>(cases.arms());
    List<Affine> values = new ArrayList<>();
    pick.values().forEach(value -> values.add(probe(Stream.of(value))));
    if (leavesBoundaries(cases)) {
      List<Affine> twice = Stream.concat(pick.values().stream(), pick.values().stream()).toList();
      nodes.set(signal - source.inputs(), new Pick(pick.branching(), twice, pick.range()));
      arms.add(new Branching.Arm(agreement(pick, signal), cases.span()));
      // Were it 0 like the others, folding constant conditions would take the cases to agree.
      values.add(Affine.of(BigFraction.ONE.negate()));
    }
    nodes.add(new Pick(branchings.size(), values));
    branchings.add(withArms(cases, arms.stream()));
  }

  /** That a point is in the closure of some cases, and all of those give a signal's value. */
  private Condition agreement(Pick pick, int signal) {
    List<Condition> closures =
        casesOf(pick).conditions().stream().map(Definedness::closure).toList();
    List<Condition> parts = new ArrayList<>(List.of(new Condition.Any(closures)));
    for (int arm = 0; arm < closures.size(); arm++) {
      Affine gap = pick.values().get(arm).minus(Affine.ofVariable(signal));
      parts.add(
          new Condition.Any(
              List.of(closures.get(arm).not(), Condition.inside(List.of(gap, gap.negate())))));
    }
    return new Condition.All(parts);
  }

  private Branching casesOf(Pick pick) {
    return source.branchings().get(pick.branching());
  }

  private BitSet picksOf(Stream<Affine> forms) {
    BitSet picks = new BitSet();
    forms.flatMapToInt(Affine::variables).forEach(signal -> picks.or(probes.get(signal)));
    return picks;
  }

  private Affine probe(Stream<Affine> forms) {
    Affine.Sum sum = Affine.sum();
    picksOf(forms).stream().forEach(pick -> sum.add(BigFraction.ONE, source.signals() + pick));
    return sum.build();
  }

  private static boolean isTotal(Branching cases) {
    return cases.conditions().contains(Condition.ALWAYS);
  }

  private static boolean leavesBoundaries(Branching cases) {
    return !isTotal(cases) && cases.conditions().stream().anyMatch(c -> !closure(c).equals(c));
  }

  /** Some cases, followed by their closures if those hold more. */
  private static Branching filled(Branching cases) {
    Stream<Branching.Arm> closures =
        cases.arms().stream().map(arm -> new Branching.Arm(closure(arm.condition()), arm.span()));
    return leavesBoundaries(cases)
        ? withArms(cases, Stream.concat(cases.arms().stream(), closures))
        : cases;
  }

  private static Branching withArms(Branching cases, Stream<Branching.Arm> arms) {
    return new Branching(cases.kind(), arms.toList(), cases.span(), cases.call());
  }

  /** A condition with no strict comparison. */
  private static Condition closure(Condition condition) {
    if (condition instanceof Condition.All all) {
      return new Condition.All(all.parts().stream().map(Definedness::closure).toList());
    }
    if (condition instanceof Condition.Any any) {
      return new Condition.Any(any.parts().stream().map(Definedness::closure).toList());
    }
    return new Condition.Below(((Condition.Below) condition).form(), false);
  }
}
