package dev.cpwl.cli;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.Form;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that shape the generated class. */
final class ClassOptions {
  static final String FORM_HELP =
      "auto (the default): the fastest. relu: neuron by neuron. fused: each max or min as one"
          + " operation. tree: find the region first.";

  @Option(names = "--form", paramLabel = "FORM", description = FORM_HELP)
  private Form form = Form.AUTO;

  @Option(
      names = "--package",
      paramLabel = "NAME",
      description = "The Java package, in place of the file's.")
  private @Nullable String packageName;

  @Option(names = "--float", description = "Compute in single precision.")
  private boolean singlePrecision;

  @Option(names = "--jacobian", description = "Add a method for the slopes at a point.")
  private boolean jacobian;

  @Option(
      names = "--evaluator",
      description = "Add a serializable EVALUATOR field. The class then needs cpwl-runtime.")
  private boolean evaluatorField;

  CpwlCompiler applyTo(CpwlCompiler compiler) {
    return (packageName == null ? compiler : compiler.withPackage(packageName))
        .withForm(form)
        .withSinglePrecision(singlePrecision)
        .withJacobian(jacobian)
        .withEvaluatorField(evaluatorField);
  }
}
