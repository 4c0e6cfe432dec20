package dev.cpwl.compiler.errors;

import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Unfinished;
import dev.cpwl.model.Worker;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Span;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * The compiler's one clock. Work runs on a thread of its own, which is interrupted when the time is
 * up. The call ends once that thread has, so every long loop must heed the {@link Budget}.
 *
 * @param start a reading of {@link System#nanoTime}; empty if each call has the whole limit
 */
public record TimeLimit(Duration limit, OptionalLong start) {
  /** The same limit, for all calls from now on together. */
  public TimeLimit started() {
    return new TimeLimit(limit, OptionalLong.of(System.nanoTime()));
  }

  /**
   * The work's result. Work may answer the interrupt by returning what it has found so far, or with
   * an error of its own.
   *
   * @throws CpwlException if the time runs out
   * @throws CancellationException if the calling thread is interrupted
   */
  public <T> T run(Span subject, Supplier<T> work) {
    long spent = start.isPresent() ? System.nanoTime() - start.getAsLong() : 0;
    long left = TimeUnit.NANOSECONDS.convert(limit) - spent;
    if (left <= 0) {
      throw ranOut(subject, List.of());
    }
    try (Worker<T> worker = new Worker<>("cpwl-timed", Worker.DEFAULT_STACK, work)) {
      if (worker.endsWithin(left)) {
        return worker.result();
      }
      worker.close();
      Budget.UNLIMITED.check();
      try {
        return worker.result();
      } catch (Unfinished stopped) {
        throw ranOut(subject, stopped.findings());
      } catch (CancellationException stopped) {
        throw ranOut(subject, List.of());
      }
    }
  }

  private CpwlException ranOut(Span subject, List<String> findings) {
    String seconds = Numbers.format(limit.toMillis() / 1000.0);
    return new CpwlException(
        Diagnostic.error(Code.TIME_LIMIT, subject, "the time limit of " + seconds + " s ran out")
            .withNotes(findings)
            .withRemedy("raise it with --time-limit SECONDS"));
  }
}
