package dev.cpwl.compiler.errors;

import dev.cpwl.model.Budget;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import java.util.function.Supplier;

/** Ends work that runs out of memory with a diagnostic, and does not start it once interrupted. */
public final class Guard {
  private static final long MEGABYTE = 1 << 20;

  private Guard() {}

  /** The result of work on a file as a whole. */
  public static <T> T run(String file, Supplier<T> work) {
    return run(Span.ofFile(file), work);
  }

  /** The work's result. Its data are garbage once it has thrown, so there is room for a message. */
  public static <T> T run(Span subject, Supplier<T> work) {
    Budget.UNLIMITED.check();
    try {
      return work.get();
    } catch (OutOfMemoryError | RuntimeException failure) {
      // Some libraries wrap what they catch.
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        if (cause instanceof OutOfMemoryError) {
          throw new CpwlException(outOfMemory(subject));
        }
      }
      throw failure;
    }
  }

  private static Diagnostic outOfMemory(Span subject) {
    long heap = Runtime.getRuntime().maxMemory() / MEGABYTE;
    String flag = "-Xmx" + (2 * heap / 1024 + 1) + "g";
    return Diagnostic.error(
            Code.MEMORY_LIMIT,
            subject,
            "this needs more memory than Java's heap of " + heap + " MB")
        .withRemedy(
            "raise the heap with java's "
                + flag
                + ", which goes in JAVA_OPTS for bin/cpwl and in MAVEN_OPTS for Maven");
  }
}
