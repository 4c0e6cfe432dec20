package dev.cpwl.exchange.onnx;

/** The operators that shift and scale each feature, or do so only in training. */
final class Normalisations {
  private static final String TRAINING = "is in training mode, where it is no fixed function";

  private Normalisations() {}

  /** (x - offset) scale. */
  static Tensor scaler(OnnxNode node) {
    Tensor offset = node.reals("offset").orElse(Tensor.Constant.scalar(0));
    Tensor scale = node.reals("scale").orElse(Tensor.Constant.scalar(1));
    return Arithmetic.multiply(node, Arithmetic.subtract(node, node.input(0), offset), scale);
  }

  /**
   * (x - mean) gain + bias, where gain = scale / sqrt(variance + epsilon). A square root is no
   * fraction, so the gain is rounded to a double.
   */
  static Tensor batchNormalization(OnnxNode node) {
    // Before operator set 14, it is the outputs for the running statistics that mean training.
    if (node.flag("training_mode")
        || (!node.flag("is_test")
            && node.info().outputs().stream().skip(1).anyMatch(name -> !name.isEmpty()))) {
      throw node.unsupported(TRAINING);
    }
    Tensor.Constant scale = byChannel(node, 1);
    Tensor.Constant variance = byChannel(node, 4);
    if (!scale.shape().equals(variance.shape())) {
      throw node.misfit(scale, variance);
    }
    double epsilon = node.real("epsilon", 1e-5f);
    Tensor gain =
        node.folded(
            scale.shape(),
            ElementType.DOUBLE,
            channel -> scale.get(channel) / Math.sqrt(variance.get(channel) + epsilon));
    Tensor centred = Arithmetic.subtract(node, node.input(0), byChannel(node, 3));
    return Arithmetic.add(node, Arithmetic.multiply(node, centred, gain), byChannel(node, 2));
  }

  /** One that fills in NaN leaves every number as it is. */
  static Tensor imputer(OnnxNode node) {
    if (!Double.isNaN(node.real("replaced_value_float", 0))) {
      throw node.unsupported("replaces a number by another, which is not continuous");
    }
    return node.input(0);
  }

  /** Outside training, this passes its input on. */
  static Tensor dropout(OnnxNode node) {
    boolean training =
        node.isBefore(7) ? !node.flag("is_test") : node.hasInput(2) && node.scalar(2) != 0;
    if (training && node.real(1, "ratio", 0.5f) != 0) {
      throw node.unsupported(TRAINING);
    }
    return node.input(0);
  }

  /** A constant input whose first dimension is set against the channels, which are axis 1. */
  private static Tensor.Constant byChannel(OnnxNode node, int input) {
    Tensor.Constant numbers = node.constant(input);
    int after = node.input(0).shape().rank() - 1 - numbers.shape().rank();
    return numbers.reshaped(numbers.shape().followedByOnes(Math.max(0, after)));
  }
}
