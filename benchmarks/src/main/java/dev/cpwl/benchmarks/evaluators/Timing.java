package dev.cpwl.benchmarks.evaluators;

import ai.onnxruntime.OrtException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.interpolation.LinearInterpolator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** The JMH benchmark: one contender on one workload, both named by system properties. */
@State(Scope.Thread)
public class Timing {
  static final String WORKLOAD = "cpwl.workload";
  static final String CONTENDER = "cpwl.contender";
  static final String INPUTS = "cpwl.inputs";

  /** Calls are timed in runs, so that JMH's own loop does not count. */
  private static final int RUN = 256;

  private final double[][] points;

  /** One input's many points, which as arrays of their own would not stay in the cache. */
  private final double[] firsts;

  private final double[] single = new double[1];
  private final Contender contender;
  private int next;

  /** Sets up, and refuses a contender that computes another function. */
  public Timing() {
    try {
      points = workload().read("points");
      firsts = Arrays.stream(points).mapToDouble(x -> x[0]).toArray();
      double[][] values = workload().read("values");
      System.setProperty(INPUTS, String.valueOf(points[0].length));
      contender = create(values[0].length);
      double scale = Arrays.stream(values).mapToDouble(y -> Math.abs(y[0])).max().orElseThrow();
      for (int row = 0; row < values.length; row++) {
        if (!(Math.abs(contender.at(points[row]) - values[row][0]) <= 1e-3 * scale)) {
          throw new IllegalStateException(
              contender() + " is wrong at " + Arrays.toString(points[row]));
        }
      }
    } catch (IOException | ClassNotFoundException | OrtException e) {
      throw new IllegalStateException(e);
    }
  }

  static Workload workload() {
    return new Workload(Path.of(System.getProperty(WORKLOAD)));
  }

  static String contender() {
    return System.getProperty(CONTENDER);
  }

  private Contender create(int outputs) throws IOException, ClassNotFoundException, OrtException {
    Workload workload = workload();
    return switch (contender()) {
      case "hand" -> Objects.requireNonNull(ByHand.JAVA.get(workload.name()));
      case "exp4j" -> Objects.requireNonNull(ByHand.EXP4J.get(workload.name())).get();
      case "scan" -> new RegionScan(workload.read("regions"), outputs);
      case "onnx" -> new OnnxSession(workload.folder().resolve("model.onnx"), points, outputs);
      case "commons" -> {
        double[][] table = workload.read("table");
        UnivariateFunction line = new LinearInterpolator().interpolate(table[0], table[1]);
        yield x -> line.value(x[0]);
      }
      default -> new Generated(points, outputs);
    };
  }

  @Benchmark
  @OperationsPerInvocation(RUN)
  public void calls(Blackhole sink) {
    int from = advance(RUN);
    if (points[0].length == 1) {
      for (int row = from; row < from + RUN; row++) {
        single[0] = firsts[row];
        sink.consume(contender.at(single));
      }
    } else {
      for (int row = from; row < from + RUN; row++) {
        sink.consume(contender.at(points[row]));
      }
    }
  }

  /** For contenders that take microseconds. */
  @Benchmark
  public double call() {
    return contender.at(points[advance(1)]);
  }

  @Benchmark
  @OperationsPerInvocation(Workload.BATCH)
  public double batch() {
    return ((Contender.Batched) contender).batch(advance(Workload.BATCH));
  }

  private int advance(int rows) {
    int from = next;
    next = (from + rows) % points.length;
    return from;
  }
}
