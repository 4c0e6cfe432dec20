package dev.cpwl.exchange.onnx;

import java.math.BigDecimal;
import java.util.List;

/** The operators that multiply by a constant matrix. */
final class Products {
  private Products() {}

  static Tensor matMul(OnnxNode node) {
    return product(node, false, false).result(BigDecimal.ONE, element -> BigDecimal.ZERO);
  }

  /** alpha A' B' + beta C, where a prime is a transposition if an attribute asks for it. */
  static Tensor gemm(OnnxNode node) {
    if (node.input(0).shape().rank() != 2 || node.input(1).shape().rank() != 2) {
      throw node.misfit(node.input(0), node.input(1));
    }
    MatrixProduct product = product(node, node.flag("transA"), node.flag("transB"));
    BigDecimal alpha = node.decimal(node.real("alpha", 1));
    double beta = node.real("beta", 1);
    if (node.hasInput(2) && node.input(2) instanceof Tensor.Constant bias) {
      return biased(node, product, alpha, bias, node.decimal(beta));
    }
    Tensor plain = product.result(alpha, element -> BigDecimal.ZERO);
    if (!node.hasInput(2)) {
      return plain;
    }
    Tensor scale = Tensor.Constant.scalar(beta);
    return Arithmetic.add(
        node, plain, beta == 1 ? node.input(2) : Arithmetic.multiply(node, node.input(2), scale));
  }

  static Tensor regressor(OnnxNode node) {
    if (!node.text("post_transform", "NONE").equals("NONE")) {
      throw node.unsupported("has a post_transform, which is not piecewise linear");
    }
    return linear(node);
  }

  /**
   * The scores before the node's own Softmax or Sigmoid. {@link Logits} decides if they will do.
   */
  static Tensor classifier(OnnxNode node) {
    if (node.output() == 0) {
      throw node.unsupported("gives a label, which is not continuous");
    }
    return linear(node);
  }

  /** The features of each row times a row of coefficients for each target, plus its intercept. */
  private static Tensor linear(OnnxNode node) {
    Tensor x = node.input(0);
    int features = x.shape().fromEnd(0);
    Tensor.Constant coefficients =
        node.reals("coefficients")
            .filter(
                list ->
                    features > 0 && list.shape().size() % features == 0 && x.shape().rank() <= 2)
            .orElseThrow(() -> node.malformed("needs a coefficient for each feature and target"));
    Tensor.Constant matrix =
        coefficients.reshaped(
            new TensorShape(List.of(coefficients.shape().size() / features, features)));
    Tensor rows = x.reshaped(new TensorShape(List.of(x.shape().fromEnd(1), features)));
    return biased(
        node,
        new MatrixProduct(node, rows, matrix, false, true),
        BigDecimal.ONE,
        node.reals("intercepts")
            .filter(list -> list.shape().size() > 0)
            .orElse(Tensor.Constant.scalar(0)),
        BigDecimal.ONE);
  }

  private static Tensor biased(
      OnnxNode node,
      MatrixProduct product,
      BigDecimal alpha,
      Tensor.Constant bias,
      BigDecimal beta) {
    Tensor frame = Tensor.Constant.scalar(0).reshaped(product.shape());
    Broadcast both = new Broadcast(node, List.of(frame, bias));
    if (!both.shape().equals(product.shape())) {
      throw node.misfit(frame, bias);
    }
    if (product.isConstant()) {
      return product.result(
          alpha,
          element ->
              node.decimal(bias.get(bias.shape().source(element, both.shape()))).multiply(beta));
    }
    double[] numbers = both.numbers(bias);
    return product.result(alpha, element -> node.decimal(numbers[element]).multiply(beta));
  }

  private static MatrixProduct product(OnnxNode node, boolean swapFirst, boolean swapSecond) {
    boolean weightsFirst = node.input(0) instanceof Tensor.Constant;
    if (!weightsFirst && node.input(1) instanceof Tensor.Computed) {
      throw node.unsupported("multiplies two computed values, which is not piecewise linear");
    }
    Tensor x = node.input(weightsFirst ? 1 : 0);
    if (weightsFirst ? swapSecond : swapFirst) {
      x = Selections.permuted(node, x, List.of(1, 0));
    }
    Tensor.Constant weights = node.constant(weightsFirst ? 0 : 1);
    return new MatrixProduct(node, x, weights, weightsFirst, weightsFirst ? swapFirst : swapSecond);
  }
}
