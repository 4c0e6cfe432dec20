package dev.cpwl.parser.graph;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Polyline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link Graph} in which equal nodes are one node and constants are folded. Forms read
 * input {@code i} as variable {@code i}; each method gives the form that stands for its result.
 */
public final class GraphBuilder {
  /** 2^64 over the golden ratio, which spreads a product's bits evenly. */
  private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

  private final int inputs;
  private final List<Node> nodes = new ArrayList<>();
  private final Map<Object, Affine> known = new HashMap<>();
  private final List<Branching> branchings = new ArrayList<>();
  private final Map<Branching, Integer> branchingIds = new HashMap<>();

  // A polyline may have millions of points, so it is known by its identity and never hashed.
  private final IdentityHashMap<Polyline, Integer> lineIds = new IdentityHashMap<>();

  public GraphBuilder(int inputs) {
    this.inputs = inputs;
  }

  /** The max or min of one or more forms. */
  public Affine extremum(Extremum.Kind kind, List<Affine> operands) {
    // Of forms that differ by a constant, only one can be the extremum.
    Map<Affine, Affine> bySlope = new LinkedHashMap<>();
    for (Affine form : operands) {
      bySlope.merge(
          form.withConstant(BigFraction.ZERO),
          form,
          (a, b) -> a.withConstant(kind.of(a.constant(), b.constant())));
    }
    List<Affine> rivals = List.copyOf(bySlope.values());
    return rivals.size() == 1
        ? rivals.get(0)
        : share(new ExtremumKey(kind, new HashSet<>(rivals)), new Extremum(kind, rivals));
  }

  /** A polyline applied to a form. Only uses of one {@code Polyline} object are shared. */
  public Affine curve(Affine argument, Polyline line) {
    if (argument.isConstant()) {
      return Affine.of(line.evaluate(argument.constant()));
    }
    int id = lineIds.computeIfAbsent(line, unseen -> lineIds.size());
    return share(new CurveKey(argument, id), new Curve(argument, line));
  }

  /**
   * The values of the first arm that holds.
   *
   * @param values for each arm, the same number of forms
   */
  public List<Affine> picks(Branching branching, List<List<Affine>> values) {
    return decided(branching, values).orElseGet(() -> undecided(branching, values));
  }

  /** The graph of some outputs, without the nodes and branchings that they do not reach. */
  public Graph build(List<Affine> outputs) {
    return Pruning.of(new Graph(inputs, nodes, branchings, outputs));
  }

  /** The values, if the conditions are all constant and select some. */
  private static Optional<List<Affine>> decided(Branching branching, List<List<Affine>> values) {
    List<Condition> conditions = branching.arms().stream().map(Branching.Arm::condition).toList();
    if (!conditions.stream().flatMap(Condition::forms).allMatch(Affine::isConstant)) {
      return Optional.empty();
    }
    Set<List<Affine>> bordering = new HashSet<>();
    for (int arm = 0; arm < conditions.size(); arm++) {
      if (conditions.get(arm).holds(test -> sign(test) < (test.strict() ? 0 : 1))) {
        return Optional.of(values.get(arm));
      }
      if (conditions.get(arm).holds(test -> sign(test) <= 0)) {
        bordering.add(values.get(arm));
      }
    }
    // A boundary that strict comparisons leave out is filled where its sides agree.
    return bordering.size() == 1 ? bordering.stream().findAny() : Optional.empty();
  }

  private static int sign(Condition.Below comparison) {
    return comparison.form().constant().signum();
  }

  private List<Affine> undecided(Branching branching, List<List<Affine>> values) {
    int id = branchingIds.computeIfAbsent(branching, unseen -> branchings.size());
    if (id == branchings.size()) {
      branchings.add(branching);
    }
    return IntStream.range(0, values.get(0).size())
        .mapToObj(element -> new Pick(id, values.stream().map(arm -> arm.get(element)).toList()))
        .map(pick -> share(pick, pick))
        .toList();
  }

  private Affine share(Object key, Node node) {
    return known.computeIfAbsent(
        key,
        unseen -> {
          nodes.add(node);
          return Affine.ofVariable(inputs + nodes.size() - 1);
        });
  }

  /** An extremum, whatever the order of its operands. */
  private record ExtremumKey(Extremum.Kind kind, Set<Affine> operands) {
    /** A set's own hash is a plain sum, which is the same for |x - c| at every c. */
    @Override
    public int hashCode() {
      int hash = kind.hashCode();
      for (Affine operand : operands) {
        hash += Long.hashCode((long) operand.hashCode() * operand.hashCode() * SCRAMBLE);
      }
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ExtremumKey that
          && kind == that.kind
          && operands.equals(that.operands);
    }
  }

  private record CurveKey(Affine argument, int line) {}
}
