package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Cell;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts the linear programs of an optional search, and ends one that solves too many. Every task
 * solves the same ones on any machine, so whether the total passes the limit does not depend on the
 * threads or on the clock. A step is a few nanoseconds.
 */
final class WorkLimit {
  /** The steps of a linear program on the smallest cell. */
  private static final long OVERHEAD = 200;

  /** An operation on big integers costs this many steps. */
  private static final long EXACT = 10;

  /** The search has had its share. */
  static final class Exceeded extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** A sample may take this many times its share, and always this many steps. */
  private static final double SAMPLE_SLACK = 2.5;

  private static final long LEAST_SAMPLE_STEPS = 300_000_000;

  private final AtomicLong left;
  private final @Nullable WorkLimit whole;

  WorkLimit(long steps) {
    this(steps, null);
  }

  private WorkLimit(long steps, @Nullable WorkLimit whole) {
    this.left = new AtomicLong(steps);
    this.whole = whole;
  }

  /**
   * A limit within this one for a sample that is some share of the remaining work. It ends early a
   * search that would need several times its steps, as one on a mesh in four inputs does.
   */
  WorkLimit forSample(double share) {
    return new WorkLimit(
        Math.max(LEAST_SAMPLE_STEPS, (long) (SAMPLE_SLACK * share * left.get())), this);
  }

  static WorkLimit none() {
    return new WorkLimit(Long.MAX_VALUE);
  }

  /** Charges for the first basis on a cell. */
  void start(Cell cell) {
    spend(OVERHEAD + rank(cell) * pivot(cell));
  }

  /** Charges for one more objective on a cell, in doubles or in exact arithmetic. */
  void solve(Cell cell, boolean exactly) {
    long elimination = OVERHEAD + 4 * rank(cell) * rank(cell) * cell.dimension();
    spend(OVERHEAD + pivot(cell) + (exactly ? EXACT * elimination : 0));
  }

  private static long rank(Cell cell) {
    return Math.min(cell.dimension(), cell.halfSpaces().size());
  }

  private static long pivot(Cell cell) {
    return (long) cell.dimension() * (cell.halfSpaces().size() + cell.dimension());
  }

  private void spend(long steps) {
    if (left.addAndGet(-steps) < 0) {
      throw new Exceeded();
    }
    if (whole != null) {
      whole.spend(steps);
    }
  }
}
