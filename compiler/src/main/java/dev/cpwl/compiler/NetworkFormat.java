package dev.cpwl.compiler;

import dev.cpwl.exchange.Exporter;

/** A format that a network can be exported in. Each also holds the domain and the proved error. */
public enum NetworkFormat {
  /** cpwl's own, which lists the weights that are not 0. */
  JSON,
  /**
   * A Gemm for each layer, with a Relu between layers. The weights are dense, unless {@link
   * CpwlCompiler#withSparseWeights} is set.
   */
  ONNX;

  Exporter exporter(boolean sparse) {
    return switch (this) {
      case JSON -> Exporter.JSON;
      case ONNX -> sparse ? Exporter.SPARSE_ONNX : Exporter.ONNX;
    };
  }
}
