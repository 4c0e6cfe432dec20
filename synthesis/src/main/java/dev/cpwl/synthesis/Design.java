package dev.cpwl.synthesis;

import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.jumps.Refusal;
import dev.cpwl.synthesis.lattice.ListedFunction;
import dev.cpwl.synthesis.layers.Layout;
import dev.cpwl.synthesis.partition.Partition;
import dev.cpwl.synthesis.pieces.PieceLimit;
import dev.cpwl.synthesis.routes.Route;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A proved circuit with its layout, and what was learnt on the way to it.
 *
 * @param selecting the quickest proved circuit that selects, which need not be the network's own
 * @param parts the pieces that make up the domain, if the function is partial
 * @param listed the function's pieces, if they were listed
 * @param largestTerms per output, the most members of a term of Algorithm 1; empty if it was not
 *     run
 */
record Design(
    Route route,
    Layout layout,
    Supplier<Route> selecting,
    Optional<Partition> parts,
    List<Interval> box,
    Optional<ListedFunction> listed,
    List<Integer> largestTerms,
    List<Diagnostic> warnings) {
  /** The same function with a network that is not Algorithm 1's. */
  Design withNetwork(Route other, Layout laidOut) {
    return new Design(other, laidOut, selecting, parts, box, listed, List.of(), warnings);
  }

  Design withSelecting(Supplier<Route> other) {
    return new Design(route, layout, other, parts, box, listed, largestTerms, warnings);
  }

  /**
   * A search for a selecting circuit, run when it is first wanted. Its error differs from the
   * network's, so near the tolerance it may fail on a function that is proved already.
   */
  static Supplier<Route> selectingOr(Route proved, Supplier<Optional<Route>> search) {
    return new Lazy<>(
        () -> {
          try {
            return search.get().orElse(proved);
          } catch (Refusal | PieceLimit.Exceeded e) {
            return proved;
          }
        });
  }
}
