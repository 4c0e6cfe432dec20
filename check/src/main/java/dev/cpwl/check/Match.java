package dev.cpwl.check;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.circuits.KinkSums;
import dev.cpwl.check.circuits.StableGates;
import dev.cpwl.check.polyhedra.Obligations;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Pick;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A circuit that is proved to be within some error of a scope's results wherever a case holds. It
 * is continuous, so at a distance d from a case it is within that error and L d of the case's value
 * at the nearest point, where L is its Lipschitz constant. That sum is its crack bound.
 */
public final class Match {
  final Scope scope;

  /** The pieces that it was held against, if it was not put together node by node. */
  final Optional<Pieces> pieces;

  private final Circuit circuit;
  private final double error;
  private final double crackBound;

  /** A signal's form in a circuit, and how far that may be from it in cases and in cracks. */
  private record Lowered(Affine form, double error, double inCracks) {}

  private Match(
      Scope scope, Circuit circuit, double error, double crackBound, Optional<Pieces> pieces) {
    this.scope = scope;
    this.circuit = circuit;
    this.error = error;
    this.crackBound = crackBound;
    this.pieces = pieces;
  }

  /** A circuit in the coordinates of some pieces, which is within an error of their maps. */
  static Match on(Pieces pieces, Circuit circuit, double error) {
    Circuit lifted = pieces.scope.lift(circuit);
    double crackBound = Errors.add(error, drift(lifted, pieces));
    return new Match(pieces.scope, lifted, error, crackBound, Optional.of(pieces));
  }

  /** How far a circuit can move between a point in a crack and the nearest piece. */
  private static double drift(Circuit circuit, Pieces pieces) {
    double[] reach = pieces.crackReach();
    return pieces.crackDistance() == 0 ? 0 : Errors.of(circuit, input -> reach[input]);
  }

  /**
   * The whole function, node by node. A gate stands as it is, and a block's circuit stands for its
   * results. A circuit is continuous, so errors in what it reads move it by at most its slopes.
   *
   * @param blocks each after those that it reads
   */
  public static Match ofNodes(Subject subject, List<Match> blocks) {
    Graph graph = subject.definition().graph();
    if (graph.branchings().isEmpty()) {
      List<Gate> gates = graph.nodes().stream().map(Gate.class::cast).toList();
      return new Match(
          Scope.of(subject),
          KinkSums.gather(new Circuit(graph.inputs(), gates, graph.outputs())),
          0,
          0,
          Optional.empty());
    }
    Map<Affine, Match> byResult = new HashMap<>();
    for (Match block : blocks) {
      require(
          block.scope.subject == subject && !block.scope.isPartial(),
          "a block is not the function's");
      block.scope.results.forEach(result -> byResult.put(result, block));
    }
    GraphBuilder builder = new GraphBuilder(graph.inputs());
    Map<Integer, Lowered> done = new HashMap<>();
    for (int signal = 0; signal < graph.signals(); signal++) {
      subject.budget.check();
      Match block = byResult.get(Affine.ofVariable(signal));
      if (signal < graph.inputs()) {
        done.put(signal, new Lowered(Affine.ofVariable(signal), 0, 0));
      } else if (block != null && !done.containsKey(signal)) {
        block.applyTo(builder, done);
      } else if (graph.node(signal) instanceof Gate gate && areDone(gate.operands(), done)) {
        done.put(
            signal,
            new Lowered(
                builder.add(gate.map(form -> lower(form, done).form)),
                Errors.of(gate, read -> lower(Affine.ofVariable(read), done).error),
                Errors.of(gate, read -> lower(Affine.ofVariable(read), done).inCracks)));
      } else if (graph.node(signal) instanceof Pick pick
          && isMereDomain(subject, pick)
          && areDone(pick.values(), done)) {
        done.put(signal, lower(pick.values().get(0), done));
      }
    }
    List<Lowered> outputs = graph.outputs().stream().map(form -> lower(form, done)).toList();
    return new Match(
        Scope.of(subject),
        KinkSums.gather(builder.circuit(outputs.stream().map(Lowered::form).toList())),
        outputs.stream().mapToDouble(Lowered::error).max().orElse(0),
        outputs.stream().mapToDouble(Lowered::inCracks).max().orElse(0),
        Optional.empty());
  }

  /** The same values on the declared domain, from a circuit without what never wins there. */
  public Match pruned() {
    require(scope.isWhole(), "a circuit is not the function's");
    return new Match(
        scope, StableGates.drop(circuit, scope.subject.box()), error, crackBound, pieces);
  }

  /** Whether a pick has the same value in each of a partial function's cases. */
  public static boolean isMereDomain(Subject subject, Pick pick) {
    return subject.definition().graph().branchings().get(pick.branching()).isPartial()
        && pick.values().stream().allMatch(pick.values().get(0)::equals);
  }

  private void applyTo(GraphBuilder builder, Map<Integer, Lowered> done) {
    List<Lowered> read =
        scope.frontier.stream().map(signal -> lower(Affine.ofVariable(signal), done)).toList();
    List<Affine> forms = builder.apply(circuit, read.stream().map(Lowered::form).toList());
    double total = Errors.add(error, Errors.of(circuit, input -> read.get(input).error));
    double inCracks = Errors.add(crackBound, Errors.of(circuit, input -> read.get(input).inCracks));
    IntStream.range(0, forms.size())
        .filter(i -> scope.results.get(i).isVariable())
        .forEach(
            i ->
                done.put(
                    scope.results.get(i).variable(0), new Lowered(forms.get(i), total, inCracks)));
  }

  private static boolean areDone(List<Affine> forms, Map<Integer, Lowered> done) {
    return forms.stream().flatMapToInt(Affine::variables).allMatch(done::containsKey);
  }

  private static Lowered lower(Affine form, Map<Integer, Lowered> done) {
    Function<Integer, Lowered> of =
        signal ->
            Optional.ofNullable(done.get(signal))
                .orElseThrow(() -> new Rejection("a piecewise has no circuit"));
    return new Lowered(
        form.substitute(signal -> of.apply(signal).form),
        Errors.of(form, signal -> of.apply(signal).error),
        Errors.of(form, signal -> of.apply(signal).inCracks));
  }

  /**
   * This circuit as a function of its own, on a box round the domain. Unlike a function whose
   * numbers were rounded, it is exactly continuous, and has values all over that box.
   */
  public Definition asFunction(List<Interval> box) {
    require(scope.isWhole(), "a circuit is not the function's");
    require(box.size() == circuit.inputs(), "the domain's box has other inputs");
    List<Affine> sides =
        IntStream.range(0, pieces.isPresent() ? box.size() : 0)
            .boxed()
            .flatMap(input -> box.get(input).halfSpacesOf(Affine.ofVariable(input)).stream())
            .toList();
    Definition function = scope.subject.definition();
    return function
        .withGraph(Graph.of(circuit))
        .withTolerance(BigFraction.ZERO)
        .narrowed(sides, function.domainSpan());
  }

  /**
   * Another circuit for the whole function, which was proved for {@link #asFunction this one} on a
   * box.
   */
  public Obligations<Match> through(List<Interval> claimed, Match twin) {
    List<Interval> box = List.copyOf(claimed);
    require(
        twin.scope.subject.definition().equals(asFunction(box)) && twin.scope.isWhole(),
        "a twin is another circuit's");
    return pieces
        .map(own -> own.lieIn(box))
        .orElseGet(Obligations.Builder::new)
        .toProve(
            new Match(
                scope,
                twin.circuit,
                Errors.add(error, twin.error),
                Errors.add(crackBound, twin.crackBound),
                pieces));
  }

  /** The circuit, whose inputs are the signals that the scope reads. */
  public Circuit circuit() {
    return circuit;
  }

  public double error() {
    return error;
  }

  /**
   * The bound all over the domain, cracks included.
   *
   * @param parts the pieces that make up the domain, if the function is partial
   */
  public double crackBound(Optional<Pieces> parts) {
    return pieces.isPresent() || parts.isEmpty()
        ? crackBound
        : Errors.add(crackBound, drift(circuit, parts.get()));
  }
}
