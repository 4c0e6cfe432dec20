package dev.cpwl.benchmarks.evaluators;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** A generated class. Its handles are constants, so the JIT compiler treats them as plain calls. */
final class Generated implements Contender.Batched {
  private static final Class<?> TYPE = load();
  private static final MethodHandle INTO = find("evaluateInto", 2).orElseThrow();
  private static final MethodHandle BATCH = find("evaluateBatch", 4).orElseThrow();
  private static final MethodHandle AT = at();

  private final double[][] columns;
  private final double[][] results;
  private final double[] outputs;

  Generated(double[][] points, int outputs) {
    this.outputs = new double[outputs];
    results = new double[outputs][points.length];
    columns = new double[points[0].length][];
    Arrays.setAll(columns, i -> Arrays.stream(points).mapToDouble(x -> x[i]).toArray());
  }

  @Override
  public double at(double[] x) {
    try {
      return (double) AT.invokeExact(x, outputs);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public double batch(int from) {
    try {
      BATCH.invokeExact(columns, results, from, from + Workload.BATCH);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
    return results[0][from];
  }

  /**
   * Calls {@code evaluate} if it takes one vector or a few scalars, and else {@code evaluateInto}.
   */
  private static MethodHandle at() {
    MethodType ofVector = MethodType.methodType(double.class, double[].class);
    for (int count = 1; count <= 4; count++) {
      Optional<MethodHandle> evaluate = find("evaluate", count);
      if (evaluate.isPresent() && !evaluate.get().type().parameterList().contains(double[].class)) {
        evaluate = Optional.of(reading(evaluate.get(), count));
      }
      if (evaluate.isPresent() && evaluate.get().type().equals(ofVector)) {
        return MethodHandles.dropArguments(evaluate.get(), 1, double[].class);
      }
    }
    return MethodHandles.foldArguments(
        MethodHandles.dropArguments(element(0), 0, double[].class), INTO);
  }

  /** Does {@code evaluate(x[0], x[1], ...)}, with no more checks than hand-written code has. */
  private static MethodHandle reading(MethodHandle evaluate, int count) {
    MethodHandle[] elements =
        IntStream.range(0, count).mapToObj(Generated::element).toArray(MethodHandle[]::new);
    return MethodHandles.permuteArguments(
        MethodHandles.filterArguments(evaluate, 0, elements),
        MethodType.methodType(double.class, double[].class),
        new int[count]);
  }

  private static MethodHandle element(int index) {
    return MethodHandles.insertArguments(
        MethodHandles.arrayElementGetter(double[].class), 1, index);
  }

  private static Optional<MethodHandle> find(String name, int parameters) {
    for (java.lang.reflect.Method method : TYPE.getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == parameters) {
        try {
          return Optional.of(MethodHandles.lookup().unreflect(method));
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(e);
        }
      }
    }
    return Optional.empty();
  }

  private static Class<?> load() {
    Workload workload = Timing.workload();
    try {
      URL folder = workload.folder().resolve(Timing.contender()).toUri().toURL();
      return new URLClassLoader(new URL[] {folder})
          .loadClass(workload.description(Timing.contender()).get(0));
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
