package dev.cpwl.check;

import static dev.cpwl.check.Rejection.index;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.cover.Proximity;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Interval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Some results of a function as a graph of their own, in coordinates that are forms of the
 * function's signals. Wherever those signals are defined in the domain, the coordinates are within
 * the half-spaces, and the graph gives the results.
 */
public final class Scope {
  final Subject subject;
  private final SignalRanges ranges;
  final List<Affine> results;

  /** The signals that the coordinates are forms of. */
  final List<Integer> frontier;

  final Basis basis;
  private final Graph graph;
  private final List<Affine> halfSpaces;

  private Scope(
      SignalRanges ranges,
      List<Affine> results,
      List<Integer> frontier,
      Basis basis,
      Graph graph,
      List<Affine> halfSpaces) {
    this.subject = ranges.subject;
    this.ranges = ranges;
    this.results = results;
    this.frontier = frontier;
    this.basis = basis;
    this.graph = graph;
    this.halfSpaces = halfSpaces;
  }

  /** The whole function. */
  public static Scope of(Subject subject) {
    Graph graph = subject.definition().graph();
    return ofInputs(subject, graph.outputs(), graph);
  }

  /** A function that is 0 where a partial function has a case, which stands for its domain. */
  public static Scope ofDomain(Subject subject) {
    Graph graph = subject.definition().graph();
    Branching cases =
        graph.partial().orElseThrow(() -> new Rejection("a total function is taken for partial"));
    GraphBuilder builder = new GraphBuilder(graph.inputs());
    require(
        cases.conditions().stream()
            .flatMap(Condition::forms)
            .allMatch(form -> form.readsBelow(graph.inputs())),
        "a domain's conditions read more than the inputs");
    List<Affine> zero =
        builder.picks(cases, Collections.nCopies(cases.arms().size(), List.of(Affine.ZERO)));
    return ofInputs(subject, List.of(), builder.graph(zero));
  }

  private static Scope ofInputs(Subject subject, List<Affine> results, Graph graph) {
    List<Integer> inputs = IntStream.range(0, graph.inputs()).boxed().toList();
    return new Scope(
        subject.ranges(),
        results,
        inputs,
        Basis.identity(inputs.size()),
        graph,
        subject.definition().halfSpaces());
  }

  /** Some signals as a function of others behind them, which are free within their ranges. */
  public static Scope ofBlock(SignalRanges ranges, List<Integer> signals, List<Integer> behind) {
    Subject subject = ranges.subject;
    Graph whole = subject.definition().graph();
    List<Integer> frontier = behind.stream().map(s -> index(s, whole.signals(), "signal")).toList();
    List<Affine> results =
        signals.stream().map(s -> Affine.ofVariable(index(s, whole.signals(), "signal"))).toList();
    Map<Integer, Affine> given = new HashMap<>();
    frontier.forEach(signal -> given.put(signal, Affine.ofVariable(given.size())));
    require(given.size() == frontier.size(), "a block reads a signal twice");
    Stream<Affine> read =
        Arrays.stream(whole.needed(results, given::containsKey))
            .mapToObj(whole::node)
            .flatMap(whole::formsOf);
    require(
        Stream.concat(results.stream(), read)
            .flatMapToInt(Affine::variables)
            .allMatch(s -> s >= whole.inputs() || given.containsKey(s)),
        "a block reads an input that is not on its frontier");
    GraphBuilder builder = new GraphBuilder(frontier.size());
    Graph graph = builder.graph(builder.copy(whole, results, given));
    List<Affine> halfSpaces =
        Stream.concat(
                subject.definition().halfSpaces().stream()
                    .filter(halfSpace -> halfSpace.variables().allMatch(given::containsKey)),
                frontier.stream()
                    .flatMap(s -> ranges.of(s).halfSpacesOf(Affine.ofVariable(s)).stream()))
            .map(
                halfSpace ->
                    halfSpace.substitute(signal -> given.getOrDefault(signal, Affine.ZERO)))
            .distinct()
            .toList();
    return new Scope(ranges, results, frontier, Basis.identity(given.size()), graph, halfSpaces);
  }

  /**
   * The same in fewer coordinates, if those tell all that the graph reads. Other half-spaces are
   * dropped, which only widens the domain; in a block, each coordinate's range makes up for some of
   * that.
   */
  public Optional<Scope> within(List<Affine> echelon) {
    require(basis.isIdentity(), "coordinates are changed twice");
    Basis fewer = new Basis(echelon, frontier.size());
    List<Affine> rows = fewer.rows;
    Stream<Affine> read = graph.nodes().stream().flatMap(graph::formsOf);
    if (!Stream.concat(read, graph.outputs().stream()).distinct().allMatch(fewer::spans)) {
      return Optional.empty();
    }
    List<Affine> kept =
        new ArrayList<>(halfSpaces.stream().filter(fewer::spans).map(fewer::project).toList());
    for (int row = 0; row < rows.size() && !isWhole(); row++) {
      Interval range = Interval.of(rows.get(row), i -> ranges.of(frontier.get(i)));
      kept.addAll(range.halfSpacesOf(Affine.ofVariable(row)));
    }
    GraphBuilder builder = new GraphBuilder(rows.size());
    List<Affine> inputs = basis.rows.stream().map(fewer::project).toList();
    Graph projected = builder.graph(builder.apply(graph, inputs));
    return Optional.of(new Scope(ranges, results, frontier, fewer, projected, List.copyOf(kept)));
  }

  public Subject subject() {
    return subject;
  }

  public Graph graph() {
    return graph;
  }

  /** Forms of the coordinates, all at most 0 on the domain. */
  public List<Affine> halfSpaces() {
    return halfSpaces;
  }

  /** Whether its results are the function's outputs, and its frontier the inputs. */
  boolean isWhole() {
    Graph whole = subject.definition().graph();
    return results.equals(whole.outputs())
        && frontier.equals(IntStream.range(0, whole.inputs()).boxed().toList());
  }

  /** Whether its pieces are a partial function's domain. */
  boolean isDomain() {
    return isPartial() && (isWhole() || results.isEmpty());
  }

  /** Whether the cases themselves are its domain. */
  public boolean isPartial() {
    return graph.partial().isPresent();
  }

  /** Each coordinate as a form of the function's signals. */
  public List<Affine> coordinates() {
    return basis.rows.stream()
        .map(row -> row.substitute(i -> Affine.ofVariable(frontier.get(i))))
        .toList();
  }

  /** How far a crack may reach along each coordinate: 0 unless all of them are inputs. */
  public List<BigFraction> widths() {
    List<BigFraction> widths = subject.definition().crackWidths();
    boolean metric =
        basis.isPlain() && frontier.stream().allMatch(signal -> signal < widths.size());
    return basis.rows.stream()
        .map(row -> metric ? widths.get(frontier.get(row.variable(0))) : BigFraction.ZERO)
        .toList();
  }

  /** The distance that a proof shows, which must be from some cells and within the widths. */
  double distance(Proximity proof, Predicate<Cell> isSource) {
    require(proof.sources().stream().allMatch(isSource), "a crack is put beside the wrong case");
    require(proof.widths().equals(widths()) && proof.distance() <= 1, "a crack is too wide");
    return proof.distance();
  }

  /** A form of the coordinates as one of the frontier's signals, numbered from 0. */
  public Affine lift(Affine form) {
    return basis.lift(form);
  }

  /** The same for a circuit, gate for gate. */
  Circuit lift(Circuit circuit) {
    if (basis.isIdentity()) {
      return circuit;
    }
    return new Circuit(
        frontier.size(),
        circuit.gates().stream().map(gate -> gate.map(this::lift)).toList(),
        circuit.outputs().stream().map(this::lift).toList());
  }

  /** The polyhedron of the half-spaces. */
  Cell domain() {
    return Cell.space(graph.inputs()).cutBy(halfSpaces);
  }
}
