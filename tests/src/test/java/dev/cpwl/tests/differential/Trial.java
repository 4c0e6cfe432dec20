package dev.cpwl.tests.differential;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.Form;
import dev.cpwl.model.Method;
import dev.cpwl.model.Optimize;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Precision;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/** The choices with which a sample is compiled. */
record Trial(
    Method method,
    OptionalInt maxLayers,
    Form form,
    Optimize optimize,
    Outside outside,
    Precision precision,
    boolean jacobian) {
  private static final CpwlCompiler COMPILER = new CpwlCompiler().withThreads(1);

  Trial(Method method, Form form) {
    this(
        method,
        OptionalInt.empty(),
        form,
        Optimize.SPEED,
        Outside.EXTRAPOLATE,
        Precision.DOUBLE,
        false);
  }

  static Trial draw(Dice dice) {
    return new Trial(
        dice.oneIn(5) ? Method.PAPER : Method.OPTIMIZED,
        dice.oneIn(5)
            ? OptionalInt.of(dice.pick(List.of(2, 3, 3, 5, CpwlCompiler.ANY_DEPTH)))
            : OptionalInt.empty(),
        dice.pick(List.of(Form.values())),
        dice.oneIn(3) ? Optimize.SIZE : Optimize.SPEED,
        dice.oneIn(2) ? dice.pick(List.of(Outside.values())) : Outside.NAN,
        Precision.DOUBLE,
        dice.oneIn(4));
  }

  Trial in(Precision other) {
    return new Trial(method, maxLayers, form, optimize, outside, other, jacobian);
  }

  CpwlCompiler compiler() {
    return (maxLayers.isPresent() ? COMPILER.withMaxLayers(maxLayers.getAsInt()) : COMPILER)
        .withMethod(method)
        .withForm(form)
        .withOptimize(optimize)
        .withOutside(outside)
        .withSinglePrecision(precision == Precision.FLOAT)
        .withJacobian(jacobian);
  }

  /** As the command's flags. */
  @Override
  public String toString() {
    int layers = maxLayers.orElse(0);
    return "--method %s --form %s --optimize %s --outside %s"
            .formatted(method, form, optimize, outside)
            .toLowerCase(Locale.ROOT)
        + (layers == 0
            ? ""
            : " --max-layers " + (layers == CpwlCompiler.ANY_DEPTH ? "none" : layers))
        + (precision == Precision.FLOAT ? " --float" : "")
        + (jacobian ? " --jacobian" : "");
  }
}
