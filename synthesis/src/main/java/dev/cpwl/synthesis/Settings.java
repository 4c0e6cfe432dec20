package dev.cpwl.synthesis;

import dev.cpwl.model.Method;
import dev.cpwl.model.Progress;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.synthesis.work.Budget;
import java.time.Duration;
import java.util.Optional;

/**
 * How to synthesise, and with what budget. The result is the same for any number of threads.
 *
 * @param maxPieces the most convex pieces to list
 * @param maxNeurons the largest network to build; a larger one is only counted
 */
public record Settings(
    Method method,
    int maxPieces,
    int maxNeurons,
    Optional<Duration> timeLimit,
    int threads,
    Progress progress) {
  public static final Settings DEFAULT =
      new Settings(
          Method.OPTIMIZED,
          250_000,
          2_000_000,
          Optional.empty(),
          Runtime.getRuntime().availableProcessors(),
          Progress.NONE);

  /** A budget whose clock starts now. */
  public Budget budget(Signature function) {
    return new Budget(threads, timeLimit, progress, function.span());
  }
}
