package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.verification.Maximum;
import dev.cpwl.synthesis.verification.Verifier;
import org.apache.commons.numbers.fraction.BigFraction;

/** Searches for a maximum by branch and bound, for an amount of work that is counted, not timed. */
final class LimitedSearch {
  /** The steps of a proof for each piece that may be listed: by default, some ten seconds' work. */
  private static final long STEPS_PER_PIECE = 1_000_000;

  /** A branch takes about its graph's nodes times its weights in steps, and at least this many. */
  private static final long LEAST_STEPS = 500_000;

  private LimitedSearch() {}

  /**
   * The greatest value of a form of a graph's signals on a function's domain, to within a gap.
   *
   * @param effort the share of a proof's work to spend
   */
  static Maximum maximize(
      Synthesis function, Graph graph, Affine objective, BigFraction gap, double effort) {
    long weights = graph.nodes().stream().flatMap(graph::formsOf).mapToLong(Affine::size).sum();
    double steps = effort * STEPS_PER_PIECE * function.settings().maxPieces();
    long branches = (long) Math.ceil(steps / Math.max(LEAST_STEPS, weights * graph.nodes().size()));
    Budget budget = function.settings().budget();
    Maximum found =
        new Verifier(budget, branches)
            .maximize(graph, function.domain().condition(), objective, gap);
    budget.check();
    return found;
  }
}
