package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import dev.cpwl.model.ir.Definition;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** ONNX Runtime, as the judge of what a model with one input means. */
final class OnnxRuntime {
  private OnnxRuntime() {}

  /**
   * Runs a batch, of seven rows unless the model fixes it, and checks each row against a function.
   */
  static void assertComputes(byte[] model, Definition function, double tolerance)
      throws OrtException {
    OrtEnvironment environment = OrtEnvironment.getEnvironment();
    try (OrtSession.SessionOptions options = options();
        OrtSession session = environment.createSession(model, options)) {
      String name = session.getInputNames().iterator().next();
      TensorInfo info = (TensorInfo) session.getInputInfo().get(name).getInfo();
      long[] shape = Arrays.stream(info.getShape()).map(size -> size < 0 ? 7 : size).toArray();
      int inputs = function.signature().inputs();
      double[][] points =
          Functions.points((int) Arrays.stream(shape).reduce(1, (a, b) -> a * b) / inputs, inputs);
      double[] flat = Arrays.stream(points).flatMapToDouble(Arrays::stream).toArray();
      double[] expected =
          Arrays.stream(points)
              .flatMapToDouble(p -> Arrays.stream(Functions.evaluate(function, p)))
              .toArray();
      try (OnnxTensor input = tensor(environment, info.type, flat, shape);
          OrtSession.Result result = session.run(Map.of(name, input))) {
        assertThat(numbers((OnnxTensor) result.get(0)))
            .containsExactly(expected, within(tolerance));
      }
    }
  }

  /** The models are tiny, so a pool of threads would take longer to start than they to run. */
  private static OrtSession.SessionOptions options() throws OrtException {
    OrtSession.SessionOptions options = new OrtSession.SessionOptions();
    options.setIntraOpNumThreads(1);
    options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
    return options;
  }

  private static OnnxTensor tensor(
      OrtEnvironment environment, OnnxJavaType type, double[] values, long[] shape)
      throws OrtException {
    if (type == OnnxJavaType.DOUBLE) {
      return OnnxTensor.createTensor(environment, DoubleBuffer.wrap(values), shape);
    }
    FloatBuffer floats = FloatBuffer.allocate(values.length);
    Arrays.stream(values).forEach(value -> floats.put((float) value));
    return OnnxTensor.createTensor(environment, floats.flip(), shape);
  }

  private static double[] numbers(OnnxTensor tensor) {
    IntToDoubleFunction element =
        tensor.getInfo().type == OnnxJavaType.DOUBLE
            ? tensor.getDoubleBuffer()::get
            : tensor.getFloatBuffer()::get;
    return IntStream.range(0, (int) tensor.getInfo().getNumElements())
        .mapToDouble(element)
        .toArray();
  }
}
