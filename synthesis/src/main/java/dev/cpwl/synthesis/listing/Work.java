package dev.cpwl.synthesis.listing;

import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.pieces.PieceLimit;

/** Counts a listing's steps against its limit. A step is a microsecond or two on any input. */
public final class Work {
  /** The share of repeats is first judged after this many cells. */
  private static final int SAMPLE = 32;

  private final PieceLimit limit;
  private long steps;

  /** The steps up to the last cell. */
  private long before;

  private long repeatedSteps;
  private long repeatedCells;

  /**
   * Whether there are more cells than pieces allowed, so that only repeats can save the listing.
   */
  private boolean needsRepeats;

  public Work(PieceLimit limit) {
    this.limit = limit;
  }

  /** Takes note that there are very likely at least so many cells. */
  void expect(double cells) {
    if (cells > limit.cells()) {
      throw new PieceLimit.Exceeded();
    }
    needsRepeats = cells > limit.pieces();
  }

  /** Counts some steps, or throws {@link PieceLimit.Exceeded} if they are too many. */
  public void spend(long more) {
    Budget.UNLIMITED.check();
    steps += more;
    if (steps - repeatedSteps > limit.steps() || steps > limit.steps() * limit.repeats()) {
      throw new PieceLimit.Exceeded();
    }
  }

  long steps() {
    return steps;
  }

  /** Counts some cuts of a polyhedron. */
  public void cuts(long count, Polyhedron cell) {
    spend(count * (1 + cell.effort() / 8));
  }

  /** Notes a finished cell. If it repeats earlier maps, it counts only against the wider limits. */
  void cell(boolean repeated) {
    if (repeated) {
      repeatedCells++;
      repeatedSteps += steps - before;
    }
    before = steps;
  }

  /** Refuses to go on with more pieces than the limit. */
  void allow(long pieces) {
    long fresh = pieces - repeatedCells;
    boolean hopeless = needsRepeats && pieces >= SAMPLE && fresh > repeatedCells;
    if (hopeless || fresh > limit.pieces() || pieces > limit.cells()) {
      throw new PieceLimit.Exceeded();
    }
  }
}
