package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Progress;
import dev.cpwl.synthesis.geometry.LinearProgram;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Work on another thread ends with its call, and fails as the call would. */
class StoppingTest {
  private static final String FUNCTION = "function f(x, y) = max(x, y, 0);";

  private final Thread caller = Thread.currentThread();
  private final Set<Thread> workers = ConcurrentHashMap.newKeySet();
  private final CpwlCompiler timed = new CpwlCompiler().withTimeLimit(Duration.ofMinutes(10));

  @AfterEach
  void clearTheInterrupt() {
    Thread.interrupted();
  }

  @Test
  void timedWorkHasEndedWhenTheTimeLimitIsReported() {
    CpwlCompiler compiler =
        timed.withTimeLimit(Duration.ofSeconds(1)).withProgress((stage, done, all) -> stopSlowly());

    assertThatThrownBy(() -> compiler.compile(FUNCTION)).hasMessageContaining("[time-limit]");
    assertThat(workers).noneMatch(Thread::isAlive);
  }

  @Test
  void timedWorkHasEndedWhenAnInterruptIsReported() {
    Progress cancel =
        (stage, done, all) -> {
          caller.interrupt();
          stopSlowly();
        };

    assertThatThrownBy(() -> timed.withProgress(cancel).compile(FUNCTION))
        .isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(workers).isNotEmpty().noneMatch(Thread::isAlive);
  }

  @Test
  void parallelTasksHaveEndedWhenAnInterruptIsReported() {
    Runnable cancel =
        () -> {
          caller.interrupt();
          stopSlowly();
        };

    assertThatThrownBy(() -> onAHelper(cancel)).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(workers).isNotEmpty().noneMatch(Thread::isAlive);
  }

  @Test
  void theGeometryHeedsAnInterrupt() {
    Row x = Row.of(Affine.ofVariable(0), 2);
    Polyhedron plane = Polyhedron.space(2);
    caller.interrupt();

    assertThat(
            List.<ThrowingCallable>of(
                () -> Polyhedron.space(2),
                () -> plane.cutBy(List.of(x)),
                () -> LinearProgram.maximize(x, List.of(x))))
        .allMatch(work -> catchThrowable(work) instanceof CancellationException);
  }

  /** Java's source launcher cuts its own frames off a trace, and crashes if there are too few. */
  @Test
  void aFailureOnAnyThreadEndsInItsCallersFrames() {
    String jump = "function f(x) = piecewise { x < 0 -> 0; otherwise -> 1; };";
    Runnable fail =
        () -> {
          throw new IllegalStateException();
        };

    assertHasOurFrames(() -> new CpwlCompiler().compile("function f("), CpwlException.class);
    assertHasOurFrames(() -> timed.compile("function f("), CpwlException.class);
    assertHasOurFrames(() -> timed.compile(jump), CpwlException.class);
    assertHasOurFrames(() -> onAHelper(fail), IllegalStateException.class);
  }

  private static void assertHasOurFrames(ThrowingCallable call, Class<?> type) {
    List<StackTraceElement> ours = List.of(new Throwable().getStackTrace());
    Throwable thrown = catchThrowable(call);

    assertThat(thrown).isInstanceOf(type);
    assertThat(thrown.getStackTrace())
        .endsWith(ours.subList(1, ours.size()).toArray(StackTraceElement[]::new));
  }

  /** Runs parallel tasks, of which the caller's only pass the time. */
  private void onAHelper(Runnable task) {
    new Budget(2, Progress.NONE)
        .map(
            "test",
            100_000,
            i -> {
              if (Thread.currentThread().equals(caller)) {
                LockSupport.parkNanos(1_000_000);
              } else {
                task.run();
              }
              return i;
            });
  }

  /** Works until it is interrupted, and then for a while longer. */
  private void stopSlowly() {
    workers.add(Thread.currentThread());
    while (!Thread.interrupted()) {
      LockSupport.park();
    }
    long end = System.nanoTime() + Duration.ofMillis(400).toNanos();
    while (System.nanoTime() < end) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
    Thread.currentThread().interrupt();
  }
}
