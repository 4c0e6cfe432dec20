package dev.cpwl.benchmarks.evaluators;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link Timing} under JMH. */
final class Stopwatch {
  /** The medians, for each point, over all measured iterations. */
  record Reading(double nanos, double bytes) {}

  private static final TimeValue ITERATION = TimeValue.milliseconds(200);

  /** At a few nanoseconds, one JVM's placing of the code can change the time by a third. */
  private static final int CLOSE_FORKS = 5;

  private Stopwatch() {}

  static Reading time(Workload workload, String contender, boolean batch) throws RunnerException {
    boolean slow = contender.equals("onnx") || contender.equals("relu");
    // One batch of the paper's networks can take ONNX Runtime many seconds, and has no JIT to warm.
    boolean brief = batch && slow;
    boolean close =
        !batch
            && ByHand.JAVA.containsKey(workload.name())
            && Set.of("auto", "hand").contains(contender);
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
                    .forks(close ? CLOSE_FORKS : 1)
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
        result.getPrimaryResult().getStatistics().getPercentile(50),
        Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
            .getStatistics()
            .getPercentile(50));
  }
}
