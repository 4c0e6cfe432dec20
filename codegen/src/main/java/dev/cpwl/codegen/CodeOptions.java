package dev.cpwl.codegen;

import dev.cpwl.codegen.plan.Precision;
import dev.cpwl.model.Form;
import java.util.Optional;

/**
 * What to generate.
 *
 * @param packageName replaces the function's own package
 * @param singlePrecision whether the class takes, computes and gives floats
 * @param jacobian whether it also gives the slopes at a point
 * @param evaluatorField whether it has an {@code EVALUATOR}, which needs the runtime module
 */
public record CodeOptions(
    Form form,
    Optional<String> packageName,
    boolean singlePrecision,
    boolean jacobian,
    boolean evaluatorField) {
  public static final CodeOptions DEFAULT =
      new CodeOptions(Form.AUTO, Optional.empty(), false, false, false);

  Precision precision() {
    return singlePrecision ? Precision.FLOAT : Precision.DOUBLE;
  }
}
