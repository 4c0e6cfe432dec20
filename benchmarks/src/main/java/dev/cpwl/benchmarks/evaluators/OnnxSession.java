package dev.cpwl.benchmarks.evaluators;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** ONNX Runtime on one thread, with tensors that are made once and share the caller's memory. */
final class OnnxSession implements Contender.Batched {
  private final OrtEnvironment environment = OrtEnvironment.getEnvironment();
  private final OrtSession session;
  private final Binding single;
  private final List<Binding> batches = new ArrayList<>();

  OnnxSession(Path model, double[][] points, int outputs) throws OrtException {
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      session = environment.createSession(model.toString(), options);
    }
    single = bind(1, points[0].length, outputs);
    for (int from = 0; from < points.length; from += Workload.BATCH) {
      Binding batch = bind(Workload.BATCH, points[0].length, outputs);
      Arrays.stream(points, from, from + Workload.BATCH).forEach(batch.x()::put);
      batches.add(batch);
    }
  }

  @Override
  public double at(double[] x) {
    single.x().put(0, x);
    return run(single);
  }

  @Override
  public double batch(int from) {
    return run(batches.get(from / Workload.BATCH));
  }

  private double run(Binding binding) {
    try {
      session.run(binding.inputs(), binding.outputs()).close();
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
    return binding.y().get(0);
  }

  private Binding bind(int rows, int inputs, int outputs) throws OrtException {
    DoubleBuffer x = direct(rows * inputs);
    DoubleBuffer y = direct(rows * outputs);
    return new Binding(
        x,
        y,
        Map.of(
            session.getInputNames().iterator().next(),
            OnnxTensor.createTensor(environment, x, new long[] {rows, inputs})),
        Map.of(
            session.getOutputNames().iterator().next(),
            OnnxTensor.createTensor(environment, y, new long[] {rows, outputs})));
  }

  private static DoubleBuffer direct(int length) {
    return ByteBuffer.allocateDirect(Double.BYTES * length)
        .order(ByteOrder.nativeOrder())
        .asDoubleBuffer();
  }

  private record Binding(
      DoubleBuffer x,
      DoubleBuffer y,
      Map<String, OnnxTensor> inputs,
      Map<String, OnnxTensor> outputs) {}
}
