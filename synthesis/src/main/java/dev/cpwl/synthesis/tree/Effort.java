package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Prover;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.Multipliers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A prover that charges for each question, and ends an optional search that asks too much. Every
 * task asks the same questions on any machine, so whether the total passes the limit does not
 * depend on the threads or on the clock. A step is a few nanoseconds.
 */
final class Effort implements Prover {
  /** The steps of a question on the smallest cell. */
  private static final long QUESTION = 200;

  /** An operation on big integers costs this many steps. */
  private static final long EXACT = 10;

  /** The search has had its share. */
  static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final AtomicLong left;

  Effort(long steps) {
    this.left = new AtomicLong(steps);
  }

  private void spend(long steps) {
    if (left.addAndGet(-steps) < 0) {
      throw new Spent();
    }
  }

  @Override
  public Advisor advise(List<HalfSpace> walls, int dimension) {
    long pivot = (long) dimension * (walls.size() + dimension);
    long rank = Math.min(dimension, walls.size());
    spend(QUESTION + rank * pivot);
    return new Charged(
        Multipliers.PROVER.advise(walls, dimension),
        QUESTION + pivot,
        EXACT * (QUESTION + 4 * rank * rank * dimension));
  }

  private final class Charged implements Advisor {
    private final Advisor advisor;
    private final long rough;
    private final long exact;

    Charged(Advisor advisor, long rough, long exact) {
      this.advisor = advisor;
      this.rough = rough;
      this.exact = exact;
    }

    @Override
    public double[] estimateCentre() {
      return advisor.estimateCentre();
    }

    @Override
    public double[] estimatePoint() {
      return advisor.estimatePoint();
    }

    @Override
    public double @Nullable [] estimateBound(Row a, Row b, double limit) {
      spend(rough);
      return advisor.estimateBound(a, b, limit);
    }

    @Override
    public double @Nullable [] estimateContradiction() {
      spend(rough);
      return advisor.estimateContradiction();
    }

    @Override
    public Optional<Certificate> bound(Row form, double limit) {
      spend(exact);
      return advisor.bound(form, limit);
    }

    @Override
    public Optional<Certificate> contradiction() {
      spend(exact);
      return advisor.contradiction();
    }
  }
}
