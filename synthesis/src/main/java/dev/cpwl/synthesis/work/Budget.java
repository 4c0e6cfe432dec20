package dev.cpwl.synthesis.work;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Progress;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Span;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs long work: on several threads, with progress reports, until interrupted or out of time. */
public final class Budget {
  private final int threads;
  private final Optional<Duration> timeLimit;
  private final Progress progress;
  private final Span span;
  private final long start = System.nanoTime();

  /** Starts the clock. A refusal points at {@code span}. */
  public Budget(int threads, Optional<Duration> timeLimit, Progress progress, Span span) {
    this.threads = threads;
    this.timeLimit = timeLimit;
    this.progress = progress;
    this.span = span;
  }

  /**
   * Returns if work may go on.
   *
   * @throws CancellationException if the thread is interrupted
   * @throws CpwlException if the time is up
   */
  public void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    if (timeLimit.isPresent()
        && Duration.ofNanos(System.nanoTime() - start).compareTo(timeLimit.get()) > 0) {
      String seconds = Numbers.format(timeLimit.get().toMillis() / 1000.0);
      throw new CpwlException(
          Diagnostic.error(Code.TIME_LIMIT, span, "the time limit of " + seconds + " s ran out")
              .withRemedy("raise it with --time-limit SECONDS"));
    }
  }

  /** Checks the budget, and reports how far a stage of unknown length has come. */
  public void advance(String stage, long done) {
    check();
    progress.advanced(stage, done, 0);
  }

  /** The results of independent tasks in the order of their indices, whatever the thread count. */
  public <T> List<T> map(String stage, int count, IntFunction<T> task) {
    AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
    AtomicInteger next = new AtomicInteger();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Runnable worker =
        () -> {
          try {
            for (int i = next.getAndIncrement();
                i < count && failure.get() == null;
                i = next.getAndIncrement()) {
              check();
              progress.advanced(stage, i, count);
              results.set(i, task.apply(i));
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
          }
        };
    // A thread costs more than a few small tasks.
    List<Thread> helpers =
        Stream.generate(() -> new Thread(worker, "cpwl-worker"))
            .limit(Math.min(threads - 1, count / 8))
            .toList();
    helpers.forEach(Thread::start);
    worker.run();
    await(helpers, failure);
    if (failure.get() instanceof RuntimeException e) {
      throw e;
    }
    if (failure.get() instanceof Error e) {
      throw e;
    }
    return IntStream.range(0, count).mapToObj(results::get).toList();
  }

  private static void await(List<Thread> helpers, AtomicReference<Throwable> failure) {
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException e) {
      helpers.forEach(Thread::interrupt);
      Thread.currentThread().interrupt();
      failure.compareAndSet(null, new CancellationException("interrupted"));
    }
  }
}
