package dev.cpwl.synthesis;

import dev.cpwl.model.Budget;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that is computed when first asked for, once, however many threads ask. A thread that
 * waits for another to compute it can be interrupted.
 */
final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> compute;
  private final Lock lock = new ReentrantLock();
  private @Nullable T value;

  Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  @Override
  public T get() {
    try {
      lock.lockInterruptibly();
    } catch (InterruptedException interrupted) {
      throw Budget.cancelled(interrupted);
    }
    try {
      if (value == null) {
        value = compute.get();
      }
      return value;
    } finally {
      lock.unlock();
    }
  }
}
