package dev.cpwl.check;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.circuits.KinkSums;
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

/** A circuit that is proved to be within some error of a scope's results, on all of its domain. */
public final class Match {
  final Scope scope;

  /** The pieces that it was held against, if it was not put together node by node. */
  final Optional<Pieces> pieces;

  private final Circuit circuit;
  private final double error;

  /** A signal's form in a circuit, and how far that may be from the signal. */
  private record Lowered(Affine form, double error) {}

  Match(Scope scope, Circuit circuit, double error, Optional<Pieces> pieces) {
    this.scope = scope;
    this.circuit = circuit;
    this.error = error;
    this.pieces = pieces;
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
        done.put(signal, new Lowered(Affine.ofVariable(signal), 0));
      } else if (block != null && !done.containsKey(signal)) {
        block.applyTo(builder, done);
      } else if (graph.node(signal) instanceof Gate gate && areDone(gate.operands(), done)) {
        done.put(
            signal,
            new Lowered(
                builder.add(gate.map(form -> lower(form, done).form)),
                Errors.of(gate, read -> lower(Affine.ofVariable(read), done).error)));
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
        Optional.empty());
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
    IntStream.range(0, forms.size())
        .filter(i -> scope.results.get(i).isVariable())
        .forEach(i -> done.put(scope.results.get(i).variable(0), new Lowered(forms.get(i), total)));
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
        Errors.of(form, signal -> of.apply(signal).error));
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
            .flatMap(input -> box.get(input).wallsOf(Affine.ofVariable(input)).stream())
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
        .toProve(new Match(scope, twin.circuit, Errors.add(error, twin.error), pieces));
  }

  /** The circuit, whose inputs are the signals that the scope reads. */
  public Circuit circuit() {
    return circuit;
  }

  public double error() {
    return error;
  }
}
