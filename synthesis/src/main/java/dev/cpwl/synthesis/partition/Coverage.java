package dev.cpwl.synthesis.partition;

import dev.cpwl.check.Cases;
import dev.cpwl.check.Pieces;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Span;
import dev.cpwl.synthesis.domain.Core;
import dev.cpwl.synthesis.domain.CoreIndex;
import dev.cpwl.synthesis.domain.Crack;
import dev.cpwl.synthesis.domain.Metric;
import dev.cpwl.synthesis.domain.ProximitySearch;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.jumps.Refusal;
import dev.cpwl.synthesis.listing.Listing;
import dev.cpwl.synthesis.pieces.ListedCases;
import dev.cpwl.synthesis.pieces.Messages;
import dev.cpwl.synthesis.pieces.Piece;
import dev.cpwl.synthesis.pieces.Problem;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The checker's pieces for a listing: its cases, without the flat ones that add nothing, and with
 * each gap shown to be within the crack widths of them.
 *
 * @param widest of the cracks in the gaps, if that is wide
 */
public record Coverage(ListedCases cases, Pieces checked, Optional<Crack> widest) {
  /**
   * A hole whose depth is very near the limit needs ever more patches. After this many projections
   * it is refused.
   */
  private static final int MAX_PROJECTIONS = 2000;

  /**
   * Proves a listing.
   *
   * @param refusal for an error about each branching's first real gap
   */
  static Coverage of(
      Listing listing,
      ListedCases all,
      Function<List<Diagnostic>, Refusal> refusal,
      Budget budget) {
    Problem problem = all.problem();
    Cases listed =
        boxed(
            FarkasProver.prove(
                Cases.of(problem.scope(), listing.steps(), listing.domain().inner().coordinates()),
                budget),
            problem,
            budget);
    List<Cases.Redundancy> redundant = FlatCases.redundant(all, listed, budget);
    Set<Integer> dropped =
        redundant.stream().map(Cases.Redundancy::redundant).collect(Collectors.toSet());
    Cases kept = listed.without(redundant);
    ListedCases cases =
        all.keeping(
            IntStream.range(0, all.pieces().size())
                .filter(i -> !dropped.contains(i))
                .mapToObj(all.pieces()::get)
                .toList());

    List<ProximitySearch.Outcome> gaps =
        listing.gaps().isEmpty() ? List.of() : gaps(listing.gaps(), cases, kept, refusal, budget);
    return new Coverage(
        cases,
        kept.covered(gaps.stream().map(gap -> gap.proof().orElseThrow()).toList()),
        Crack.widest(gaps.stream().flatMap(gap -> gap.widest().stream())));
  }

  /** Each piece as both the checker and the search know it. */
  List<Core> cores() {
    return cores(cases, i -> checked.list().get(i).cell());
  }

  private static List<Core> cores(ListedCases cases, IntFunction<Cell> cells) {
    return IntStream.range(0, cases.pieces().size())
        .mapToObj(i -> new Core(cells.apply(i), cases.pieces().get(i).shape()))
        .toList();
  }

  /** Gives each case a tight bounding box. In one input its half-spaces are that already. */
  private static Cases boxed(Cases cases, Problem problem, Budget budget) {
    return problem.dimension() < 2
        ? cases
        : cases.boxed(
            budget.map(
                "boxing the pieces",
                cases.list().size(),
                i -> new FarkasProver(cases.list().get(i).cell()).boxProof()));
  }

  private static List<ProximitySearch.Outcome> gaps(
      List<Listing.Gap> gaps,
      ListedCases cases,
      Cases checked,
      Function<List<Diagnostic>, Refusal> refusal,
      Budget budget) {
    List<BigFraction> widths = cases.problem().scope().widths();
    CoreIndex cores =
        new CoreIndex(
            cores(cases, i -> checked.list().get(i).cell()), new Metric(widths), cases.hull());
    Map<Span, Diagnostic> errors = new LinkedHashMap<>();
    Map<Integer, ProximitySearch.Outcome> outcomes = new TreeMap<>();
    // A hole is blamed first on the gaps that are known exactly, and then on the innermost
    // branching.
    List<Integer> order =
        IntStream.range(0, gaps.size())
            .boxed()
            .sorted(Comparator.comparingInt(i -> gaps.get(i).rough() ? i + 1 : 0))
            .toList();
    for (int index : order) {
      Listing.Gap gap = gaps.get(index);
      if (!errors.containsKey(gap.branching().span()) && (errors.isEmpty() || !gap.rough())) {
        Cell cell = checked.gaps().get(index).cell();
        ProximitySearch.Outcome found =
            Optional.of(cell)
                .filter(whole -> gap.rough() && gap.choices().isEmpty() && !isCall(gap))
                .flatMap(whole -> ProximitySearch.welded(whole, cores, widths, budget))
                .orElseGet(
                    () -> ProximitySearch.patched(cell, cores, widths, rules(gap, cases), budget));
        outcomes.put(index, found);
        if (found.proof().isEmpty()) {
          errors.put(
              gap.branching().span(),
              new Messages(cases.problem()).gap(gap.branching(), found.uncovered().orElseThrow()));
        }
      }
    }
    if (!errors.isEmpty()) {
      throw refusal.apply(List.copyOf(errors.values()));
    }
    return List.copyOf(outcomes.values());
  }

  private static boolean isCall(Listing.Gap gap) {
    return gap.branching().kind() == Branching.Kind.CALLEE_DOMAIN;
  }

  /** A call may cross the cracks between a callee's cases, but may not leave them. */
  private static ProximitySearch.Rules rules(Listing.Gap gap, ListedCases cases) {
    List<Piece> pieces = cases.pieces();
    return new ProximitySearch.Rules(
        piece -> gap.admits(pieces.get(piece)),
        near ->
            cases.problem().hasWidths()
                && (!isCall(gap)
                    || near.stream().map(i -> pieces.get(i).choices()).distinct().count() > 1),
        true,
        Long.MAX_VALUE,
        MAX_PROJECTIONS + pieces.size());
  }
}
