package dev.cpwl.synthesis.partition;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.pieces.Replay;
import dev.cpwl.model.Budget;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import dev.cpwl.synthesis.geometry.Rows;
import dev.cpwl.synthesis.jumps.Jump;
import dev.cpwl.synthesis.jumps.JumpFinder;
import dev.cpwl.synthesis.jumps.Refusal;
import dev.cpwl.synthesis.listing.Cutting;
import dev.cpwl.synthesis.listing.Lister;
import dev.cpwl.synthesis.listing.Listing;
import dev.cpwl.synthesis.listing.Overlaps;
import dev.cpwl.synthesis.listing.SimplexListing;
import dev.cpwl.synthesis.pieces.ListedCases;
import dev.cpwl.synthesis.pieces.Messages;
import dev.cpwl.synthesis.pieces.Piece;
import dev.cpwl.synthesis.pieces.PieceLimit;
import dev.cpwl.synthesis.pieces.Problem;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/** Takes a problem from its listing to a {@link Partition}. */
public final class Partitioner {
  /**
   * Past this many pieces, cutting the overlaps is slow, so it is done only if the jump lies in
   * one.
   */
  private static final int MANY_PIECES = 1000;

  private final Problem problem;
  private final Budget budget;
  private final Messages messages;

  private Partitioner(Problem problem, Budget budget) {
    this.problem = problem;
    this.budget = budget;
    this.messages = new Messages(problem);
  }

  /**
   * Lists a problem and hands its pieces to a search for a network. If overlaps may be why that
   * gives nothing or a refusal, the problem is listed again with more {@link Cutting}.
   *
   * @throws Refusal if the function has a gap, or the search finds a jump
   * @throws PieceLimit.Exceeded if it has too many pieces
   */
  public static <T> T solve(
      Problem problem, PieceLimit limit, Budget budget, Function<Partition, Optional<T>> search) {
    Optional<T> onSimplices = ofSimplices(problem, limit, budget).flatMap(search);
    if (onSimplices.isPresent()) {
      return onSimplices.get();
    }
    Partitioner partitioner = new Partitioner(problem, budget);
    for (Cutting cutting : Cutting.values()) {
      Listing listing = Lister.list(problem, cutting, limit, budget);
      try {
        Optional<T> found = search.apply(partitioner.screened(listing));
        if (found.isPresent()) {
          return found.get();
        }
      } catch (Refusal refusal) {
        if (!partitioner.mayComeFromOverlaps(refusal, listing, cutting)) {
          throw refusal;
        }
      }
      if (!listing.overlapping()) {
        break;
      }
    }
    throw new Rejection("no network that was found keeps to the function's affine maps");
  }

  /**
   * The partition of a listing by the first match, for a function that is known to have no jump.
   */
  public static Partition exactly(Problem problem, PieceLimit limit, Budget budget) {
    return ofSimplices(problem, limit, budget)
        .orElseGet(
            () -> {
              Partitioner partitioner = new Partitioner(problem, budget);
              Listing listing = Lister.list(problem, Cutting.DIFFERING_OVERLAPS, limit, budget);
              return partitioner.covered(listing, partitioner.casesOf(listing));
            });
  }

  private static Optional<Partition> ofSimplices(Problem problem, PieceLimit limit, Budget budget) {
    return SimplexListing.of(problem, limit, budget)
        .map(
            found ->
                new Partition(
                    new Coverage(found.cases(), found.checked(), Optional.empty()),
                    List.of(),
                    budget));
  }

  /** The full-dimensional cells of a problem, whatever its gaps and jumps. */
  public static List<Piece> unchecked(Problem problem, PieceLimit limit, Budget budget) {
    return Lister.list(
            problem,
            problem.isTolerant() ? Cutting.COVERED_CASES : Cutting.ALL_OVERLAPS,
            limit,
            budget)
        .pieces()
        .stream()
        .filter(piece -> piece.shape().isFullDimensional())
        .toList();
  }

  /** The partition, unless {@link JumpFinder} refuses it first. */
  private Partition screened(Listing listing) {
    ListedCases all = casesOf(listing);
    JumpFinder.refuseAmong(all, !listing.gaps().isEmpty(), budget);
    return covered(listing, all);
  }

  private Partition covered(Listing listing, ListedCases all) {
    return new Partition(
        Coverage.of(listing, all, this::refusalOf, budget), listing.pieces(), budget);
  }

  /** A listing's cases, unless it has a gap that is no crack, or no full-dimensional case. */
  private ListedCases casesOf(Listing listing) {
    refuseGaps(plainGaps(listing));
    if (listing.domain().isFullDimensional()
        && listing.pieces().stream().noneMatch(piece -> piece.shape().isFullDimensional())) {
      refuseGaps(
          listing.gaps().stream()
              .limit(1)
              .map(gap -> messages.gap(gap.branching(), gap.shape().plainPoint()))
              .toList());
      throw new Refusal(List.of(messages.nothingCovered()), List.of());
    }
    return new ListedCases(problem, listing.domain(), listing.pieces(), budget);
  }

  /** An error for each branching's first gap that cannot be a crack. */
  private List<Diagnostic> plainGaps(Listing listing) {
    Map<Span, Diagnostic> first = new LinkedHashMap<>();
    for (Listing.Gap gap : listing.gaps()) {
      boolean forgivable =
          problem.hasWidths()
              && Replay.mayHaveCracks(gap.branching())
              && (gap.shape().isFullDimensional() || !problem.scope().isPartial());
      if (!gap.rough() && !forgivable) {
        first.computeIfAbsent(
            gap.branching().span(),
            span -> messages.gap(gap.branching(), gap.shape().plainPoint()));
      }
    }
    return List.copyOf(first.values());
  }

  private void refuseGaps(List<Diagnostic> gaps) {
    if (!gaps.isEmpty()) {
      throw refusalOf(gaps);
    }
  }

  /**
   * With one branching a gap is certain. With more, it may be in an inner one that only an uncut
   * overlap reaches.
   */
  private Refusal refusalOf(List<Diagnostic> gaps) {
    return problem.graph().branchings().size() == 1
        ? Refusal.evident(gaps, List.of())
        : new Refusal(gaps, List.of());
  }

  private boolean mayComeFromOverlaps(Refusal refusal, Listing listing, Cutting cutting) {
    return listing.overlapping()
        && !refusal.isEvident()
        && (isMarginal(refusal)
            || (cutting == Cutting.COVERED_CASES && !liesBetween(refusal, listing.pieces())));
  }

  /**
   * Whether the largest jump is so little over the tolerance that an uncut overlap may account for
   * the excess.
   */
  private boolean isMarginal(Refusal refusal) {
    BigFraction most = problem.tolerance().multiply(BigFraction.from(1 + 2 * Overlaps.SHARE));
    return refusal.jumps().stream()
        .max(Jump.BY_SIZE)
        .flatMap(Jump::size)
        .filter(size -> size.compareTo(most) <= 0)
        .isPresent();
  }

  /** Whether the largest jump of a large partition lies between pieces, and not in an overlap. */
  private static boolean liesBetween(Refusal refusal, List<Piece> pieces) {
    Optional<double[]> place =
        refusal.jumps().stream().max(Jump.BY_SIZE).map(jump -> jump.where().estimateCentre());
    if (pieces.size() <= MANY_PIECES || place.isEmpty()) {
      return false;
    }
    double depth = 0x1p-36 * Arrays.stream(place.get()).map(Math::abs).sum();
    return pieces.stream()
        .noneMatch(
            piece ->
                piece.shape().halfSpaces().stream()
                    .allMatch(
                        side ->
                            side.row().estimateAt(place.get())
                                < -depth * Rows.estimateNorm(side.row())));
  }
}
