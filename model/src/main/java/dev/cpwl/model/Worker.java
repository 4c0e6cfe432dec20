package dev.cpwl.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Work on a thread of its own, which behaves like a call: the thread has ended once the worker is
 * closed, and a failure has the caller's stack frames below its own. The compiler starts no thread
 * in any other way.
 */
@Internal
public final class Worker<T> implements AutoCloseable {
  /** Stands for the JVM's usual size of stack. */
  public static final long DEFAULT_STACK = 0;

  private final Thread thread;
  private @Nullable T value;
  private @Nullable Throwable failure;

  /** Starts the work. */
  public Worker(String name, long stackBytes, Supplier<T> work) {
    thread = new Thread(null, () -> run(work), name, stackBytes);
    thread.setDaemon(true);
    thread.start();
  }

  /** Runs the same work on the calling thread and on some more, until all of them have ended. */
  static void runTogether(String name, int helpers, Runnable work) {
    Supplier<Boolean> share =
        () -> {
          work.run();
          return true;
        };
    List<Worker<Boolean>> started = new ArrayList<>();
    try {
      while (started.size() < helpers) {
        started.add(new Worker<>(name, DEFAULT_STACK, share));
      }
      work.run();
      started.forEach(Worker::result);
    } finally {
      closeAll(started);
    }
  }

  private void run(Supplier<T> work) {
    try {
      value = work.get();
    } catch (Throwable thrown) {
      failure = thrown;
    }
  }

  /**
   * Waits for the work to end, for at most the given time, and says whether it has.
   *
   * @throws CancellationException if the calling thread is interrupted
   */
  public boolean endsWithin(long nanos) {
    try {
      TimeUnit.NANOSECONDS.timedJoin(thread, nanos);
    } catch (InterruptedException interrupted) {
      throw Budget.cancelled(interrupted);
    }
    return !thread.isAlive();
  }

  /**
   * Waits for the work, and returns or throws what it did.
   *
   * @throws CancellationException if the calling thread is interrupted
   */
  public T result() {
    endsWithin(Long.MAX_VALUE);
    if (failure != null) {
      throw rethrown(withCallerFrames(failure));
    }
    return Objects.requireNonNull(value);
  }

  /** Interrupts the work if it is still running, and waits until its thread has ended. */
  @Override
  public void close() {
    closeAll(List.of(this));
  }

  /** Closes several workers, which stop side by side. The caller keeps its own interrupt. */
  private static void closeAll(List<? extends Worker<?>> workers) {
    for (Worker<?> worker : workers) {
      worker.thread.interrupt();
    }
    boolean interrupted = false;
    for (Worker<?> worker : workers) {
      while (worker.thread.isAlive()) {
        try {
          worker.thread.join();
        } catch (InterruptedException again) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Appends the current thread's frames to those of a failure from another thread. */
  static Throwable withCallerFrames(Throwable failure) {
    failure.setStackTrace(
        Stream.concat(
                Arrays.stream(failure.getStackTrace()),
                Arrays.stream(new Throwable().getStackTrace()).skip(1))
            .toArray(StackTraceElement[]::new));
    return failure;
  }

  /** Throws a failure as it is, even a checked one from a callback in another JVM language. */
  @SuppressWarnings("unchecked")
  static <E extends Throwable> RuntimeException rethrown(Throwable failure) throws E {
    throw (E) failure;
  }
}
