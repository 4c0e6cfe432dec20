package dev.cpwl.model;

/** Hears how far long work has come. Calls may come from any of the compiler's threads. */
@FunctionalInterface
public interface Progress {
  /** Ignores every call. */
  Progress NONE = (stage, done, total) -> {};

  /** Reports that {@code done} steps of a stage are over; {@code total} is 0 if it is not known. */
  void advanced(String stage, long done, long total);
}
