package dev.cpwl.exchange;

import java.util.Arrays;
import java.util.Optional;

/** The ONNX operators that can be imported. */
enum Operator {
  GEMM("Gemm", 2, 3, "alpha beta transA transB broadcast"),
  MAT_MUL("MatMul", 2, 2, ""),
  ADD("Add", 2, 2, "broadcast"),
  RELU("Relu", 1, 1, ""),
  LEAKY_RELU("LeakyRelu", 1, 1, "alpha"),
  CLIP("Clip", 1, 3, "min max"),
  FLATTEN("Flatten", 1, 1, "axis"),
  /** Only where it flattens, which is how some exporters write a Flatten layer. */
  RESHAPE("Reshape", 2, 2, "allowzero"),
  IDENTITY("Identity", 1, 1, ""),
  CONSTANT("Constant", 0, 0, "value value_float value_floats value_ints");

  private final String type;
  private final int leastInputs;
  private final int mostInputs;
  private final String attributes;

  Operator(String type, int leastInputs, int mostInputs, String attributes) {
    this.type = type;
    this.leastInputs = leastInputs;
    this.mostInputs = mostInputs;
    this.attributes = attributes;
  }

  static Optional<Operator> named(String type) {
    return Arrays.stream(values()).filter(operator -> operator.type.equals(type)).findFirst();
  }

  boolean takes(int inputs) {
    return leastInputs <= inputs && inputs <= mostInputs;
  }

  /** Whether the importer understands an attribute. Any other might change the meaning. */
  boolean knows(String attribute) {
    return Arrays.asList(attributes.split(" ", -1)).contains(attribute);
  }
}
