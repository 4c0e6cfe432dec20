package dev.cpwl.report;

import dev.cpwl.model.Affine;
import java.util.Arrays;
import java.util.List;

/** An affine form rounded to doubles, for drawing. */
final class RoundedForm {
  private final int[] variables;
  private final double[] weights;
  private final double constant;

  RoundedForm(Affine exact) {
    variables = exact.variables().toArray();
    weights = new double[variables.length];
    Arrays.setAll(weights, term -> exact.weight(term).doubleValue());
    constant = exact.constant().doubleValue();
  }

  static List<RoundedForm> all(List<Affine> exact) {
    return exact.stream().map(RoundedForm::new).toList();
  }

  double weightOf(int variable) {
    int term = Arrays.binarySearch(variables, variable);
    return term < 0 ? 0 : weights[term];
  }

  /** The Euclidean norm of the weights. */
  double norm() {
    return Arrays.stream(weights).reduce(0, StrictMath::hypot);
  }

  double at(double[] values) {
    double sum = constant;
    for (int term = 0; term < variables.length; term++) {
      sum += weights[term] * values[variables[term]];
    }
    return sum;
  }
}
