package dev.cpwl.synthesis;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed when first asked for, once, however many threads ask. */
final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> compute;
  private @Nullable T value;

  Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  @Override
  public synchronized T get() {
    if (value == null) {
      value = compute.get();
    }
    return value;
  }
}
