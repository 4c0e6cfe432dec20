package dev.cpwl.cli;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.Form;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.Outside;
import picocli.CommandLine.Option;

/** The flags that decide which values generated code gives. */
final class EvaluatorOptions {
  @Option(
      names = "--form",
      paramLabel = "FORM",
      description =
          "auto (the default): the best of the others. relu: neuron by neuron. fused: each max or min as one operation. tree: find the region first.")
  private Form form = Form.AUTO;

  @Option(
      names = "--optimize",
      paramLabel = "GOAL",
      description = "speed (the default) or size: what --form auto minimises.")
  private Optimize optimize = Optimize.SPEED;

  @Option(
      names = "--outside",
      paramLabel = "RULE",
      description =
          "The result outside the domain: nan (the default), clamp to each output's range, or extrapolate.")
  private Outside outside = Outside.NAN;

  CpwlCompiler applyTo(CpwlCompiler compiler) {
    return compiler.withForm(form).withOptimize(optimize).withOutside(outside);
  }
}
