package dev.cpwl.benchmarks.evaluators;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs {@link Timing} under JMH. A shared machine's speed drifts twofold within seconds, and one
 * JVM's placing of short code can change its time by a third. So quick contenders take several
 * turns, each in a new JVM, and every contender's fastest iteration counts.
 */
final class Stopwatch {
  /** A contender, given one point a call or a batch. */
  record Entry(String contender, boolean batch) {}

  /** The time and the allocation for each point. */
  record Reading(double nanos, double bytes) {
    Reading faster(Reading other) {
      return other.nanos < nanos ? other : this;
    }
  }

  private static final TimeValue ITERATION = TimeValue.milliseconds(200);
  private static final int TURNS = 4;
  private static final double QUICK_NANOS = 100;

  private Stopwatch() {}

  static Map<Entry, Reading> race(Workload workload, List<Entry> entries) throws RunnerException {
    Map<Entry, Reading> best = new HashMap<>();
    for (int turn = 0; turn < TURNS; turn++) {
      for (Entry entry : entries) {
        Reading soFar = best.get(entry);
        if (soFar == null || soFar.nanos < QUICK_NANOS) {
          best.merge(entry, time(workload, entry.contender, entry.batch), Reading::faster);
        }
      }
    }
    return best;
  }

  private static Reading time(Workload workload, String contender, boolean batch)
      throws RunnerException {
    boolean slow = contender.equals("onnx") || contender.equals("relu");
    // One batch of the paper's networks can take ONNX Runtime many seconds, and has no JIT to warm.
    boolean brief = batch && slow;
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include(
                        Timing.class.getName()
                            + "."
                            + (batch ? "batch" : slow ? "call" : "calls")
                            + "$")
                    .jvmArgsAppend(
                        "-D" + Timing.WORKLOAD + "=" + workload.folder(),
                        "-D" + Timing.CONTENDER + "=" + contender)
                    .mode(Mode.AverageTime)
                    .timeUnit(TimeUnit.NANOSECONDS)
                    .forks(1)
                    .warmupIterations(brief ? 1 : 8)
                    .warmupTime(ITERATION)
                    .measurementIterations(brief ? 3 : 7)
                    .measurementTime(ITERATION)
                    .addProfiler(GCProfiler.class)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    return new Reading(
        result.getPrimaryResult().getStatistics().getMin(),
        Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
            .getStatistics()
            .getPercentile(50));
  }
}
