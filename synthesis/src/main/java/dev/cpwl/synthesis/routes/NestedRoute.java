package dev.cpwl.synthesis.routes;

import dev.cpwl.check.Match;
import dev.cpwl.check.SignalRanges;
import dev.cpwl.check.Subject;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Span;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.jumps.Refusal;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.layers.SizeBound;
import dev.cpwl.synthesis.partition.OutputRanges;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.partition.Partitioner;
import dev.cpwl.synthesis.pieces.Block;
import dev.cpwl.synthesis.pieces.PieceLimit;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Takes an expression node by node, so that its pieces are never listed. A max, min or table is a
 * gate as it stands. A {@code piecewise} is listed and proved as a {@link Block} of its own, and
 * the checker follows its error through everything that reads it.
 */
public final class NestedRoute {
  private static final int WIDENED_PIECES_PER_CASE = 256;

  /**
   * After so many failed blocks in a row, each reading the last, only some of the later ones are
   * tried.
   */
  private static final int FAILURES_IN_A_ROW = 16;

  /** Why a signal has no circuit, and the length of the chain of failed blocks that ends in it. */
  private record Failure(RuntimeException cause, int length) {}

  /**
   * The route, and the warnings of its blocks.
   *
   * @param selects whether every block selects among its affine maps, and adds none up
   */
  public record RouteWithWarnings(Route route, boolean selects, List<Diagnostic> warnings) {}

  private final Subject subject;
  private final Graph graph;
  private final BigFraction blockTolerance;
  private final Function<ListedFunction, Optional<Route>> search;
  private final PieceLimit limit;
  private final Budget budget;
  private final List<Route> blocks = new ArrayList<>();

  /** The blocks whose results still have the wide ranges of interval arithmetic. */
  private final List<Partition> unranged = new ArrayList<>();

  private SignalRanges ranges;

  private final BitSet done = new BitSet();

  /** Per signal that has no circuit of its own, why not. */
  private final Map<Integer, Failure> failures = new HashMap<>();

  private final Map<Span, Diagnostic> warnings = new LinkedHashMap<>();

  private NestedRoute(
      Subject subject,
      BigFraction blockTolerance,
      Function<ListedFunction, Optional<Route>> search,
      PieceLimit limit,
      Budget budget) {
    this.subject = subject;
    this.ranges = subject.ranges();
    this.graph = subject.definition().graph();
    this.blockTolerance = blockTolerance;
    this.search = search;
    this.limit = limit;
    this.budget = budget;
  }

  /**
   * Takes a function node by node. An error of at most half the tolerance rules out any jump beyond
   * it; if the blocks' errors grow to more on their way out, they are tried with less slack.
   *
   * @param search the way to a block's circuit
   * @throws Refusal if a block, taken alone, has a gap or a jump
   * @throws PieceLimit.Exceeded if a block has too many pieces
   */
  public static RouteWithWarnings of(
      Subject subject,
      Function<ListedFunction, Optional<Route>> search,
      PieceLimit limit,
      Budget budget) {
    BigFraction tolerance = subject.definition().tolerance();
    double allowed = Numbers.roundUp(tolerance.divide(2));
    RouteWithWarnings result = new NestedRoute(subject, tolerance, search, limit, budget).run();
    double error = result.route.match().error();
    if (error > allowed && Double.isFinite(error)) {
      BigFraction less =
          Numbers.round(
              tolerance.multiply(BigFraction.from(allowed / error / 2)), 1, RoundingMode.FLOOR);
      result = new NestedRoute(subject, less, search, limit, budget).run();
    }
    return result.route.match().error() <= allowed
        ? result
        : new NestedRoute(subject, BigFraction.ZERO, search, limit, budget).run();
  }

  private RouteWithWarnings run() {
    done.set(0, graph.inputs());
    Map<Integer, List<Integer>> picks =
        IntStream.range(graph.inputs(), graph.signals())
            .boxed()
            .filter(signal -> graph.node(signal) instanceof Pick)
            .collect(Collectors.groupingBy(signal -> ((Pick) graph.node(signal)).branching()));
    for (int signal = graph.inputs(); signal < graph.signals(); signal++) {
      budget.advance("taking nodes", signal);
      if (graph.node(signal) instanceof Gate gate) {
        pass(signal, gate.operands());
      } else if (graph.node(signal) instanceof Pick pick && Match.isMereDomain(subject, pick)) {
        pass(signal, pick.values());
      } else if (!done.get(signal) && !failures.containsKey(signal)) {
        takeBlock(Objects.requireNonNull(picks.get(((Pick) graph.node(signal)).branching())));
      }
    }
    failureOf(graph.outputs().stream())
        .ifPresent(
            failure -> {
              throw failure.cause;
            });
    Route route =
        new Route(
            "node by node",
            Match.ofNodes(subject, blocks.stream().map(Route::match).toList()),
            blocks.stream().mapToInt(Route::repairs).sum(),
            blocks.stream().allMatch(Route::selects)
                ? OptionalInt.empty()
                : OptionalInt.of(SizeBound.ANY_DEPTH));
    boolean selects =
        blocks.stream().allMatch(block -> ErrorGrowth.onlySelects(block.match().circuit()));
    return new RouteWithWarnings(route, selects, List.copyOf(warnings.values()));
  }

  private void pass(int signal, List<Affine> operands) {
    failureOf(operands.stream())
        .ifPresentOrElse(failure -> failures.put(signal, failure), () -> done.set(signal));
  }

  /**
   * Solves a block together with the failed blocks that it reads, since its conditions may exclude
   * the points where those have a gap or a jump. In a chain of failed blocks this would list the
   * pieces of every prefix, so after the first few, only prefixes whose length is a power of two
   * are tried.
   */
  private void takeBlock(List<Integer> results) {
    Optional<Failure> before = failureOf(results.stream().map(graph::node).flatMap(graph::formsOf));
    int length = before.map(Failure::length).orElse(0) + 1;
    Optional<RuntimeException> cause =
        length <= FAILURES_IN_A_ROW || Integer.bitCount(length) == 1
            ? solveWidening(results)
            : before.map(Failure::cause);
    cause.ifPresentOrElse(
        why -> results.forEach(signal -> failures.put(signal, new Failure(why, length))),
        () -> results.forEach(done::set));
  }

  /**
   * Tries ever wider blocks, each taking in twice as many nodes as the last. Returns the failure,
   * if none succeeds.
   */
  private Optional<RuntimeException> solveWidening(List<Integer> results) {
    Block block = new Block(subject, results);
    Optional<Refusal> refusal = Optional.empty();
    for (int more = 1; ; more *= 2) {
      while (block.widen(signal -> !done.get(signal))) {
        budget.check();
      }
      try {
        PieceLimit pieces = refusal.isEmpty() ? limit : widenedLimit(results);
        blocks.add(solve(block, pieces));
        return Optional.empty();
      } catch (Refusal e) {
        refusal = refusal.or(() -> Optional.of(e));
        if (block.isWhole()) {
          return Optional.of(e);
        }
      } catch (PieceLimit.Exceeded e) {
        return Optional.of(refusal.isPresent() ? refusal.get() : e);
      }
      for (int taken = 0; taken < more && block.widen(signal -> true); taken++) {
        budget.check();
      }
    }
  }

  /**
   * Solves a block. Its fault may lie outside the true ranges of what it reads, so after a refusal
   * those ranges are narrowed and it is tried again.
   */
  private Route solve(Block block, PieceLimit pieces) {
    try {
      return Partitioner.solve(
          block.problem(ranges, blockTolerance, pieces), pieces, budget, this::routeOf);
    } catch (Refusal refusal) {
      if (unranged.isEmpty() || block.isWhole()) {
        throw refusal;
      }
      for (Partition earlier : unranged) {
        ranges =
            FarkasProver.prove(
                ranges.narrowed(earlier.checked(), OutputRanges.of(earlier, budget)), budget);
      }
      unranged.clear();
      return solve(block, pieces);
    }
  }

  /**
   * Most refusals are real, so a widened block gets a lower limit on its pieces than the first
   * attempt.
   */
  private PieceLimit widenedLimit(List<Integer> results) {
    int arms =
        graph.branchings().get(((Pick) graph.node(results.get(0))).branching()).arms().size();
    return PieceLimit.required(
        (int) Math.min(limit.pieces(), WIDENED_PIECES_PER_CASE * (long) arms));
  }

  private Optional<Route> routeOf(Partition partition) {
    Optional<Route> route = search.apply(new ListedFunction(partition));
    route.ifPresent(proved -> unranged.add(partition));
    // A case that is unreachable on a block's wider domain is unreachable on the true one.
    route.ifPresent(
        proved ->
            partition.warnings().forEach(warning -> warnings.putIfAbsent(warning.span(), warning)));
    return route;
  }

  private Optional<Failure> failureOf(Stream<Affine> forms) {
    return failures.isEmpty()
        ? Optional.empty()
        : forms
            .flatMapToInt(Affine::variables)
            .mapToObj(failures::get)
            .filter(Objects::nonNull)
            .max(Comparator.comparingInt(Failure::length));
  }
}
