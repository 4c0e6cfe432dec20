package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.onnx.schema.NodeInfo;
import dev.cpwl.exchange.script.ModelFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An ONNX operator that can be imported, in all its versions.
 *
 * @param mostInputs more than these might change the meaning
 * @param attributes those that are understood; any other might change the meaning
 * @param outputs how many of its outputs the meaning can give
 * @param needsConstants whether it is read only if no input depends on those of the model
 */
record Operator(
    String type,
    int mostInputs,
    String attributes,
    int outputs,
    boolean needsConstants,
    Function<OnnxNode, Tensor> meaning) {
  /** The domain of the operators that scikit-learn's converter adds. */
  static final String ML = "ai.onnx.ml.";

  private static final int ANY = Integer.MAX_VALUE;
  private static final String LEGACY = "axis broadcast";
  private static final String WINDOW = "auto_pad dilations kernel_shape pads strides ";
  static final String REDUCE = "axes keepdims noop_with_empty_axes";

  /** A hint on memory in operator sets 1 to 5, which has no bearing on any result. */
  private static final String HINT = "consumed_inputs";

  private static final Map<String, Operator> ALL =
      Stream.concat(
              Folding.operators(),
              Stream.of(
                  of("Add", 2, LEGACY, Arithmetic::add),
                  of("Sub", 2, LEGACY, Arithmetic::subtract),
                  of("Mul", 2, LEGACY, Arithmetic::multiply),
                  of("Div", 2, LEGACY, Arithmetic::divide),
                  of("Neg", 1, "", Arithmetic::negate),
                  of("Sum", ANY, "", Arithmetic::sum),
                  of("Mean", ANY, "", Arithmetic::mean),
                  of("Max", ANY, "", Activations::max),
                  of("Min", ANY, "", Activations::min),
                  of("Abs", 1, "", Activations::abs),
                  of("Relu", 1, "", Activations::relu),
                  of("LeakyRelu", 1, "alpha", Activations::leakyRelu),
                  of("PRelu", 2, "", Activations::parametricRelu),
                  of("Clip", 3, "min max", Activations::clip),
                  of("HardSigmoid", 1, "alpha beta", Activations::hardSigmoid),
                  of("Gemm", 3, "alpha beta transA transB broadcast", Products::gemm),
                  of("MatMul", 2, "", Products::matMul),
                  of(
                      ML + "LinearRegressor",
                      1,
                      "coefficients intercepts post_transform targets",
                      Products::regressor),
                  new Operator(
                      ML + "LinearClassifier",
                      1,
                      "coefficients intercepts post_transform multi_class classlabels_ints"
                          + " classlabels_strings",
                      2,
                      false,
                      Products::classifier),
                  of(
                      ML + "Imputer",
                      1,
                      "imputed_value_floats replaced_value_float",
                      Normalisations::imputer),
                  of(ML + "Scaler", 1, "offset scale", Normalisations::scaler),
                  of(
                      "BatchNormalization",
                      5,
                      "epsilon momentum spatial is_test training_mode",
                      Normalisations::batchNormalization),
                  of("Dropout", 3, "ratio seed is_test", Normalisations::dropout),
                  of("Conv", 3, WINDOW + "group", Convolutions::convolution),
                  of("MaxPool", 1, WINDOW + "ceil_mode storage_order", Convolutions::maxPool),
                  of(
                      "AveragePool",
                      1,
                      WINDOW + "ceil_mode count_include_pad",
                      Convolutions::averagePool),
                  of("GlobalMaxPool", 1, "", Reduction.MAX::pool),
                  of("GlobalAveragePool", 1, "", Reduction.MEAN::pool),
                  of("ReduceMax", 2, REDUCE, Reduction.MAX::reduce),
                  of("ReduceMin", 2, REDUCE, Reduction.MIN::reduce),
                  of("ReduceSum", 2, REDUCE, Reduction.SUM::reduce),
                  of("ReduceMean", 2, REDUCE, Reduction.MEAN::reduce),
                  of("Flatten", 1, "axis", Reshapings::flatten),
                  of("Reshape", 2, "allowzero shape", Reshapings::reshape),
                  of("Squeeze", 2, "axes", Reshapings::squeeze),
                  of("Unsqueeze", 2, "axes", Reshapings::unsqueeze),
                  of("Identity", 1, "", node -> node.input(0)),
                  of("Transpose", 1, "perm", Selections::transpose),
                  of("Concat", ANY, "axis", Selections::concat),
                  of("Gather", 2, "axis", Selections::gather),
                  of(ML + "ArrayFeatureExtractor", 2, "", Selections::features),
                  of("Expand", 2, "", Selections::expand),
                  of("Tile", 2, "", Selections::tile),
                  of("Trilu", 2, "upper", Selections::triangle),
                  of("Where", 3, "", Selections::where),
                  of("If", 3, "", Selections::branch),
                  of("Slice", 5, "starts ends axes", Stretches::slice),
                  new Operator("Split", 2, "axis split num_outputs", ANY, false, Stretches::split),
                  of("Pad", 4, "mode pads paddings value", Stretches::pad),
                  of("Cast", 1, "to saturate round_mode", ConstantOperators::cast),
                  of("CastLike", 2, "saturate round_mode", ConstantOperators::castLike),
                  of("Size", 1, "", ConstantOperators::size),
                  of("Shape", 1, "start end", ConstantOperators::shape),
                  of("ConstantOfShape", 1, "value", ConstantOperators::filled),
                  of(
                      "Constant",
                      0,
                      "value sparse_value value_float value_floats value_int value_ints",
                      ConstantOperators::value)))
          .collect(Collectors.toUnmodifiableMap(Operator::type, operator -> operator));

  private static Operator of(
      String type, int mostInputs, String attributes, Function<OnnxNode, Tensor> meaning) {
    return new Operator(type, mostInputs, attributes, 1, false, meaning);
  }

  static Operator onConstants(
      String type, int mostInputs, String attributes, Function<OnnxNode, Tensor> meaning) {
    return new Operator(type, mostInputs, attributes, 1, true, meaning);
  }

  static Optional<Operator> of(NodeInfo node) {
    return Optional.ofNullable(ALL.get(node.type()));
  }

  /** The value of one output of a node that has this operator. */
  Tensor apply(OnnxNode node) {
    if (node.info().inputs().size() > mostInputs) {
      throw node.malformed("cannot have " + node.info().inputs().size() + " inputs");
    }
    if (mostInputs > 0 && !node.hasInput(0)) {
      throw node.malformed("has no input");
    }
    if (node.output() >= outputs) {
      throw node.unsupported("has a second output in use, which is not piecewise linear");
    }
    List<String> known = List.of((attributes + " " + HINT).split(" ", -1));
    for (String attribute : node.info().attributes().keySet()) {
      if (!known.contains(attribute)) {
        throw node.unsupported("has the attribute " + ModelFile.quote(attribute));
      }
    }
    return meaning.apply(node);
  }
}
